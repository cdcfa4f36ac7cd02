// Shows the server's drawings, and moves their pieces. It knows no rules: it is told what to offer.

import { html, put, svg } from "../dom.js";
import { moveTo, pinned, printer } from "./art.js";
import { animate, changes, hop, prefersStillness } from "./motion.js";
import { offerSigns, ring } from "./offers.js";

const FLASH = 900;

export class Board {
  scene = null;
  /** The `places` of the cells, the `gap` between the closest, and the `width` and `height`. */
  layout = null;
  #look;
  #print = printer();
  #shape = null;
  /** Each piece's element by its cell and art, and the top one on each cell. */
  #drawn = new Map();
  #tops = new Map();
  /** The picked piece's cell, and those that it has hopped to in a move that is not yet made. */
  #route = [];
  #dragged = null;
  // The wood has a picture of its own, so that moving pieces never repaint it.
  #wood = svg("svg", { class: "wood", "aria-hidden": "true" });
  #layers = Object.fromEntries(["halos", "below", "pieces", "above", "offers", "flashes"].map((name) => [name, svg("g")]));
  surface = svg("svg", { class: "surface" }, svg("g", { "aria-hidden": "true" }, Object.values(this.#layers)));
  element = html("div", { class: "board" }, this.#wood, this.surface);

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
    this.#showPieces(drawing);
    for (const name of ["below", "above"]) {
      put(this.#layers[name], drawing[name].map(([art, ...cells]) => this.#pin(drawing.art[art], ...cells)));
    }
    if (!follows || wasRebuilt || prefersStillness()) return 0;

    const found = changes(before, scene);
    const path = wayLeft(scene.path, route);
    if (dropped || (path.length < 2 && route.length > 1)) found.traveller = null; // a hand has brought it there
    const revive = (cell) => this.#layers.pieces.appendChild(former.get(cell).cloneNode(true));
    const duration = animate(found, { path, layout: this.layout, now: this.#tops, revive });
    for (const sign of this.surface.querySelectorAll(".last, .highlight, .trail")) {
      sign.animate([{ opacity: 0 }, { opacity: 0, offset: 0.8 }, {}], duration);
    }
    return duration;
  }

  /** Mark the cells that can be picked now and those of a hint, and bring the picked piece along its `route`. */
  offer({ sources = [], targets = [], selected = null, route = selected ? [selected] : [], hinted = [] }) {
    const board = { places: this.layout.places, pieces: this.#tops, scene: this.scene };
    const { below, above } = offerSigns({ sources, targets, selected, route, hinted }, board);
    put(this.#layers.halos, below);
    put(this.#layers.offers, above);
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
    this.scene = this.#shape = null;
    this.#print = printer(); // the old one remembers the pieces
    [this.#drawn, this.#tops, this.#route] = [new Map(), new Map(), []];
    for (const layer of Object.values(this.#layers)) put(layer);
  }

  #build({ key, board: { markup, width, height, rotation, places, gap } }) {
    if (this.#shape === `${key} ${rotation}`) return false;
    this.clear();
    this.#shape = `${key} ${rotation}`;
    this.layout = { places: new Map(Object.entries(places).map(([cell, [x, y]]) => [cell, { x, y }])), gap, width, height };
    for (const picture of [this.#wood, this.surface]) picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.element.style.setProperty("--shape", width / height);
    put(this.#wood, this.#print(markup));
    return true;
  }

  #pin(markup, cell, towards) {
    return pinned(this.#print(markup), this.layout.places.get(cell), this.layout.places.get(towards));
  }

  /** Pieces that have not changed keep their elements, so that a move repaints little. */
  #showPieces({ art, pieces }) {
    const old = this.#drawn;
    [this.#drawn, this.#tops] = [new Map(), new Map()];
    for (const [index, cell] of pieces) {
      const key = `${cell} ${art[index]}`;
      const piece = old.get(key) ?? this.#layers.pieces.appendChild(this.#pin(art[index], cell));
      piece.classList.add("piece");
      old.delete(key);
      this.#drawn.set(key, piece);
      this.#tops.set(cell, piece);
    }
    for (const gone of old.values()) gone.remove();
  }

  #carry(route) {
    const place = (cell) => this.layout.places.get(cell);
    const [before, held, piece] = [this.#route, this.#tops.get(this.#route[0]), this.#tops.get(route[0])];
    this.#route = route;
    if (held && held !== piece) {
      held.classList.remove("lifted");
      held.style.transform = moveTo(place(before[0]));
    }
    if (!piece) return;
    if (piece.nextSibling) this.#layers.pieces.append(piece);
    piece.classList.add("lifted");
    piece.style.transform = moveTo(this.#dragged ?? place(route.at(-1)));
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
