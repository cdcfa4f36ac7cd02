// The board in play: picking a move, choosing among those that fit, and hearing why not.

import { CELL } from "../board/art.js";
import { Board, picture } from "../board/board.js";
import { Cells } from "../board/cells.js";
import { html, put } from "../dom.js";
import { expectMore } from "../gestures.js";
import { seatName, sentence, withNames } from "../words.js";
import { moveButton, moveWords } from "./choices.js";
import { Picks } from "./picks.js";

const FORCED_PASS_WAIT = 1200;
const HOP_OR_STOP = "Hop again, or stop here.";

export class Stage {
  #session;
  #look;
  #say;
  #view = null;
  #picks = null;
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
      doubt: (cells) => this.#doubt(cells),
      miss: () => this.#picks?.isInChain || this.#select(null),
      cancel: () => this.#select(null),
    });
    this.#chooser.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    this.#board.element.append(this.#chooser);
    this.element = html("div", { class: "stage" }, this.#board.element, this.#reverse);
  }

  /** Gives how many milliseconds the pieces take to settle. */
  show(view, follows) {
    this.#view = view;
    const duration = this.#board.show(view, { follows, dropped: this.#wasDropped });
    [this.#picks, this.#hinted, this.#wasDropped] = [new Picks(view), [], false];
    this.#offer();
    this.#showReverse(view.scene.reverse, view.drawing.reverse);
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
    this.#picks.select(source && target ? source : null);
    this.#offer();
    if (this.#hinted.length) this.#cells.rest(this.#hinted.at(-1));
    const name = this.#picks.isNamed(move) && this.#view.scene.buttons[move];
    const cells = this.#hinted.join(" to ");
    this.#say(name ? `Try this${cells && ` on ${cells}`}: ${name}.` : `Try ${cells || moveWords(this.#view, move)}.`, "hint");
  }

  /** The element to tap next for a legal move: its button, or else its piece, or else its target. */
  nextToTap(move) {
    const buttons = [...this.#chooser.children, ...this.buttons.children];
    const [source, target] = this.#view.moves[move];
    const cell = source && (!target || source !== this.#picks.offer.route[0]) ? source : target;
    return buttons.find(({ dataset }) => dataset.move === move) ?? this.#cells.button(cell);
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
      return moves.length ? this.#choose(cell, moves) : this.#say(this.#picks.stops.length ? HOP_OR_STOP : "", "hint");
    }
    this.#wasDropped = isDrop;
    await this.play(moves[0]);
  }

  #doubt(cells) {
    expectMore();
    this.#board.flash(cells, "doubtful");
    this.#say("Tap right on the one you mean.");
  }

  #whyNotNow() {
    const { latest, reviewed, seats } = this.#session;
    if (latest.outcome) return "The game is over.";
    if (reviewed !== null) return "This is an earlier position. Go back to the game to play on.";
    if (latest.displaced) return "Take your seat back to play on.";
    if (!seats.length) return "You are watching this match.";
    return seats.includes(latest.turn) ? "" : `Wait for ${seatName(latest, latest.turn)}.`;
  }

  async #refuse(cell) {
    this.#board.flash([cell], "wrong");
    if (this.#picks.isInChain) return this.#say(this.#picks.stops.length ? HOP_OR_STOP : "Hop on to a green dot.");
    const { text, madeUp } = this.#picks.mistake(cell);
    if (!text) return this.#say(this.#picks.offer.sources.length ? "First pick the piece to move." : "Choose below the board.");
    // Only asked about, since a game may read the text as a legal move that nobody has picked.
    const view = this.#view;
    const { status, message } = await this.#session.check(text).then(() => ({ message: "pick a marked cell" }), (error) => error);
    if (status === 409 || view !== this.#view || view === this.#sentFrom) return;
    const isAboutMadeUp = message.split(/[\s,;:()-]+/).includes(madeUp);
    this.#say(isAboutMadeUp ? `The piece on ${cell} cannot move now.` : sentence(message));
  }

  #select(cell) {
    if (!this.#view) return;
    if (cell !== this.#picks.selected) this.#picks.select(cell);
    this.#offer();
  }

  #offer() {
    const { offer, buttons } = this.#picks;
    const hadFocus = [this.#chooser, this.buttons].some((part) => part.contains(document.activeElement));
    this.#board.offer({ ...offer, hinted: this.#hinted });
    this.#cells.update(offer);
    put(this.#chooser).hidden = true;
    put(this.buttons, buttons.map((move) => this.#button(move)));
    if (hadFocus) this.#cells.focus();
  }

  #choose(cell, moves) {
    const { places, width, height } = this.#board.layout;
    const { x, y } = places.get(cell);
    const isLow = y > height / 2;
    this.#board.offer({ selected: cell });
    this.#chooser.style.setProperty("--x", x / width);
    this.#chooser.style.setProperty("--y", (y + (isLow ? -0.7 : 0.7) * CELL) / height);
    this.#chooser.style.setProperty("--across", Math.min(moves.length, 4));
    this.#chooser.classList.toggle("above", isLow);
    this.#chooser.setAttribute("aria-label", `Moves on ${cell}`);
    put(this.#chooser, moves.map((move) => this.#button(move))).hidden = false;
    this.#chooser.firstChild.focus();
  }

  #button(move) {
    const words = this.#picks.stops.includes(move) && !this.#picks.isNamed(move) ? "Stop here" : undefined;
    return moveButton(this.#view, this.#look, move, () => this.play(move), words);
  }

  #showReverse(scene, drawing) {
    const pieces = scene?.cells.map(({ label }) => label).filter((label) => !label.includes("empty"));
    put(this.#reverse, scene && [picture({ scene, drawing }, this.#look, pieces.join("; ")), html("figcaption", {}, withNames(this.#view, scene.prompt))]);
    this.#reverse.hidden = !scene;
  }
}
