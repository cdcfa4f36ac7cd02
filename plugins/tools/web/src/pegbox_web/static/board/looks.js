// Pieces that stand in a line of text. The server draws each once, and the page uses it many times.

import { request } from "../api.js";
import { svg } from "../dom.js";
import { parsed } from "./art.js";

const MOST_COLOURS = 128; // as the server allows
const icons = new Map();
const drawn = document.body.appendChild(svg("svg", { class: "paints", "aria-hidden": "true" }, svg("defs"))).firstChild;

/** What icons need to look like one game's pieces. A board adds the colours that it comes to show. */
export const palette = (colours) => ({ colours });

export const pieceIcon = (look, { colour, back, text }) => chip(look, { colour, back, text });

/** A seat's own colour, or its number if it has none. */
export const seatIcon = (look, { seats }, seat) => chip(look, { colour: seats[seat], seat });

/** Resolves to the paint of a seat's icon, unless that is only a number. */
export async function seatPaint(look, { seats }, seat) {
  const { id, asked } = fetched(look, { colour: seats[seat], seat });
  await asked;
  return document.getElementById(id)?.dataset.paint;
}

const chip = (look, wish) =>
  svg("svg", { class: "chip", viewBox: "0 0 1 1", "aria-hidden": "true" }, svg("use", { href: `#${fetched(look, wish).id}` }));

function fetched(look, wish) {
  const query = Object.entries(wish).filter(([, value]) => value != null);
  query.push(...look.colours.slice(0, MOST_COLOURS).map((colour) => ["colours", colour]));
  const key = JSON.stringify(query);
  if (!icons.has(key)) icons.set(key, { id: `icon${icons.size}` });
  const icon = icons.get(key);
  icon.asked ??= request("icon", { query })
    .then(async (answer) => (drawn.appendChild(parsed(await answer.text())).id = icon.id))
    .catch(() => (icon.asked = null)); // the next use asks again
  return icon;
}
