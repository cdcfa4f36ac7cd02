// Shows the trays of cards, dice and pieces that lie off the board, and moves what changes tray.

import { put, svg } from "../dom.js";
import { moveTo } from "./art.js";

const GLIDE = 320;
const TUMBLE = 450;
const SIZES = { card: [96, 134, 9], die: [82, 82, 17], tile: [90, 90, 7] };
const ROUND = [88, 88, 44];

export class Trays {
  /** Each piece as {element, piece, tray, place, scale, key}. Its `key` lasts from view to view. */
  things = [];
  /** Each tray's element and spoken words. */
  groups = [];
  element = svg("svg", { class: "trays" });

  /** Gives how many milliseconds the pieces take to settle, if they are to move. */
  show(scene, { trays, art }, print, moves) {
    const before = new Map(this.things.map((thing) => [thing.key, thing]));
    const seen = new Map();
    const laid = ([index, x, y, scale], ...more) => {
      const element = svg("g", {}, svg("g", {}, print(art[index]), more));
      element.style.transform = moveTo({ x, y }, scale);
      return { element, place: { x, y }, scale };
    };
    this.things = [];
    this.groups = trays.map(({ words, fittings, pieces }, number) => {
      const tray = scene.trays[number];
      const things = tray.pieces.map((piece, index) => {
        const name = `${piece.cell} ${piece.colour} ${piece.kind} ${piece.text}`;
        seen.set(name, (seen.get(name) ?? 0) + 1);
        return { ...laid(pieces[index], outline(piece)), piece, tray, key: `${name} ${seen.get(name)}` };
      });
      for (const { element } of things) element.classList.add("thing");
      this.things.push(...things);
      const fixed = svg("g", { "aria-hidden": "true" }, fittings.map((item) => laid(item).element));
      return { words, element: svg("g", {}, fixed, things.map(({ element }) => element)) };
    });
    put(this.element, this.groups.map(({ element }) => element));
    return moves ? Math.max(0, ...this.things.map((thing) => arrive(thing, before.get(thing.key) ?? dealer(thing, scene, trays)))) : 0;
  }

  clear() {
    [this.things, this.groups] = [[], []];
    put(this.element);
  }
}

/** The edge of a piece, on which style sheets show that it can be picked. */
function outline({ shape }) {
  const [width, height, rx] = SIZES[shape] ?? ROUND;
  return svg("rect", { class: "edge", x: -width / 2, y: -height / 2, width, height, rx });
}

/** Where a card that has just been shown comes from: the hidden cards of its seat. */
function dealer({ tray, piece }, scene, trays) {
  const source = scene.trays.findIndex((other) => other !== tray && other.seat === tray.seat && other.hidden);
  const [, x, y, scale] = trays[source]?.fittings.at(-1) ?? [];
  return piece.shape === "card" && scale ? { place: { x, y }, scale: scale / 2 } : null;
}

function arrive({ element, piece, place, scale }, from) {
  if (from && from.place.x === place.x && from.place.y === place.y) return 0;
  if (from) {
    element.animate([{ transform: moveTo(from.place, from.scale) }, { transform: moveTo(place, scale) }], { duration: GLIDE, easing: "ease-out" });
    return GLIDE;
  }
  const isDie = piece.shape === "die";
  const start = { opacity: 0, transform: isDie ? "translate(-70px, 30px) rotate(-300deg)" : "scale(1.3)" };
  element.firstChild.animate([start, {}], { duration: isDie ? TUMBLE : GLIDE, easing: "ease-out" });
  return isDie ? TUMBLE : GLIDE;
}
