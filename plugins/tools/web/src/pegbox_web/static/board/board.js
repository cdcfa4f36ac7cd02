// Shows the server's drawings, and moves their pieces. It knows no rules: it is told what to offer.

import { html, put, svg } from "../dom.js";
import { moveTo, pinned, printer } from "./art.js";
import { comparisonSigns } from "./comparison.js";
import { animate, changes, hop, prefersStillness } from "./motion.js";
import { offerSigns, ring } from "./offers.js";
import { Trays } from "./trays.js";

const FLASH = 900;

export class Board {
  scene = null;
  /** The `places` of the cells with any `shape`, the `gap` between the closest, the `turn` and the `width`. */
  layout = null;
  /** The part of the drawing that is shown. It only grows, so that a tray that comes and goes moves nothing. */
  frame = null;
  trays = new Trays();
  #look;
  #print = printer();
  #shape = null;
  /** Each piece's element by its place and art, and the top one on each cell. */
  #drawn = new Map();
  #tops = new Map();
  /** The picked piece's cell, and those that it has hopped to in a move that is not yet made. */
  #route = [];
  #dragged = null;
  // The wood has a picture of its own, so that moving pieces never repaint it.
  #wood = svg("svg", { class: "wood", "aria-hidden": "true" });
  #layers = Object.fromEntries(["halos", "below", "pieces", "above", "offers", "flashes"].map((name) => [name, svg("g")]));
  surface = svg("svg", { class: "surface" }, svg("g", { "aria-hidden": "true" }, Object.values(this.#layers)));
  element = html("div", { class: "board" }, this.#wood, this.surface, this.trays.element);

  constructor(look) {
    this.#look = look;
  }

  /** Show a scene's drawing. Gives how many milliseconds it takes, if it `follows` the last by one step. */
  show({ scene, drawing }, { follows = false, dropped = false } = {}) {
    const [before, former, route] = [this.scene, this.#tops, this.#route];
    this.#dragged = null;
    this.#carry([]);
    const wasRebuilt = this.#build(drawing);
    this.scene = scene;
    if (drawing.colours.length) this.#look.colours = drawing.colours;
    this.#fit(drawing.frame);
    const fresh = this.#showPieces(drawing);
    for (const name of ["below", "above"]) {
      put(this.#layers[name], drawing[name].map((pin) => this.#pin(drawing.art, pin)));
    }
    const moves = follows && !wasRebuilt && !prefersStillness();
    const gliding = this.trays.show(scene, drawing, this.#print, moves);
    if (!moves) return 0;

    const found = changes(before, scene);
    const path = wayLeft(scene.path, route);
    if (dropped || (path.length < 2 && route.length > 1)) found.traveller = null; // a hand has brought it there
    const revive = (cell) => this.#layers.pieces.appendChild(former.get(cell).cloneNode(true));
    const duration = animate(found, { path, layout: this.layout, former, now: this.#tops, fresh, revive });
    for (const sign of this.surface.querySelectorAll(".last, .highlight, .trail")) {
      sign.animate([{ opacity: 0 }, { opacity: 0, offset: 0.8 }, {}], duration);
    }
    return Math.max(duration, gliding);
  }

  /** Mark the cells that can be picked now and those of a hint or of two `compared` moves, and bring the picked piece along its `route`. */
  offer({ sources = [], targets = [], selected = null, route = selected ? [selected] : [], hinted = [], ringed = [], compared = null }) {
    const board = { places: this.layout.places, pieces: this.#tops, scene: this.scene };
    const { below, above } = offerSigns({ sources, targets, selected, route, hinted, ringed }, board);
    put(this.#layers.halos, below);
    put(this.#layers.offers, above, compared && comparisonSigns(compared, board.places));
    this.#carry(route);
    this.element.classList.toggle("picking", Boolean(selected));
  }

  /** Hold the picked piece at a point, or with null let it go back to its cell. */
  drag(point) {
    this.#dragged = point;
    this.#carry(this.#route);
  }

  /** Ring cells for a moment, as "wrong" or as "doubtful". */
  flash(cells, kind) {
    const rings = cells.map((cell) => ring(this.layout.places.get(cell), 47, kind));
    put(this.#layers.flashes, rings);
    setTimeout(() => rings.forEach((each) => each.remove()), FLASH);
  }

  clear() {
    this.scene = this.#shape = this.frame = null;
    this.trays.clear();
    this.#print = printer(); // the old one remembers the pieces
    [this.#drawn, this.#tops, this.#route] = [new Map(), new Map(), []];
    for (const layer of Object.values(this.#layers)) put(layer);
  }

  #build({ key, board: { markup, width, rotation, places, forms, gap } }) {
    if (this.#shape === `${key} ${rotation}`) return false;
    this.clear();
    this.#shape = `${key} ${rotation}`;
    const cells = new Map(Object.entries(places).map(([cell, [x, y]]) => [cell, { x, y }]));
    for (const [cell, [shape, dx, dy]] of Object.entries(forms)) Object.assign(cells.get(cell), { shape, dx, dy });
    this.layout = { places: cells, gap, width, turn: (rotation * Math.PI) / 180 };
    put(this.#wood, this.#print(markup));
    return true;
  }

  #fit([x, y, width, height]) {
    const old = this.frame ?? { x, y, width, height };
    const [left, top] = [Math.min(x, old.x), Math.min(y, old.y)];
    [width, height] = [Math.max(x + width, old.x + old.width) - left, Math.max(y + height, old.y + old.height) - top];
    if (this.frame && width - old.width < 0.5 && height - old.height < 0.5) return;
    this.frame = { x: left, y: top, width, height };
    for (const picture of [this.#wood, this.surface, this.trays.element]) picture.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.element.style.setProperty("--shape", width / height);
  }

  #pin(art, [index, cell, towards, dx = 0, dy = 0]) {
    const { places, turn } = this.layout;
    const [{ x, y }, other, cos, sin] = [places.get(cell), places.get(towards), Math.cos(turn), Math.sin(turn)];
    const angle = other ? Math.atan2(other.y - y, other.x - x) : towards === null ? 0 : (towards * Math.PI) / 180 + turn;
    return pinned(this.#print(art[index]), { x: x + dx * cos - dy * sin, y: y + dx * sin + dy * cos }, angle);
  }

  /** Pieces that have not changed keep their elements, so that a move repaints little. Gives the new ones by cell. */
  #showPieces({ art, pieces }) {
    const [old, fresh] = [this.#drawn, new Map()];
    [this.#drawn, this.#tops] = [new Map(), new Map()];
    for (const pin of pieces) {
      const [index, cell] = pin;
      let key = `${pin.slice(1)} ${art[index]}`;
      while (this.#drawn.has(key)) key += "+";
      const piece = old.get(key) ?? this.#pin(art, pin);
      if (!old.has(key)) fresh.set(cell, [...(fresh.get(cell) ?? []), piece]);
      if (fresh.has(cell)) this.#layers.pieces.append(piece); // over those that lie under it
      piece.classList.add("piece");
      old.delete(key);
      this.#drawn.set(key, piece);
      this.#tops.set(cell, piece);
    }
    for (const gone of old.values()) gone.remove();
    return fresh;
  }

  #carry(route) {
    const place = (cell) => this.layout.places.get(cell);
    const [before, held, piece] = [this.#route, this.#tops.get(this.#route[0]), this.#tops.get(route[0])];
    this.#route = route;
    if (held !== piece && held?.classList.contains("lifted")) {
      held.classList.remove("lifted");
      held.style.transform = moveTo(held.place);
    }
    if (!piece || place(route[0]).shape === "edge") return;
    if (piece.nextSibling) this.#layers.pieces.append(piece);
    piece.classList.add("lifted");
    piece.style.transform = moveTo(this.#dragged ?? (route.length > 1 ? place(route.at(-1)) : piece.place));
    const hasHopped = held === piece && route.length === before.length + 1;
    if (hasHopped && !this.#dragged && !prefersStillness()) hop(piece, route.slice(-2).map(place), this.layout.gap);
  }
}

/** The part of a move's path that its piece has not hopped already. */
function wayLeft(path, route) {
  if (route.length < 2 || route[0] !== path[0]) return path;
  const reached = path.indexOf(route.at(-1));
  return reached < 0 ? [route.at(-1), path.at(-1)] : path.slice(reached);
}

/** A `scene` with its `drawing`, only to be looked at. */
export function picture(shown, look, description) {
  const board = new Board(look);
  board.show(shown);
  board.element.setAttribute("role", "img");
  board.element.setAttribute(description ? "aria-label" : "aria-hidden", description ?? "true");
  return board.element;
}
