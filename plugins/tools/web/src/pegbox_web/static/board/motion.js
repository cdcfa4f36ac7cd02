// What changed between two scenes, and showing it happen.

import { distance } from "./aim.js";
import { CELL, moveTo } from "./art.js";

const HOP = 260;
const FLIP = 380;
const LEAVE = 460;
const DROP = 200;
const SOWING = 720;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A scene's pieces by their cells. */
function piles({ pieces }) {
  const found = new Map();
  for (const piece of pieces.filter(({ count }) => count !== 0)) found.set(piece.cell, [...(found.get(piece.cell) ?? []), piece]);
  return found;
}

const size = (pieces, cell) => pieces.get(cell)?.reduce((sum, { count = 1 }) => sum + count, 0) ?? 0;
const isAlike = (one, other) => one.colour === other.colour && one.kind === other.kind;

/**
 * Which cell's piece has travelled, and the cells where one arrived, turned over or left. Others that
 * went along, as a rook in castling, are `shifted` as [from, to]. Heaps have `grown` or are `drained`.
 */
export function changes(before, after) {
  const [old, now] = [before, after].map(piles);
  const [source, target] = [after.path[0], after.path.at(-1)];
  const isHeap = (cell) => (now.get(cell) ?? old.get(cell))?.[0].shape === "seed";
  const hasTravelled = after.path.length > 1 && size(now, source) < size(old, source) && now.has(target) && !isHeap(source);
  const found = { traveller: hasTravelled ? target : null, arrived: [], turned: [], left: [], shifted: [], grown: [], drained: [] };
  for (const { name: cell } of after.cells) {
    const [was, is, growth] = [old.get(cell)?.at(-1), now.get(cell)?.at(-1), size(now, cell) - size(old, cell)];
    if (!(was || is) || (hasTravelled && cell === source)) continue;
    if (isHeap(cell)) {
      if (growth) found[growth > 0 ? "grown" : "drained"].push(cell);
    } else if (hasTravelled && cell === target) {
      if (was && growth <= 0) found.left.push(cell);
    } else if (growth) found[growth > 0 ? "arrived" : "left"].push(cell);
    else if (!isAlike(was, is)) found.turned.push(cell);
    else if (after.path.length === 1 && cell === target && was.faded === is.faded) found.turned.push(cell);
  }
  for (const from of hasTravelled || after.cells.some(({ shape }) => shape === "spike") ? found.left : []) {
    const to = found.arrived.find((cell) => isAlike(old.get(from).at(-1), now.get(cell).at(-1)));
    if (!to) continue;
    found.shifted.push([from, to]);
    found.arrived = found.arrived.filter((cell) => cell !== to);
    found.left = found.left.filter((cell) => cell !== from);
  }
  return found;
}

/**
 * Start the animations, and give how many milliseconds they take. `former` and `now` hold each cell's
 * top piece, and `fresh` its new ones. `revive(cell)` puts the former one back in the picture.
 */
export function animate({ traveller, arrived, turned, left, shifted, grown, drained }, { path, layout, former, now, fresh, revive }) {
  const place = (cell) => layout.places.get(cell);
  const started = [];
  const run = (element, frames, timing) => {
    started.push(element.animate(frames, { fill: "backwards", easing: "ease-in-out", ...timing }));
    return started.at(-1);
  };
  const lead = traveller ? HOP * (path.length - 1) : arrived.length ? DROP : 0;
  const travel = (piece, places, delay) => {
    piece.parentNode.append(piece);
    started.push(hop(piece, [...places, piece.place], layout.gap, delay));
  };
  const isOnEdge = (cell) => place(cell).shape === "edge";

  if (traveller && !isOnEdge(traveller)) travel(now.get(traveller), path.slice(0, -1).map((cell) => former.get(cell)?.place ?? place(cell)), 0);
  for (const [from, to] of shifted) if (!isOnEdge(to)) travel(now.get(to), [former.get(from).place], lead);
  // Seeds are sown from the heap that was picked, in the order of the cells.
  const origin = drained.includes(path[0]) ? path[0] : (drained[0] ?? path[0]);
  const order = [...layout.places.keys()];
  const onward = (cell) => (order.indexOf(cell) - order.indexOf(origin) + order.length) % order.length;
  grown.toSorted((one, other) => onward(one) - onward(other)).forEach((cell, turn) => {
    for (const seed of fresh.get(cell) ?? []) travel(seed, [place(origin ?? cell)], (turn * SOWING) / Math.max(grown.length, 6));
  });
  for (const cell of arrived) {
    const raised = { transform: "translateY(-30px) scale(1.45)", opacity: 0 };
    run(now.get(cell).firstChild, [raised, {}], { duration: DROP, easing: "ease-in" });
  }
  for (const cell of turned) {
    const delay = lead + (path.length ? (70 * distance(place(cell), place(path.at(-1)))) / CELL : 0);
    const [flat, onEdge] = [{ transform: "scale(1)" }, { transform: "scale(0, 1.2)" }];
    const old = revive(cell);
    const timing = { duration: FLIP, delay, fill: "both" };
    run(old.firstChild, [flat, onEdge, onEdge], timing).onfinish = () => old.remove();
    run(now.get(cell).firstChild, [onEdge, onEdge, flat], { duration: FLIP, delay });
  }
  for (const cell of left) {
    const [old, from] = [revive(cell), former.get(cell).place];
    const frames = [
      { transform: moveTo(from) },
      { transform: moveTo(from, 1.35), opacity: 1, offset: 0.25 },
      { transform: moveTo({ x: layout.width + CELL, y: from.y - CELL }, 1.1), opacity: 0 },
    ];
    run(old, frames, { duration: LEAVE, delay: lead, fill: "both" }).onfinish = () => old.remove();
  }
  return Math.max(0, ...started.map(({ effect }) => effect.getComputedTiming().endTime));
}

/** Start a piece on its way along some places. */
export function hop(piece, places, gap, delay = 0) {
  const frames = places.flatMap((to, index) => {
    const landed = { transform: moveTo(to), easing: "ease-in" };
    if (!index) return [landed];
    const from = places[index - 1];
    const lift = distance(from, to) > 1.5 * gap ? 0.3 : 0.04;
    const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - lift * CELL };
    return [{ transform: moveTo(top, 1 + lift), easing: "ease-out" }, landed];
  });
  return piece.animate(frames, { duration: HOP * (places.length - 1), delay, fill: "backwards" });
}
