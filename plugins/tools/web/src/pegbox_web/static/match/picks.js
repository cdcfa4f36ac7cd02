// From picked cells to moves, by nothing but each legal move's source and target, the hops between,
// and whatever else it needs to be held.

import { cellNames, Holding, needsOf, trayNames } from "./holding.js";

const FEW = 8;

const hasOneCell = (form) => form.match(/\{(source|target)\}/g)?.length === 1;

export class Picks {
  #view;
  #all;
  /** The moves that cells and buttons can pick, given what is held. */
  #moves;
  #holding;
  #hops;
  #sources;
  #isHeld;
  /** The picked piece's cell, and those that it has hopped to since. The move is sent when the chain ends. */
  #route = [];

  constructor(view) {
    this.#view = view;
    this.#all = Object.entries(view.moves).map(([text, [source, target]]) => ({ text, source, target, needs: needsOf(view, text) }));
    this.#holding = new Holding(this.#all);
    this.#hops = new Map(Object.entries(view.hops).map(([source, onward]) => [source, new Map(Object.entries(onward))]));
    this.#narrow();
    // Within a turn, such as a chain of hops, the one piece that can move stays in the hand.
    const goesOn = view.history.at(-1)?.seat === view.seat;
    this.#isHeld = goesOn && this.#sources.length === 1 && !this.#taps().length;
    this.select(null);
  }

  /** A piece on the board may be moved without first picking its die, and so may what leaves no choice. */
  #narrow() {
    const isNoChoice = new Set(this.#all.map(({ needs }) => needs.join())).size === 1;
    const mayWait = ({ text, source, target, needs }) => (source || (target && isNoChoice) || this.isNamed(text)) && !cellNames(needs).length;
    this.#moves = this.#holding.moves.filter((move) => !this.#holding.lacks(move).length || mayWait(move));
    this.#sources = [...new Set(this.#slides().map(({ source }) => source))];
  }

  #slides = (from) => this.#moves.filter((m) => m.source && m.target && (!from || m.source === from));

  #taps = (cell) =>
    this.#moves.filter((m) => !m.source !== !m.target && (!cell || (m.source ?? m.target) === cell));

  #endingOn = (cell) => this.#slides(this.#route[0]).filter(({ target }) => target === cell).map(({ text }) => text);

  /** Where one more hop from `cell` lands, without going back. */
  #onward = (cell) => (this.#hops.get(this.#route[0])?.get(cell) ?? []).filter((next) => !this.#route.includes(next));

  get selected() {
    return this.#route.at(-1) ?? null;
  }

  get isInChain() {
    return this.#route.length > 1;
  }

  /** What the board is to show. */
  get offer() {
    const sources = this.isInChain ? [] : this.#sources;
    const { offered, held, keys } = this.#holding;
    const targets = [...new Set([...this.#targets(), ...cellNames(offered)])];
    return { sources, targets, selected: this.selected, route: this.#route, ringed: cellNames(held), names: trayNames(offered), held: keys };
  }

  /** The moves that need no cell, and have all that they need. */
  get ready() {
    return this.#holding.held.length ? this.#moves.filter((m) => !(m.source || m.target || this.#holding.lacks(m).length)).map((m) => m.text) : [];
  }

  /** The move that one picked card or piece makes by itself, if it can make no other. */
  get outright() {
    return this.#holding.held.length === 1 && this.#holding.moves.length === 1 ? this.ready[0] : undefined;
  }

  /** How many more must be picked for any move. */
  get lacking() {
    return this.#holding.held.length ? this.#holding.moves.reduce((least, move) => Math.min(least, this.#holding.lacks(move).length), Infinity) : 0;
  }

  /** What a move still needs, or null if something must first be put back. */
  lacks = (text) => this.#holding.lacks({ needs: needsOf(this.#view, text) });

  isOfUse = (need) => this.#holding.isOfUse(need);

  /** Pick up or put back a tray's piece, or one cell of a set. Gives whether that can be done. */
  hold(need, key, count) {
    const isDone = this.#holding.toggle(need, key, count);
    this.#narrow();
    if (!this.#sources.includes(this.#route[0])) this.select(null);
    return isDone;
  }

  /** Put everything back. */
  release() {
    this.#holding.clear();
    this.#narrow();
    this.select(null);
  }

  /** The moves that end a chain where it has come to. */
  get stops() {
    return this.isInChain ? this.#endingOn(this.selected) : [];
  }

  #targets() {
    if (!this.selected) return [...new Set(this.#taps().map(({ source, target }) => target ?? source))];
    const next = this.#onward(this.selected);
    const ahead = new Set(next);
    for (const cell of ahead) this.#onward(cell).forEach((further) => ahead.add(further));
    const ends = this.#slides(this.#route[0]).map(({ target }) => target);
    return [...new Set([...next, ...ends.filter((cell) => !this.isInChain || ahead.has(cell))])];
  }

  /** The moves to offer as buttons: those without cells, and those that are better named. */
  get buttons() {
    if (this.isInChain) return this.stops;
    const named = this.#moves.filter(({ text }) => this.isNamed(text));
    const isAllNamed = named.length === this.#moves.length && named.length <= FEW;
    const free = this.#moves.filter(({ source, target }) => isAllNamed || !(source || target));
    return [...new Set([...(this.selected ? this.#taps(this.selected) : []), ...free])].map((m) => m.text);
  }

  isNamed = (text) => Object.hasOwn(this.#view.scene.buttons, text);

  /** Pick up the piece on a cell, or with null put it down, back where it began. */
  select(cell) {
    if (this.#isHeld) cell = this.#sources[0] ?? null;
    this.#route = cell === null ? [] : [cell];
  }

  /** Gives the texts of the moves that this cell completes: none if it selects or hops, null if it is wrong. */
  pick(cell) {
    if (this.selected && this.#targets().includes(cell)) {
      // A tap further ahead than one hop says where the chain ends.
      const goesOn = this.#onward(this.selected).includes(cell) && this.#onward(cell).length > 0;
      if (!goesOn && this.#endingOn(cell).length) return this.#endingOn(cell);
      this.#route = [...this.#route, cell];
    } else if (this.isInChain && this.#route.includes(cell)) {
      this.#route = this.#route.slice(0, this.#route.indexOf(cell) + 1);
    } else if (this.#sources.includes(cell)) {
      this.select(cell === this.selected ? null : cell);
    } else {
      const taps = this.isInChain ? [] : this.#taps(cell);
      if (taps.length) return taps.map(({ text }) => text);
      if (!this.hold(cell)) return null;
    }
    return [];
  }

  /** The illegal move that playing a card would be, if the game has such moves. */
  misplay(card) {
    const isByItself = this.#all.some(({ source, target, needs }) => needs.length === 1 && !(source || target));
    return isByItself ? this.#view.forms.find(hasOneCell)?.replace(/\{(source|target)\}/, () => card) : undefined;
  }

  /**
   * The illegal move that a wrong pick stands for, for the rules to explain. If the pick is a piece
   * that cannot move, `madeUp` is the target that had to be added.
   */
  mistake(cell) {
    const has = (form, slot) => form.includes(`{${slot}}`);
    if (this.#all.every(({ needs }) => needs.length)) return {};
    const slide = this.#view.forms.find((form) => has(form, "source") && has(form, "target"));
    const tap = this.#view.forms.find((form) => hasOneCell(form));
    const write = (form, source, target) =>
      form.replace(/\{(source|target)\}/g, (_, slot) => (slot === "source" ? source : target));
    if (slide && this.selected) return { text: write(slide, this.selected, cell) };
    const isEmpty = !this.#view.scene.pieces.some((piece) => piece.cell === cell);
    if (isEmpty && this.#slides().some(({ target }) => target === cell)) return {}; // its piece comes first
    if (tap) return { text: write(tap, cell, cell) };
    if (!slide || isEmpty) return {};
    const [{ target } = {}] = this.#slides();
    if (!target) return {};
    return { text: write(slide, cell, target), madeUp: target };
  }
}
