// What a player can ask for beside a move.

import { html } from "../dom.js";
import { say } from "../message.js";
import { confirmed } from "../sheet.js";
import { seatName } from "../words.js";
import { action } from "./action.js";
import { downloadSheet, openSeats, shareSheet } from "./sheets.js";

export class Tools {
  #session;
  #stage;
  #tools;
  #invitation = null;

  constructor(session, stage) {
    [this.#session, this.#stage] = [session, stage];
    this.#tools = {
      hint: action("hint", "Hint", () => this.#hint()),
      undo: action("undo", "Undo", () => session.undo()),
      resign: action("resign", "Resign", () => this.#resign()),
      aid: action("eye", "Memory aid", () => session.setAid(!session.aid)),
      share: action("share", "Invite", () => this.invite()),
      download: action("download", "Download", () => downloadSheet(session.latest)),
    };
    this.element = html("div", { class: "tools", role: "group", "aria-label": "Tools" }, Object.values(this.#tools));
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
  }

  async #hint() {
    const session = this.#session;
    await session.review(Infinity);
    const { step } = session.latest;
    say("Thinking…", "hint");
    const { move } = await session.ask("/hint");
    if (step === session.shown?.step) this.#stage.hint(move);
  }

  async #resign() {
    const session = this.#session;
    const { latest, seats } = session;
    const whose = seats.length > 1 ? `${seatName(latest, latest.seat)}, give up` : "Give up";
    if (await confirmed(`${whose} this game?`, ["resign", "Give up"], ["play", "Play on"])) {
      await session.ask("/resign", { method: "POST" }, latest.seat);
    }
  }
}
