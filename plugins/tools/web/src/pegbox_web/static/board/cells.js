// The board's cells as buttons, for fingers, the mouse, the keyboard and screen readers.

import { put, svg } from "../dom.js";
import { aim, distance, neighbour } from "./aim.js";
import { CELL } from "./art.js";
import { ring } from "./offers.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_BEGINS = 10; // pixels
const CLICK_FOLLOWS = 400; // milliseconds after a release, at most

export class Cells {
  #board;
  #handlers;
  #layout = null;
  #group = svg("g");
  #buttons = new Map();
  #cursor = null;
  #offer = { sources: [], targets: [], selected: null };
  /** The finger that is down, or has just been: where it began, and any piece under it. */
  #press = null;

  /** The handlers are `pick(cell)`, `lift(cell)`, `drop(cell)`, `doubt(cells)`, `miss()` and `cancel()`. */
  constructor(board, handlers) {
    [this.#board, this.#handlers] = [board, handlers];
    const { surface } = board;
    surface.append(this.#group);
    surface.setAttribute("role", "group");
    surface.setAttribute("aria-label", "Board. Arrow keys move, N finds the next playable cell, Enter picks.");
    surface.addEventListener("click", (event) => this.#click(event));
    surface.addEventListener("keydown", (event) => this.#key(event));
    surface.addEventListener("pointerdown", (event) => this.#begin(event));
    surface.addEventListener("pointermove", (event) => this.#carry(event));
    surface.addEventListener("pointerup", (event) => this.#release(event));
    surface.addEventListener("pointercancel", () => this.#putBack());
  }

  /** Label the cells for the board's scene, and say which can be picked. */
  update(offer) {
    this.#offer = offer;
    if (this.#layout !== this.#board.layout) this.#build();
    const [sources, targets] = [new Set(offer.sources), new Set(offer.targets)];
    const held = offer.route?.length > 1 ? "hopped to here" : "selected";
    for (const { name, label } of this.#board.scene.cells) {
      const state =
        name === offer.selected || offer.ringed?.includes(name) ? held : targets.has(name) ? "playable" : sources.has(name) ? "can move" : "";
      const element = this.#buttons.get(name);
      element.setAttribute("aria-label", state ? `${label}, ${state}` : label);
      element.classList.toggle("offered", Boolean(state));
    }
    this.#board.surface.classList.toggle("draggable", sources.size > 0 || Boolean(offer.selected));
  }

  clear() {
    this.#layout = null;
    put(this.#group);
  }

  button = (cell) => this.#buttons.get(cell);

  /** Make a cell the one that Tab reaches. */
  rest(cell) {
    this.#buttons.get(this.#cursor)?.setAttribute("tabindex", -1);
    this.#cursor = cell;
    this.#buttons.get(cell).setAttribute("tabindex", 0);
  }

  /** Gives whether there is a cell to focus. */
  focus(cell = this.#cursor) {
    if (!this.#buttons.has(cell)) return false;
    this.rest(cell);
    this.#buttons.get(cell).focus({ preventScroll: true });
    return true;
  }

  /** The cells that a pointer's event may mean. */
  under = (event) => this.#aim(this.#pointAt(event));

  #build() {
    const hadFocus = this.#group.contains(document.activeElement);
    const { places } = (this.#layout = this.#board.layout);
    const inReadingOrder = [...places].sort(([, a], [, b]) => Math.round((4 * (a.y - b.y)) / CELL) || a.x - b.x);
    const rings = inReadingOrder.map(([, place]) => ring(place, 0.49 * CELL, "cell"));
    this.#buttons = new Map(inReadingOrder.map(([name], index) => [name, rings[index].firstChild ?? rings[index]]));
    for (const [name, element] of this.#buttons) {
      element.setAttribute("role", "button");
      element.setAttribute("tabindex", -1);
      element.dataset.cell = name;
    }
    put(this.#group, rings);
    this.#board.surface.setAttribute("aria-hidden", !places.size);
    if (!places.size) return;
    this.rest(places.has(this.#cursor) ? this.#cursor : inReadingOrder[places.size >> 1][0]);
    if (hadFocus) this.focus();
  }

  #pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.#board.surface.getScreenCTM().inverse());
  }

  /** The length on the board of a pixel under the finger. */
  get #pixel() {
    return 1 / (this.#board.surface.getScreenCTM().a * (visualViewport?.scale ?? 1));
  }

  #aim(point) {
    return this.#layout ? aim(point, this.#layout, this.#offer, this.#pixel) : [];
  }

  #click(event) {
    const press = event.timeStamp - this.#press?.releasedAt < CLICK_FOLLOWS ? this.#press : null;
    this.#press = null;
    if (press?.isDrag) return;
    // A browser moves a tap's click to the button that it guesses, so the press is what counts.
    // A screen reader's click has no press.
    const named = (!press || !event.detail) && event.target.dataset.cell;
    const cells = named ? [named] : this.#aim(press?.start ?? this.#pointAt(event));
    if (cells.length !== 1) return cells.length ? this.#handlers.doubt(cells) : this.#handlers.miss();
    this.rest(cells[0]);
    this.#handlers.pick(cells[0]);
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

  #begin(event) {
    if (!event.isPrimary || event.button) return this.#putBack();
    const start = this.#pointAt(event);
    const [cell, rival] = this.#aim(start);
    const canDrag = !rival && (this.#offer.sources.includes(cell) || cell === this.#offer.selected);
    this.#press = { start, piece: canDrag ? cell : null };
  }

  #carry(event) {
    const press = this.#press;
    if (!press?.piece || press.releasedAt || !event.isPrimary) return;
    if (!event.buttons) return this.#putBack();
    const point = this.#pointAt(event);
    if (!press.isDrag && distance(point, press.start) > DRAG_BEGINS * this.#pixel) {
      press.isDrag = true;
      this.#board.surface.setPointerCapture(event.pointerId);
      this.#handlers.lift(press.piece);
    }
    if (press.isDrag) this.#board.drag(point);
  }

  async #release(event) {
    const press = this.#press;
    if (!press || press.releasedAt) return;
    press.releasedAt = event.timeStamp;
    if (!press.isDrag) return;
    const point = this.#pointAt(event);
    // A finger that only wobbled has picked the piece, and not moved it.
    const cells = distance(point, press.start) < 0.6 * this.#layout?.gap ? [] : this.#aim(point);
    if (cells.length > 1) this.#handlers.doubt(cells);
    else if (cells.length && cells[0] !== press.piece) {
      const place = this.#layout.places.get(cells[0]);
      this.#board.drag(place.shape ? point : place);
      await this.#handlers.drop(cells[0]);
    }
    if (!this.#press?.isDrag || this.#press.releasedAt) this.#board.drag(null);
  }

  #putBack() {
    if (this.#press?.isDrag) this.#board.drag(null);
    this.#press = null;
  }
}
