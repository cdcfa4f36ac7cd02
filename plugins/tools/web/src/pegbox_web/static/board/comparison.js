// Two moves side by side on a board: the one that was played, and a better one.

import { svg } from "../dom.js";
import { ICONS } from "../icons.js";
import { ring } from "./offers.js";

const RING = 50;
const BADGE = 27;

/** Each move has the `cells` that it visits, and whether a piece `travels` along them. */
export function comparisonSigns({ played, better }, places) {
  return [signs(played, "played", "close", -1, places), signs(better, "better", "star", 1, places)];
}

/** Its picture tells the moves apart for every eye, and sits to one `side` as they may share a cell. */
function signs({ cells, travels }, kind, picture, side, places) {
  const spots = cells.map((cell) => places.get(cell));
  if (!spots.length) return null;
  const ends = travels ? [spots.at(-1)] : spots;
  const lines = (name) => [travels && spots.length > 1 && trail(spots, name), ends.map((spot) => ring(spot, RING, name))];
  const { x, y } = ends.at(-1);
  const badge = svg(
    "g",
    { class: "badge", transform: `translate(${x + side * 0.8 * RING} ${y - 0.8 * RING})` },
    svg("circle", { r: BADGE }),
    svg("path", { d: ICONS[picture], transform: "scale(1.6) translate(-12 -12)" }),
  );
  return svg("g", { class: `compared ${kind}` }, lines("rim"), lines("stroke"), badge);
}

/** A line from a dot on the piece, which stops at the ring round its target. */
function trail(spots, name) {
  const [from, to] = spots.slice(-2);
  const short = Math.min(RING / (Math.hypot(to.x - from.x, to.y - from.y) || 1), 1);
  const end = { x: to.x - short * (to.x - from.x), y: to.y - short * (to.y - from.y) };
  const points = [...spots.slice(0, -1), end].map(({ x, y }) => `${x},${y}`).join(" ");
  return [svg("polyline", { class: name, points }), svg("circle", { class: name, cx: spots[0].x, cy: spots[0].y, r: 6 })];
}
