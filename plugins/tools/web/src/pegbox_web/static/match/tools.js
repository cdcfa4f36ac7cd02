// What a player can ask for beside a move, and the questions that other players raise.

import { button, confirmed, html, icon, put } from "../dom.js";
import { seatName, sentence } from "../words.js";
import { downloadSheet, openSeats, shareSheet } from "./sheets.js";

export class Tools {
  #session;
  #say;
  #tools;
  #question = null;
  #invitation = null;
  question = html("div", { class: "question", role: "status" });

  constructor(session, stage, say) {
    [this.#session, this.#say] = [session, say];
    const tool = (picture, label, action) => button({ onclick: this.#guarded(action) }, icon(picture), label);
    this.#tools = {
      hint: tool("hint", "Hint", async () => {
        await session.review(Infinity);
        const { step } = session.latest;
        say("Thinking…", "hint");
        const { move } = await session.ask("/hint");
        if (step === session.shown?.step) stage.hint(move);
      }),
      undo: tool("undo", "Undo", () => session.undo()),
      resign: tool("resign", "Resign", async () => {
        if (await confirmed("Give up this game?", "Give up", "Play on")) {
          await session.ask("/resign", { method: "POST" });
        }
      }),
      aid: tool("eye", "Memory aid", () => session.setAid(!session.aid)),
      share: tool("share", "Invite", () => this.invite()),
      download: tool("download", "Download", () => downloadSheet(session.latest)),
    };
    const all = Object.values(this.#tools);
    this.element = html("div", { class: "tools", role: "group", "aria-label": "Tools" }, all);
  }

  async invite() {
    this.#invitation = await shareSheet(this.#session.latest);
    this.#invitation.waitsForFriends = openSeats(this.#session.latest).length > 0;
  }

  show() {
    const { latest, seats, aid } = this.#session;
    const { hint, undo, resign, download } = this.#tools;
    const isPlaying = seats.length > 0 && !latest.outcome;
    hint.hidden = resign.hidden = !isPlaying;
    undo.hidden = !seats.length || Boolean(latest.outcome && latest.secrets);
    download.hidden = latest.secrets && !latest.outcome;
    this.#tools.aid.hidden = !(isPlaying && latest.secrets);
    this.#tools.aid.setAttribute("aria-pressed", aid);
    if (this.#invitation?.waitsForFriends && !openSeats(latest).length) this.#invitation.close();
    this.#ask();
  }

  #guarded = (action) => async () => {
    try {
      await action();
    } catch (error) {
      // A second tap on Undo comes too late, and there is nothing to tell.
      if (error.status !== 409) this.#say(sentence(error.message));
    }
  };

  #ask() {
    const [words, ...answers] = this.#pending() ?? [];
    if (words === this.#question) return; // a focused answer stays where it is
    this.#question = words;
    const answer = ([label, action], index) =>
      button({ class: index ? null : "primary", onclick: this.#guarded(action) }, label);
    put(this.question, words && html("p", {}, words), answers.map(answer));
  }

  /** The words of the open question, if there is one, and its answers. */
  #pending() {
    const session = this.#session;
    const { latest, seats, shown } = session;
    const refuse = () => session.ask("/undo", { method: "DELETE" });
    const rematch = async () => (location.hash = `#/match/${await session.rematch()}`);
    if (!seats.length) return null;
    if (latest.undo.length) {
      if (seats.every((seat) => latest.undo.includes(seat))) return ["Asking to take the move back…", ["Never mind", refuse]];
      const words = `${seatName(latest, latest.undo[0])} asks to take a move back.`;
      return [words, ["Allow", () => session.undo()], ["Refuse", refuse]];
    }
    if (shown.outcome || (latest.outcome && session.reviewed !== null)) {
      return [latest.rematch ? "A rematch is waiting." : "", [[icon("again"), "Play again"], rematch]];
    }
    if (openSeats(latest).length) return ["A friend has not joined yet.", ["Show the link", () => this.invite()]];
    return null;
  }
}
