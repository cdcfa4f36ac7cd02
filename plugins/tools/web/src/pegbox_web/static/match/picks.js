// From picked cells to moves, by nothing but each legal move's source and target.

const FEW = 8;

export class Picks {
  selected = null;
  #view;
  #moves;

  constructor(view) {
    this.#view = view;
    this.#moves = Object.entries(view.moves).map(([text, [source, target]]) => ({ text, source, target }));
    this.sources = [...new Set(this.#slides().map(({ source }) => source))];
    // Within a turn, such as a chain of hops, there is no need to pick the one piece again.
    const goesOn = view.history.at(-1)?.seat === view.seat;
    if (goesOn && this.sources.length === 1 && !this.#taps().length) [this.selected] = this.sources;
  }

  #slides = (from) => this.#moves.filter((m) => m.source && m.target && (!from || m.source === from));

  #taps = (cell) =>
    this.#moves.filter((m) => !m.source !== !m.target && (!cell || (m.source ?? m.target) === cell));

  get targets() {
    const moves = this.selected ? this.#slides(this.selected) : this.#taps();
    return [...new Set(moves.map(({ source, target }) => target ?? source))];
  }

  /** The moves to offer as buttons: those without cells, and those that are better named. */
  get buttons() {
    const named = this.#moves.filter(({ text }) => this.isNamed(text));
    const isAllNamed = named.length === this.#moves.length && named.length <= FEW;
    const free = this.#moves.filter(({ source, target }) => isAllNamed || !(source || target));
    return [...new Set([...(this.selected ? this.#taps(this.selected) : []), ...free])].map((m) => m.text);
  }

  isNamed = (text) => Object.hasOwn(this.#view.scene.buttons, text);

  /** Gives the texts of the moves that this cell completes: none if it selects, null if it is wrong. */
  pick(cell) {
    const completed = this.selected ? this.#slides(this.selected).filter((m) => m.target === cell) : [];
    if (completed.length) return completed.map(({ text }) => text);
    if (this.sources.includes(cell)) {
      this.selected = cell === this.selected ? null : cell;
      return [];
    }
    const taps = this.#taps(cell);
    return taps.length ? taps.map(({ text }) => text) : null;
  }

  /**
   * The illegal move that a wrong pick stands for, for the rules to explain. If the pick is a piece
   * that cannot move, `madeUp` is the target that had to be added.
   */
  mistake(cell) {
    const has = (form, slot) => form.includes(`{${slot}}`);
    const slide = this.#view.forms.find((form) => has(form, "source") && has(form, "target"));
    const tap = this.#view.forms.find((form) => has(form, "source") !== has(form, "target"));
    const write = (form, source, target) =>
      form.replace(/\{(source|target)\}/g, (_, slot) => (slot === "source" ? source : target));
    if (slide && this.selected) return { text: write(slide, this.selected, cell) };
    if (tap) return { text: write(tap, cell, cell) };
    if (!slide || !this.#view.scene.pieces.some((piece) => piece.cell === cell)) return {};
    const [{ target }] = this.#slides();
    return { text: write(slide, cell, target), madeUp: target };
  }
}
