// Draws scenes. It knows no rules: it is told which cells to offer.

import { html, put, svg } from "../dom.js";
import { layOut } from "./layout.js";
import { pieceArt } from "./looks.js";
import { animate, changes, moveTo, piles, prefersStillness } from "./motion.js";
import { dot, woodwork } from "./woodwork.js";

const MANY = 24; // targets, beyond which each is marked only faintly

export class Board {
  scene = null;
  layout = null;
  /** The top piece's element on each cell. */
  pieces = new Map();
  #shape = null;
  #look;
  // The wood has a picture of its own, so that moving pieces never repaint it.
  #wood = svg("svg", { class: "wood", "aria-hidden": "true" });
  #below = svg("g");
  #rings = svg("g");
  #halos = svg("g");
  #men = svg("g");
  #above = svg("g");
  #offers = svg("g");
  surface = svg(
    "svg",
    { class: "surface" },
    svg("g", { "aria-hidden": "true" }, this.#below, this.#rings, this.#halos, this.#men, this.#above, this.#offers),
  );
  element = html("div", { class: "board" }, this.#wood, this.surface);

  constructor(look) {
    this.#look = look;
  }

  /** Draw a scene. Gives how many milliseconds it takes, if it `follows` the last by one step. */
  show(scene, { rotation = scene.rotation, follows = false, dropped = false } = {}) {
    const before = this.scene;
    const wasRebuilt = this.#build(scene, rotation);
    this.scene = scene;
    this.#drawPieces(scene);
    this.#drawMarks(scene);
    if (!follows || wasRebuilt || prefersStillness()) return 0;

    const former = piles(before);
    const revive = (cell) => this.#men.appendChild(this.#piece(former.get(cell).at(-1)));
    const found = changes(before, scene);
    if (dropped) found.traveller = null; // a hand has carried it there already
    const duration = animate(found, { path: scene.path, layout: this.layout, now: this.pieces, revive });
    this.#rings.animate([{ opacity: 0 }, { opacity: 0, offset: 0.8 }, {}], duration);
    return duration;
  }

  /** Mark the cells that can be picked now, the one that has been, and those of a hint. */
  offer({ sources = [], targets = [], selected = null, hinted = [] }) {
    const isCrowded = targets.length > Math.max(MANY, this.layout.places.size / 3) && !selected;
    const taken = targets.filter((cell) => this.pieces.has(cell));
    const free = targets.filter((cell) => !this.pieces.has(cell));
    const haloed = selected ? [] : [...sources, ...taken];
    const halo = taken.length === this.pieces.size ? "source faint" : "source";
    put(this.#halos, haloed.map((cell) => this.#ring(cell, 0.49, halo)));
    put(
      this.#offers,
      free.map((cell) => (isCrowded ? this.#ring(cell, 0.065, "target faint") : this.#ring(cell, 0.17, "target"))),
      selected && taken.map((cell) => this.#ring(cell, 0.47, "target taken")),
      selected && this.#ring(selected, 0.5, "selected"),
      hinted.map((cell) => this.#ring(cell, 0.5, "hinted")),
    );
    for (const [cell, piece] of this.pieces) piece.classList.toggle("lifted", cell === selected);
  }

  shake(cell) {
    const ring = this.#offers.appendChild(this.#ring(cell, 0.47, "wrong"));
    setTimeout(() => ring.remove(), 700);
  }

  clear() {
    this.scene = this.#shape = null;
    for (const layer of [this.#below, this.#rings, this.#halos, this.#men, this.#above, this.#offers]) put(layer);
  }

  #build(scene, rotation) {
    const spots = scene.cells.map(({ name, x, y }) => [name, x, y]);
    const shape = JSON.stringify([scene.style, rotation, spots, scene.lines, scene.zones]);
    if (shape === this.#shape) return false;
    this.#shape = shape;
    this.layout = layOut(scene, rotation);
    const { x, y, width, height } = this.layout.box(this.layout.frame);
    for (const picture of [this.#wood, this.surface]) {
      picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    }
    this.element.style.setProperty("--shape", width / height);
    this.element.classList.toggle("round", this.layout.isRound);
    put(this.#wood, woodwork(scene, this.layout, this.#look));
    return true;
  }

  #piece(piece, index = 0, count = 1) {
    const element = svg("g", { class: "piece" }, pieceArt(this.#look, piece));
    const { x, y } = this.layout.places.get(piece.cell);
    // Pieces that share a cell shrink, and stand side by side.
    const columns = Math.ceil(Math.sqrt(count));
    const rows = Math.ceil(count / columns);
    const across = ((index % columns) - (columns - 1) / 2) / columns;
    const down = (Math.floor(index / columns) - (rows - 1) / 2) / columns;
    const scale = count > 1 ? 1.08 / columns : 1;
    element.style.transform = moveTo({ x: x + 0.9 * across, y: y + 0.9 * down }, scale);
    return element;
  }

  #drawPieces(scene) {
    this.pieces = new Map();
    put(this.#men);
    for (const [cell, pile] of piles(scene)) {
      this.#men.append(...pile.map((piece, index) => this.#piece(piece, index, pile.length)));
      this.pieces.set(cell, this.#men.lastChild);
    }
  }

  #drawMarks({ marks, path }) {
    const place = (cell) => this.layout.places.get(cell);
    const of = (wanted) => marks.filter(({ kind }) => kind === wanted);
    const territory = ({ cell, colour }) => {
      const { x, y } = place(cell);
      const fill = this.#look(colour ?? "plain").paint;
      return svg("rect", { x: x - 0.15, y: y - 0.15, width: 0.3, height: 0.3, rx: 0.05, fill, class: "territory" });
    };
    const points = path.map((cell) => `${place(cell).x},${place(cell).y}`).join(" ");
    put(
      this.#below,
      of("dot").map(({ cell }) => dot(place(cell))),
      path.length > 1 && [
        svg("polyline", { points, class: "trail" }),
        path.slice(0, -1).map((cell) => this.#ring(cell, 0.13, "footprint")),
      ],
      of("highlight").map(({ cell }) => this.#ring(cell, 0.5, "glow")),
    );
    put(
      this.#rings,
      of("highlight").map(({ cell }) => this.#ring(cell, 0.46, "highlight")),
      of("last").map(({ cell }) => this.#ring(cell, 0.46, "last")),
    );
    put(this.#above, of("territory").map(territory));
  }

  #ring(cell, r, kind) {
    const { x, y } = this.layout.places.get(cell);
    return svg("circle", { cx: x, cy: y, r, class: kind });
  }
}

/** A scene that is only to be looked at. */
export function picture(scene, look, description) {
  const board = new Board(look);
  board.show(scene);
  board.element.setAttribute("role", "img");
  board.element.setAttribute(description ? "aria-label" : "aria-hidden", description ?? "true");
  return board.element;
}
