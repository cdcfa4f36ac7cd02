// What waits for an answer from the people at this device.

import { html, icon, put } from "../dom.js";
import { sitDown } from "../seating.js";
import { chime, speak } from "../sound.js";
import { seatName } from "../words.js";
import { action } from "./action.js";
import { undoQuestion } from "./undo.js";

export class Questions {
  #session;
  #asked = "";
  element = html("div", { class: "question", role: "status" });

  constructor(session) {
    this.#session = session;
  }

  /**
   * A question has `words`, a `picture`, and `answers` that are the arguments of `action`.
   * `absence` is the one about somebody who is away, if there is one.
   */
  show(absence) {
    const session = this.#session;
    const undo = undoQuestion(session);
    const ofTheTable = rematch(session) ?? lentSeat(session) ?? absence;
    const open = [undo, wayBack(session) ?? (undo?.isUrgent ? null : ofTheTable)].filter(Boolean);
    const asked = JSON.stringify(open);
    if (asked === this.#asked) return;
    this.#asked = asked;
    const focused = this.element.querySelector(":focus")?.textContent;
    put(this.element, open.map(row));
    [...this.element.querySelectorAll("button")].find(({ textContent }) => textContent === focused)?.focus();
    const urgent = open.find(({ isUrgent }) => isUrgent);
    if (!urgent) return;
    chime("question");
    speak(urgent.words);
  }
}

function wayBack(session) {
  const { pastStep, latest } = session;
  if (pastStep === null || latest.study) return null;
  return {
    answers: [["last", latest.outcome ? "Back to the end" : "Back to the game", () => session.goTo(Infinity)]],
  };
}

function rematch(session) {
  const { shown, latest, claimed } = session;
  if (!shown?.outcome || latest.study) return null;
  const go = (id) => (location.hash = `#/match/${id}`);
  if (!claimed.length) return latest.rematch && { answers: [["eye", "Watch the rematch", () => go(latest.rematch)]] };
  const again = async () => go((await session.ask("/rematch", { method: "POST", repeats: true })).id);
  return { words: latest.rematch && "A rematch is waiting.", answers: [["again", "Play again", again]] };
}

function lentSeat(session) {
  const { id, latest, seats, claimed } = session;
  const seat = claimed.find((each) => !seats.includes(each));
  if (seat === undefined || latest.outcome) return null;
  const { player, joined } = latest.players[seat];
  const whom = claimed.length > 1 ? seatName(latest, seat) : "you";
  let words = joined
    ? `Somebody else plays for ${whom}.`
    : `There is a new link for ${whom === "you" ? "your seat" : whom}.`;
  if (player !== "human") words = `A bot plays for ${whom}.`;
  const takeBack = () => sitDown(id, seat).then(() => session.reseat());
  return {
    picture: player === "human" ? "person" : "bot",
    words,
    isUrgent: !seats.length,
    answers: [["undo", "Take the seat back", takeBack]],
  };
}

/** An answer without a question is the obvious thing to do, and looks it. */
function row({ picture, words, answers }) {
  const answer = ([image, word, act, attributes]) =>
    action(image, word, act, picture ? attributes : { class: "primary" });
  return html("div", {}, words && html("p", {}, picture && icon(picture), words), answers.map(answer));
}
