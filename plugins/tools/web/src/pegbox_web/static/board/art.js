// Turning the server's drawings into elements. Nothing is drawn here: see pegbox.svg.

import { svg } from "../dom.js";

export const CELL = 100; // a piece fits into a square with sides of this length

let prefixes = 0;

/** The server's SVG, in which all words are escaped, as an element. */
export const parsed = (markup) =>
  document.adoptNode(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);

/** Gives a function from markup to a fresh element. All that it makes share ids of their own. */
export function printer() {
  const [prefix, masters] = [`board${prefixes++}-`, new Map()];
  return (markup) => {
    if (!masters.has(markup)) {
      masters.set(markup, parsed(`<g xmlns="http://www.w3.org/2000/svg">${markup.replaceAll("\0", prefix)}</g>`));
    }
    return masters.get(markup).cloneNode(true);
  };
}

export const moveTo = ({ x, y }, scale = 1) => `translate(${x}px, ${y}px) scale(${scale})`;

/** An element that holds art at a `place`, turned clockwise by an angle in radians. */
export function pinned(art, place, angle) {
  const element = Object.assign(svg("g", {}, art), { place });
  element.style.transform = moveTo(place) + (angle ? ` rotate(${angle}rad)` : "");
  return element;
}
