// The board's cells as buttons, for fingers, the mouse, the keyboard and screen readers.

import { put, svg } from "../dom.js";
import { distance, neighbour } from "./layout.js";
import { moveTo } from "./motion.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_BEGINS = 0.3;

export class Cells {
  #board;
  #handlers;
  #layout = null;
  #group = svg("g");
  #buttons = new Map();
  #cursor = null;
  #offer = { sources: [], targets: [], selected: null };
  #drag = null;
  #draggedAt = -Infinity;

  /** The handlers are `pick(cell)`, `lift(cell)`, `drop(cell)` and `cancel()`. */
  constructor(board, handlers) {
    [this.#board, this.#handlers] = [board, handlers];
    const { surface } = board;
    surface.append(this.#group);
    surface.setAttribute("role", "group");
    surface.setAttribute("aria-label", "Board. Arrow keys move, N finds the next playable cell, Enter picks.");
    surface.addEventListener("click", (event) => this.#click(event));
    surface.addEventListener("keydown", (event) => this.#key(event));
    surface.addEventListener("pointerdown", (event) => this.#press(event));
    surface.addEventListener("pointermove", (event) => this.#carry(event));
    surface.addEventListener("pointerup", (event) => this.#release(event));
    surface.addEventListener("pointercancel", () => this.#putBack());
  }

  /** Label the cells for the board's scene, and say which can be picked. */
  update(offer) {
    this.#offer = offer;
    if (this.#layout !== this.#board.layout) this.#build();
    const [sources, targets] = [new Set(offer.sources), new Set(offer.targets)];
    for (const { name, label } of this.#board.scene.cells) {
      const state =
        name === offer.selected ? "selected" : targets.has(name) ? "playable" : sources.has(name) ? "can move" : "";
      const element = this.#buttons.get(name);
      element.setAttribute("aria-label", state ? `${label}, ${state}` : label);
      element.classList.toggle("offered", Boolean(state));
    }
    this.#board.surface.classList.toggle("draggable", sources.size > 0);
  }

  clear() {
    this.#layout = null;
    put(this.#group);
  }

  /** Make a cell the one that Tab reaches. */
  rest(cell) {
    this.#buttons.get(this.#cursor)?.setAttribute("tabindex", -1);
    this.#cursor = cell;
    this.#buttons.get(cell).setAttribute("tabindex", 0);
  }

  focus(cell = this.#cursor) {
    this.rest(cell);
    this.#buttons.get(cell).focus({ preventScroll: true });
  }

  #build() {
    const hadFocus = this.#group.contains(document.activeElement);
    const { places } = (this.#layout = this.#board.layout);
    const inReadingOrder = [...places].sort(([, a], [, b]) => Math.round(4 * (a.y - b.y)) || a.x - b.x);
    this.#buttons = new Map(
      inReadingOrder.map(([name, { x, y }]) => [
        name,
        svg("circle", { cx: x, cy: y, r: 0.49, class: "cell", role: "button", tabindex: -1, "data-cell": name }),
      ]),
    );
    put(this.#group, [...this.#buttons.values()]);
    this.rest(places.has(this.#cursor) ? this.#cursor : inReadingOrder[places.size >> 1][0]);
    if (hadFocus) this.focus();
  }

  #pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#board.surface.getScreenCTM().inverse());
  }

  /** The nearest cell, so that a small finger's near miss counts. */
  #cellAt(event) {
    const point = this.#pointAt(event);
    let [nearest, gap] = [null, 0.8 * this.#layout?.gap];
    for (const [name, place] of this.#layout?.places ?? []) {
      if (distance(place, point) < gap) [nearest, gap] = [name, distance(place, point)];
    }
    return nearest;
  }

  #click(event) {
    if (event.timeStamp - this.#draggedAt < 50) return; // the click that ends a drag
    const cell = event.target.dataset.cell ?? this.#cellAt(event);
    if (!cell) return this.#handlers.cancel();
    this.rest(cell);
    this.#handlers.pick(cell);
  }

  #key(event) {
    const { cell } = event.target.dataset;
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.focus(neighbour(this.#layout.places, cell, ARROWS[event.key]) ?? cell);
    else if (event.key === "Enter" || event.key === " ") this.#handlers.pick(cell);
    else if (event.key === "Escape") this.#handlers.cancel();
    else if (event.key.toLowerCase() === "n") this.focus(this.#nextOffered(cell, event.shiftKey));
    else return;
    event.preventDefault();
  }

  #nextOffered(from, backwards) {
    const { sources, targets, selected } = this.#offer;
    const wanted = new Set(selected ? targets : [...sources, ...targets]);
    const order = backwards ? [...this.#buttons.keys()].reverse() : [...this.#buttons.keys()];
    const start = order.indexOf(from) + 1;
    return [...order.slice(start), ...order.slice(0, start)].find((cell) => wanted.has(cell)) ?? from;
  }

  #press(event) {
    const cell = event.isPrimary && !event.button && this.#cellAt(event);
    const piece = this.#offer.sources.includes(cell) && this.#board.pieces.get(cell);
    this.#drag = piece ? { cell, piece, home: piece.style.transform, start: this.#pointAt(event) } : null;
  }

  #carry(event) {
    const drag = this.#drag;
    if (!drag || !event.isPrimary) return;
    if (!event.buttons) return this.#putBack();
    const point = this.#pointAt(event);
    if (!drag.hasBegun && distance(point, drag.start) > DRAG_BEGINS) {
      drag.hasBegun = true;
      this.#board.surface.setPointerCapture(event.pointerId);
      if (drag.piece.isConnected) drag.piece.parentNode.append(drag.piece);
      this.#handlers.lift(drag.cell);
    }
    if (drag.hasBegun) drag.piece.style.transform = moveTo(point, 1.1);
  }

  async #release(event) {
    const drag = this.#drag;
    this.#drag = null;
    if (!drag?.hasBegun) return;
    this.#draggedAt = event.timeStamp;
    const cell = this.#cellAt(event);
    if (cell && cell !== drag.cell) {
      drag.piece.style.transform = moveTo(this.#layout.places.get(cell));
      await this.#handlers.drop(cell);
    }
    drag.piece.style.transform = drag.home; // after a move, this element is no longer drawn
  }

  #putBack() {
    if (this.#drag) this.#drag.piece.style.transform = this.#drag.home;
    this.#drag = null;
  }
}
