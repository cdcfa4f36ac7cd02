// What changed between two scenes, and showing it happen.

import { distance } from "./aim.js";
import { CELL, moveTo } from "./art.js";

const HOP = 260;
const FLIP = 380;
const LEAVE = 460;
const DROP = 200;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A scene's pieces by their cells. */
function piles({ pieces }) {
  const found = new Map();
  for (const piece of pieces) found.set(piece.cell, [...(found.get(piece.cell) ?? []), piece]);
  return found;
}

/** Which cell's piece has travelled, and the cells where one arrived, turned over or left. */
export function changes(before, after) {
  const [old, now] = [before, after].map(piles);
  const [source, target] = [after.path[0], after.path.at(-1)];
  const size = (pieces, cell) => pieces.get(cell)?.length ?? 0;
  const hasTravelled = after.path.length > 1 && size(now, source) < size(old, source) && now.has(target);
  const found = { traveller: hasTravelled ? target : null, arrived: [], turned: [], left: [] };
  for (const cell of new Set([...old.keys(), ...now.keys()])) {
    const [was, is] = [old.get(cell)?.at(-1), now.get(cell)?.at(-1)];
    if (hasTravelled && cell === source) continue;
    if (hasTravelled && cell === target) {
      if (was && size(now, cell) <= size(old, cell)) found.left.push(cell);
    } else if (size(now, cell) < size(old, cell)) found.left.push(cell);
    else if (size(now, cell) > size(old, cell)) found.arrived.push(cell);
    else if (was.colour !== is.colour) found.turned.push(cell);
    else if (after.path.length === 1 && cell === target && was.faded === is.faded) found.turned.push(cell);
  }
  return found;
}

/**
 * Start the animations, and give how many milliseconds they take.
 * `now` holds each cell's top piece. `revive(cell)` puts its former one back in the picture.
 */
export function animate({ traveller, arrived, turned, left }, { path, layout, now, revive }) {
  const place = (cell) => layout.places.get(cell);
  const started = [];
  const run = (element, frames, timing) => {
    started.push(element.animate(frames, { fill: "backwards", easing: "ease-in-out", ...timing }));
    return started.at(-1);
  };
  const lead = traveller ? HOP * (path.length - 1) : arrived.length ? DROP : 0;

  if (traveller) {
    const piece = now.get(traveller);
    piece.parentNode.append(piece);
    started.push(hop(piece, path.map(place), layout.gap));
  }
  for (const cell of arrived) {
    const raised = { transform: "translateY(-30px) scale(1.45)", opacity: 0 };
    run(now.get(cell).firstChild, [raised, {}], { duration: DROP, easing: "ease-in" });
  }
  for (const cell of turned) {
    const delay = lead + (path.length ? (70 * distance(place(cell), place(path.at(-1)))) / CELL : 0);
    const [flat, onEdge] = [{ transform: "scale(1)" }, { transform: "scale(0, 1.2)" }];
    const former = revive(cell);
    const timing = { duration: FLIP, delay, fill: "both" };
    run(former.firstChild, [flat, onEdge, onEdge], timing).onfinish = () => former.remove();
    run(now.get(cell).firstChild, [onEdge, onEdge, flat], { duration: FLIP, delay });
  }
  for (const cell of left) {
    const [former, from] = [revive(cell), place(cell)];
    const frames = [
      { transform: moveTo(from) },
      { transform: moveTo(from, 1.35), opacity: 1, offset: 0.25 },
      { transform: moveTo({ x: layout.width + CELL, y: from.y - CELL }, 1.1), opacity: 0 },
    ];
    run(former, frames, { duration: LEAVE, delay: lead, fill: "both" }).onfinish = () => former.remove();
  }
  return Math.max(0, ...started.map(({ effect }) => effect.getComputedTiming().endTime));
}

/** Start a piece on its way along some places. */
export function hop(piece, places, gap) {
  const frames = places.flatMap((to, index) => {
    const landed = { transform: moveTo(to), easing: "ease-in" };
    if (!index) return [landed];
    const from = places[index - 1];
    const lift = distance(from, to) > 1.5 * gap ? 0.3 : 0.04;
    const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - lift * CELL };
    return [{ transform: moveTo(top, 1 + lift), easing: "ease-out" }, landed];
  });
  return piece.animate(frames, { duration: HOP * (places.length - 1), fill: "backwards" });
}
