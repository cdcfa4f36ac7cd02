// The board in play: picking a move, choosing among those that fit, and hearing why not.

import { Board, picture } from "../board/board.js";
import { Cells } from "../board/cells.js";
import { html, put } from "../dom.js";
import { expectMore } from "../gestures.js";
import { seatName, sentence, withNames } from "../words.js";
import { moveButton } from "./choices.js";
import { Picks } from "./picks.js";

const FORCED_PASS_WAIT = 1200;

export class Stage {
  #session;
  #look;
  #say;
  #view = null;
  #picks = null;
  #rotation = null;
  #hinted = [];
  #sentFrom = null; // the view whose move is on its way; the next view may arrive before the answer
  #wasDropped = false;
  #board;
  #cells;
  #chooser = html("div", { class: "chooser paper", role: "group", hidden: true });
  #reverse = html("figure", { class: "reverse", hidden: true });
  buttons = html("div", { class: "choices", role: "group", "aria-label": "Other moves" });

  constructor(session, look, say) {
    [this.#session, this.#look, this.#say] = [session, look, say];
    this.#board = new Board(look);
    this.#cells = new Cells(this.#board, {
      pick: (cell) => this.#pick(cell),
      lift: (cell) => this.#select(cell),
      drop: (cell) => this.#pick(cell, true),
      cancel: () => this.#select(null),
    });
    this.#chooser.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    this.#board.element.append(this.#chooser);
    this.element = html("div", { class: "stage" }, this.#board.element, this.#reverse);
  }

  /** Gives how many milliseconds the pieces take to settle. */
  show(view, follows) {
    const { scene } = (this.#view = view);
    // A shared device lies between its players, so its board does not spin.
    if (this.#rotation === null || this.#session.seats.length < 2) this.#rotation = scene.rotation;
    const duration = this.#board.show(scene, { rotation: this.#rotation, follows, dropped: this.#wasDropped });
    [this.#picks, this.#hinted, this.#wasDropped] = [new Picks(view), [], false];
    this.#offer();
    this.#showReverse(scene.reverse);
    if (view.legal.length === 1 && view.legal[0] === "pass") {
      setTimeout(() => this.#view === view && !this.#session.ended.aborted && this.play("pass"), FORCED_PASS_WAIT);
    }
    return duration;
  }

  clear() {
    this.#view = null;
    this.#board.clear();
    this.#cells.clear();
    put(this.buttons);
  }

  focus = () => this.#cells.focus();

  hint(move) {
    if (!Object.hasOwn(this.#view?.moves ?? {}, move)) return;
    const [source, target] = this.#view.moves[move];
    this.#hinted = [source, target].filter(Boolean);
    this.#picks.selected = source && target ? source : null;
    this.#offer();
    if (this.#hinted.length) this.#cells.rest(this.#hinted.at(-1));
    const name = this.#picks.isNamed(move) && this.#view.scene.buttons[move];
    const cells = this.#hinted.join(" to ");
    this.#say(name ? `Try this${cells && ` on ${cells}`}: ${name}.` : `Try ${cells || move}.`, "hint");
  }

  /** Send a move. Gives whether it was played; if not, the reason is said. */
  async play(move) {
    if (this.#sentFrom === this.#view) return false;
    if (this.#session.reviewed !== null) {
      this.#say(this.#whyNotNow());
      return false;
    }
    const view = (this.#sentFrom = this.#view);
    this.#say("");
    try {
      await this.#session.play(move);
      return true;
    } catch (error) {
      this.#wasDropped = false;
      if (error.status !== 409) this.#say(sentence(error.message));
      return false;
    } finally {
      if (this.#sentFrom === view) this.#sentFrom = null;
    }
  }

  async #pick(cell, isDrop = false) {
    if (!this.#view || this.#sentFrom === this.#view) return;
    if (!this.#view.legal.length) return this.#say(this.#whyNotNow());
    const moves = this.#picks.pick(cell);
    this.#offer();
    if (!moves) return this.#refuse(cell);
    if (!moves.length || moves.length > 1 || this.#picks.isNamed(moves[0])) {
      expectMore();
      return moves.length ? this.#choose(cell, moves) : this.#say("");
    }
    this.#wasDropped = isDrop;
    await this.play(moves[0]);
  }

  #whyNotNow() {
    const { latest, reviewed, seats } = this.#session;
    if (reviewed !== null) return "This is an earlier position. Go back to the game to play on.";
    if (latest.outcome) return "The game is over.";
    if (!seats.length) return "You are watching this match.";
    return seats.includes(latest.turn) ? "" : `Wait for ${seatName(latest, latest.turn)}.`;
  }

  async #refuse(cell) {
    const { text, madeUp } = this.#picks.mistake(cell);
    this.#board.shake(cell);
    if (!text) return this.#say(this.#picks.sources.length ? "First pick the piece to move." : "Choose below the board.");
    // Only asked about, since a game may read the text as a legal move that nobody has picked.
    const view = this.#view;
    const { status, message } = await this.#session.check(text).then(() => ({ message: "pick a marked cell" }), (error) => error);
    if (status === 409 || view !== this.#view || view === this.#sentFrom) return;
    const isAboutMadeUp = message.split(/[\s,;:()-]+/).includes(madeUp);
    this.#say(isAboutMadeUp ? `The piece on ${cell} cannot move now.` : sentence(message));
  }

  #select(cell) {
    if (!this.#view) return;
    this.#picks.selected = cell;
    this.#offer();
  }

  #offer() {
    const { sources, targets, selected, buttons } = this.#picks;
    const hadFocus = [this.#chooser, this.buttons].some((part) => part.contains(document.activeElement));
    this.#board.offer({ sources, targets, selected, hinted: this.#hinted });
    this.#cells.update({ sources, targets, selected });
    put(this.#chooser).hidden = true;
    put(this.buttons, buttons.map((move) => this.#button(move)));
    if (hadFocus) this.#cells.focus();
  }

  #choose(cell, moves) {
    const { layout } = this.#board;
    const [{ x, y }, box] = [layout.places.get(cell), layout.box(layout.frame)];
    const isLow = y > box.y + box.height / 2;
    this.#board.offer({ selected: cell });
    this.#chooser.style.setProperty("--x", (x - box.x) / box.width);
    this.#chooser.style.setProperty("--y", (y + (isLow ? -0.6 : 0.6) - box.y) / box.height);
    this.#chooser.style.setProperty("--across", Math.min(moves.length, 4));
    this.#chooser.classList.toggle("above", isLow);
    this.#chooser.setAttribute("aria-label", `Moves on ${cell}`);
    put(this.#chooser, moves.map((move) => this.#button(move))).hidden = false;
    this.#chooser.firstChild.focus();
  }

  #button = (move) => moveButton(this.#view, this.#look, move, () => this.play(move));

  #showReverse(scene) {
    const pieces = scene?.cells.map(({ label }) => label).filter((label) => !label.includes("empty"));
    put(this.#reverse, scene && [picture(scene, this.#look, pieces.join("; ")), html("figcaption", {}, withNames(this.#view, scene.prompt))]);
    this.#reverse.hidden = !scene;
  }
}
