// What waits for an answer from the people at this device.

import { html, icon, put } from "../dom.js";
import { chime, speak } from "../sound.js";
import { seatName } from "../words.js";
import { action } from "./action.js";
import { openSeats } from "./sheets.js";

export class Questions {
  #session;
  #invite;
  #asked = "";
  element = html("div", { class: "question", role: "status" });

  constructor(session, invite) {
    [this.#session, this.#invite] = [session, invite];
  }

  /** A question has `words`, a `picture`, and `answers` that are the arguments of `action`. */
  show() {
    const open = [this.#undo(), this.#wayBack() ?? this.#rematch() ?? this.#missing()].filter(Boolean);
    const asked = JSON.stringify(open);
    if (asked === this.#asked) return; // a focused answer stays where it is
    this.#asked = asked;
    put(this.element, open.map(row));
    if (!open[0]?.isUrgent) return;
    chime("question");
    speak(open[0].words);
  }

  #undo() {
    const session = this.#session;
    const { latest, seats } = session;
    if (!seats.length || !latest.undo.length) return null;
    const refuse = () => session.ask("/undo", { method: "DELETE" });
    if (seats.every((seat) => latest.undo.includes(seat))) {
      return { picture: "wait", words: "Asking to take the move back…", answers: [["close", "Never mind", refuse]] };
    }
    const words = `${seatName(latest, latest.undo[0])} asks to take a move back.`;
    return { picture: "undo", words, isUrgent: true, answers: [["yes", "Allow", () => session.undo()], ["close", "Refuse", refuse]] };
  }

  #wayBack() {
    const session = this.#session;
    if (session.reviewed === null) return null;
    return { answers: [["last", session.latest.outcome ? "Back to the end" : "Back to the game", () => session.review(Infinity)]] };
  }

  #rematch() {
    const session = this.#session;
    if (!session.shown.outcome || !session.seats.length) return null;
    const rematch = async () => (location.hash = `#/match/${await session.rematch()}`);
    return { words: session.latest.rematch && "A rematch is waiting.", answers: [["again", "Play again", rematch]] };
  }

  #missing() {
    if (!openSeats(this.#session.latest).length) return null;
    return { picture: "wait", words: "A friend has not joined yet.", answers: [["share", "Show the link", this.#invite]] };
  }
}

/** An answer that stands alone is the obvious thing to do, and looks it. */
function row({ picture, words, answers }) {
  const look = words && picture ? {} : { class: "primary" };
  return html("div", {}, words && html("p", {}, picture && icon(picture), words), answers.map((answer) => action(...answer, look)));
}
