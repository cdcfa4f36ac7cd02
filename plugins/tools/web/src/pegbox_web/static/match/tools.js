// What a player can ask for beside a move.

import { html } from "../dom.js";
import { say } from "../message.js";
import { handOver } from "../seating.js";
import { confirmed } from "../sheet.js";
import { sides } from "../teams.js";
import { capital, seatName } from "../words.js";
import { action } from "./action.js";
import { downloadSheet } from "./download.js";
import { askToUndo } from "./undo.js";
import { hasCards } from "./verbs.js";

export class Tools {
  #session;
  #stage;
  #bot;
  #review;
  #tools;

  /** `bot` plays on for whoever leaves, `share()` shows the links for friends, and `review` is a `ReviewPanel`. */
  constructor(session, stage, bot, share, review) {
    [this.#session, this.#stage, this.#bot, this.#review] = [session, stage, bot, review];
    this.#tools = {
      hint: action("hint", "Hint", () => this.#hint()),
      review: action("graph", "Review", () => review.toggle()),
      undo: action("undo", "Undo", () => askToUndo(session)),
      resign: action("resign", "Resign", () => this.#resign()),
      leave: action("leave", "Leave", () => this.#leave()),
      aid: action("eye", "Memory aid", () => session.setAid(!session.aid)),
      share: action("share", "Invite", share),
      download: action("download", "Download", () => downloadSheet(session.latest)),
    };
    this.element = html("div", { class: "tools", role: "group", "aria-label": "Tools" }, Object.values(this.#tools));
  }

  show() {
    const { latest, seats } = this.#session;
    const { hint, review, undo, resign, leave, aid, download } = this.#tools;
    const isPlaying = seats.length > 0 && !latest.outcome;
    const mayLeave = Boolean(this.#bot) && latest.seats.length > 2;
    hint.hidden = !isPlaying;
    review.hidden = !latest.outcome || Boolean(latest.keeps_secrets && latest.seat === null);
    review.setAttribute("aria-pressed", this.#review.isOpen);
    leave.hidden = !(isPlaying && mayLeave);
    resign.hidden = !isPlaying || (mayLeave && sides(latest).length > 2); // it would end the game for all
    undo.hidden = !seats.length || Boolean(latest.outcome && latest.secrets);
    download.hidden = latest.outcome ? Boolean(latest.keeps_secrets) : latest.secrets;
    aid.hidden = !(isPlaying && latest.secrets) || (hasCards(latest) && !latest.scene.cells.length); // it shows backs on a board
    aid.setAttribute("aria-pressed", this.#session.aid);
  }

  async #hint() {
    const session = this.#session;
    await session.goTo(Infinity);
    const { step } = session.latest;
    say("Thinking…", "hint");
    const { move } = await session.ask("/hint", { repeats: false });
    if (step === session.shown?.step) this.#stage.hint(move);
  }

  async #resign() {
    const { seat, teams, seats } = this.#session.latest;
    const note = sides({ teams }).length < seats.length && "Your whole team loses.";
    if (await confirmed(this.#addressed("give up this game?"), ["resign", "Give up"], ["play", "Play on"], note)) {
      await this.#session.ask("/resign", { method: "POST" }, seat);
    }
  }

  async #leave() {
    const { id, seat } = this.#session.latest;
    const note = "A bot plays on for you, and you can take your seat back.";
    if (await confirmed(this.#addressed("leave this game?"), ["leave", "Leave"], ["play", "Play on"], note)) {
      await handOver(id, seat, this.#bot);
      await this.#session.reseat();
    }
  }

  /** On a shared device, a question says whom it is for. */
  #addressed(question) {
    const { latest, seats } = this.#session;
    return seats.length > 1 ? `${seatName(latest, latest.seat)}, ${question}` : capital(question);
  }
}
