// The board in play: picking a move, choosing among those that fit, and hearing why not.

import { CELL } from "../board/art.js";
import { Board, picture } from "../board/board.js";
import { Cells } from "../board/cells.js";
import { Things } from "../board/things.js";
import { button, html, icon, put } from "../dom.js";
import { expectMore } from "../gestures.js";
import { capital, seatName, sentence, withNames } from "../words.js";
import { moveWords } from "./choices.js";
import { cellNames, inTray, needsOf, trayNames } from "./holding.js";
import { menu } from "./menus.js";
import { Picks } from "./picks.js";
import { partsOf } from "./verbs.js";

const FORCED_PASS_WAIT = 1200;
const HOP_OR_STOP = "Hop again, or stop here.";

export class Stage {
  #session;
  #look;
  #say;
  #view = null;
  #picks = null;
  #hinted = { cells: [], names: [] };
  #compared = null;
  #sentFrom = null; // the view whose move is on its way; the next view may arrive before the answer
  #wasDropped = false;
  #board;
  #cells;
  #things;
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
      cancel: () => this.#release(),
    });
    this.#things = new Things(this.#board.trays, {
      pick: (thing) => this.#take(thing),
      lift: (thing) => this.#picks.offer.held.includes(thing.key) || this.#take(thing, true),
      drop: (thing, event) => this.#throw(event),
      cancel: () => this.#release(),
    });
    this.#chooser.addEventListener("keydown", ({ key }) => key === "Escape" && this.#select(null));
    this.#board.element.append(this.#chooser);
    this.element = html("div", { class: "stage" }, this.#board.element, this.#reverse);
  }

  /** Gives how many milliseconds the pieces take to settle. */
  show(view, follows) {
    this.#view = view;
    const hadFocus = this.#things.hasFocus;
    const duration = this.#board.show(view, { follows, dropped: this.#wasDropped });
    [this.#picks, this.#hinted, this.#wasDropped] = [new Picks(view), { cells: [], names: [] }, false];
    this.#compared = null;
    this.#offer();
    if (hadFocus) this.focus();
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

  /** The keyboard goes where a move can begin. */
  focus() {
    const { sources, targets } = this.#picks?.offer ?? {};
    const [cells, things] = [() => this.#cells.focus(), () => this.#things.focus()];
    const found = (sources?.length || targets?.length || !this.#picks?.offer.names.length ? [cells, things] : [things, cells]).some((go) => go());
    if (!found) this.buttons.querySelector("button")?.focus({ preventScroll: true });
  }

  hint(move) {
    if (!Object.hasOwn(this.#view?.moves ?? {}, move)) return;
    const [[source, target], needs] = [this.#view.moves[move], needsOf(this.#view, move)];
    const ends = [source, target].filter(Boolean);
    this.#hinted = { cells: [...ends, ...cellNames(needs)], names: trayNames(needs) };
    this.#picks.release();
    this.#picks.select(source && target ? source : null);
    this.#offer();
    if (ends.length) this.#cells.rest(ends.at(-1));
    const name = this.#picks.isNamed(move) && this.#view.scene.buttons[move];
    const cells = ends.join(" to ");
    const things = this.#hinted.names.map((each) => this.#own(each)?.piece.words ?? each).join(", ");
    const words = [things, cells].filter(Boolean).join(source ? ": " : " on ");
    const isWritten = this.#view.written && this.#view.written[move] !== move;
    this.#say(name ? `Try this${cells && ` on ${cells}`}: ${name}.` : `Try ${(!isWritten && words) || moveWords(this.#view, move)}.`, "hint");
  }

  /** Show a review's turning point: the move that was played, and the better one. Null takes them away. */
  compare(point) {
    if (!point && !this.#compared) return;
    this.#compared = point && { seat: point.seat, played: point.signs[point.move], better: point.signs[point.best] };
    this.#offer();
  }

  /** The element to tap next for a legal move: its button, or else what it needs, its piece, or its target. */
  nextToTap(move) {
    const buttons = [...this.#chooser.children, ...this.buttons.children];
    const [source, target] = this.#view.moves[move];
    const lacking = this.#picks.lacks(move);
    if (!lacking) return this.element.querySelector('.thing[aria-pressed="true"]') ?? this.#cells.button(this.#picks.offer.ringed[0]);
    const cell = source && (!target || source !== this.#picks.offer.route[0]) ? source : target;
    const needed = !source && (this.#things.button(trayNames(lacking)[0]) ?? this.#cells.button(lacking[0]));
    return buttons.find(({ dataset, moves }) => dataset.move === move || moves?.includes(move)) ?? (needed || this.#cells.button(cell));
  }

  /** Send a move. Gives whether it was played; if not, the reason is said. */
  async play(move) {
    if (this.#sentFrom === this.#view) return false;
    if (this.#session.pastStep !== null) {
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
      return moves.length ? this.#choose(cell, moves) : this.#sayNext();
    }
    this.#wasDropped = isDrop;
    await this.play(moves[0]);
  }

  /** Pick a card, a die or a piece from a tray, or put it back. One that `isCarried` is played only when it is let go. */
  async #take({ piece, key }, isCarried = false) {
    if (!this.#view || this.#sentFrom === this.#view) return;
    if (!this.#view.legal.length) return this.#say(this.#whyNotNow());
    if (!this.#picks.hold(inTray(piece.cell), key, piece.count)) return this.#refuseThing(piece);
    this.#offer();
    if (this.#picks.outright && !isCarried) return (await this.play(this.#picks.outright)) || this.#release();
    expectMore();
    this.#sayNext();
  }

  /** A piece from a tray has been let go far from where it lay. */
  async #throw(event) {
    if (this.#picks.outright) return (await this.play(this.#picks.outright)) || this.#release();
    const cells = this.#picks.offer.targets.length ? this.#cells.under(event) : [];
    if (cells.length) await (cells.length > 1 ? this.#doubt(cells) : this.#pick(cells[0]));
  }

  #sayNext() {
    const { stops, lacking } = this.#picks;
    this.#say(stops.length ? HOP_OR_STOP : lacking ? `Pick ${lacking} more.` : "", "hint");
  }

  #own = (name) => this.#things.own(this.#view.seat).find(({ piece }) => piece.cell === name);

  #doubt(cells) {
    expectMore();
    this.#board.flash(cells, "doubtful");
    this.#say("Tap right on the one you mean.");
  }

  #whyNotNow() {
    const { latest, pastStep, seats } = this.#session;
    if (latest.outcome) return "The game is over.";
    if (pastStep !== null) return "This is an earlier position. Go back to the game to play on.";
    if (latest.displaced) return "Take your seat back to play on.";
    if (!seats.length) return "You are watching this match.";
    return seats.includes(latest.turn) ? "" : `Wait for ${seatName(latest, latest.turn)}.`;
  }

  async #refuse(cell) {
    this.#board.flash([cell], "wrong");
    if (this.#picks.isInChain) return this.#say(this.#picks.stops.length ? HOP_OR_STOP : "Hop on to a green dot.");
    const { text, madeUp } = this.#picks.mistake(cell);
    if (!text) return this.#say(this.#whereToBegin());
    await this.#explain(text, "pick a marked cell", madeUp && [madeUp, `The piece on ${cell} cannot move now.`]);
  }

  #whereToBegin() {
    const { sources, targets, names } = this.#picks.offer;
    if (sources.length) return "First pick the piece to move.";
    return targets.length ? "Pick a marked cell." : names.length ? "First pick one with a green edge." : "Choose below the board.";
  }

  async #refuseThing({ cell: name, shape }) {
    if (this.#picks.isOfUse(inTray(name))) return this.#say("First put one back.");
    const text = shape === "card" && this.#picks.misplay(name);
    await (text ? this.#explain(text, "that one cannot be played now") : this.#say("That one cannot be played now."));
  }

  /** Say why the rules refuse a move. A reason that is about a `madeUp` cell gives way to other words. */
  async #explain(text, ifLegal, [madeUp, instead] = []) {
    // Only asked about, since a game may read the text as a legal move that nobody has picked.
    const view = this.#view;
    const { status, message } = await this.#session.check(text).then(() => ({ message: ifLegal }), (error) => error);
    if (status === 409 || view !== this.#view || view === this.#sentFrom) return;
    const [reason] = message.split("; choose from "); // the board shows the choices
    this.#say(reason.split(/[\s,;:()-]+/).includes(madeUp) ? instead : sentence(reason));
  }

  #select(cell) {
    if (!this.#view) return;
    if (cell !== this.#picks.selected) this.#picks.select(cell);
    this.#offer();
  }

  #release() {
    this.#picks?.release();
    this.#select(null);
  }

  #offer() {
    const { chosen, seat } = this.#view;
    const { offer, buttons } = this.#picks;
    const hadFocus = [this.#chooser, this.buttons].some((part) => part.contains(document.activeElement));
    if (chosen) Object.assign(offer, { ringed: chosen.cells, held: chosen.names.map((name) => this.#own(name)?.key) });
    this.#board.offer({ ...offer, hinted: this.#hinted.cells, compared: this.#compared });
    this.#cells.update(offer);
    const { played, better = this.#hinted } = this.#compared ?? {};
    this.#things.update(this.#compared?.seat ?? seat, { ...offer, hinted: better.names, played: played?.names });
    put(this.#chooser).hidden = true;
    this.#fill(this.buttons, buttons);
    if (chosen) put(this.buttons, html("p", { class: "chosen" }, icon("yes"), `You chose: ${moveWords(this.#view, chosen.text)}`));
    if (hadFocus) this.focus();
  }

  #choose(cell, moves) {
    const [{ x, y }, frame] = [this.#board.layout.places.get(cell), this.#board.frame];
    const isLow = y > frame.y + frame.height / 2;
    this.#board.offer({ selected: cell });
    this.#chooser.style.setProperty("--x", (x - frame.x) / frame.width);
    this.#chooser.style.setProperty("--y", (y - frame.y + (isLow ? -0.7 : 0.7) * CELL) / frame.height);
    this.#chooser.style.setProperty("--across", Math.min(moves.length, 4));
    this.#chooser.classList.toggle("above", isLow);
    this.#chooser.setAttribute("aria-label", `Moves on ${cell}`);
    this.#fill(this.#chooser, moves).hidden = false;
    this.#chooser.firstChild.focus();
  }

  /** Give an element the buttons for some moves. `earlier` are the longer lists that they were chosen from. */
  #fill(element, moves, earlier = []) {
    const go = (...lists) => this.#fill(element, ...lists).firstChild.focus({ preventScroll: true });
    const narrow = (fewer) => go(fewer, [...earlier, moves]);
    const buttons = menu(this.#view, this.#look, moves, { play: (move) => this.play(move), narrow, words: (move) => this.#words(move) });
    const { ready } = this.#picks;
    for (const each of buttons) each.classList.toggle("primary", ready.includes(each.dataset.move));
    const back = () => go(earlier.at(-1), earlier.slice(0, -1));
    return put(element, buttons, earlier.length > 0 && button({ class: "action", onclick: back }, icon("back"), "Back"));
  }

  /** A button's words, where they are not the move's usual ones. */
  #words(move) {
    if (this.#picks.isNamed(move)) return undefined;
    const { stops, ready } = this.#picks;
    if (stops.includes(move)) return "Stop here";
    return ready.length === 1 && ready[0] === move ? `${capital(partsOf(this.#view, move).verb) || "Play"} these` : undefined;
  }

  #showReverse(scene, drawing) {
    const pieces = scene?.cells.map(({ label }) => label).filter((label) => !label.includes("empty"));
    put(this.#reverse, scene && [picture({ scene, drawing }, this.#look, pieces.join("; ")), html("figcaption", {}, withNames(this.#view, scene.prompt))]);
    this.#reverse.hidden = !scene;
  }
}
