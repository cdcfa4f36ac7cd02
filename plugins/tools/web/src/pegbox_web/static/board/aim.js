// Which cells a finger or an arrow key means.

const REACH = 22; // pixels by which a finger may miss
const DOUBT = 6; // pixels by which one cell must be nearer than the next
const SQUARELY = 0.3; // of the gap between cells: a tap so near to a cell's middle means that cell
const OWN_GROUND = 0.8;
const YIELDED = 0.12; // of the gap: by so much an edge yields to a square that is in play

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** How far a point is from a cell's middle, or from the middle line of a long one. An edge is aimed at by its middle. */
function farFrom({ x, y, shape, dx = 0, dy = 0 }, point) {
  const along = shape === "edge" || !(dx || dy) ? 0 : ((point.x - x) * dx + (point.y - y) * dy) / (dx * dx + dy * dy);
  const part = Math.max(-1, Math.min(along, 1));
  return distance({ x: x + part * dx, y: y + part * dy }, point);
}

/**
 * The cell that a tap at `point` means, in a list that is longer if it fell between offered cells
 * and empty if it missed the board's. `pixel` is the length on the board of one on the screen.
 */
export function aim(point, { places, gap }, { sources, targets, selected }, pixel) {
  const offered = new Set([...sources, ...targets, selected]);
  // Where only edges can be played, they share out the squares between them.
  const isEdge = (cell) => places.get(cell)?.shape === "edge";
  const onlyEdges = targets.length > 0 && [...offered].every((cell) => cell === null || isEdge(cell));
  const all = [...places]
    .filter(([cell]) => !onlyEdges || isEdge(cell))
    .map(([cell, place]) => ({ cell, far: farFrom(place, point) + (isEdge(cell) && !onlyEdges ? YIELDED * gap : 0) }))
    .sort((a, b) => a.far - b.far);
  const [nearest] = all;
  if (!nearest || nearest.far < SQUARELY * gap) return nearest ? [nearest.cell] : [];

  const doubt = Math.min(DOUBT * pixel, gap / 4);
  const reach = Math.max(REACH * pixel, Math.min(nearest.far + doubt, OWN_GROUND * gap));
  const near = all.filter(({ cell, far }) => far <= reach && offered.has(cell));
  if (!near.length) return nearest.far < OWN_GROUND * gap ? [nearest.cell] : [];

  const tied = near.filter(({ far }) => far < near[0].far + doubt).map(({ cell }) => cell);
  // With a piece in hand the finger is after a target, and not after the piece beside it.
  const wanted = selected ? tied.filter((cell) => targets.includes(cell)) : [];
  return wanted.length ? wanted : tied;
}

/** The cell that an arrow key leads to from `from`, if there is one that way. */
export function neighbour(places, from, [dx, dy]) {
  const start = places.get(from);
  let [best, lowest] = [null, Infinity];
  for (const [name, { x, y }] of places) {
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const aside = Math.abs((x - start.x) * dy - (y - start.y) * dx);
    const cost = along + 2.5 * aside;
    if (along > 10 && cost < lowest - 1) [best, lowest] = [name, cost];
  }
  return best;
}
