// Where things go. Lengths are in cells: a piece fits into a square with sides of 1.

const LEAST_SPAN = 8; // of a board without coordinates, so that its lines and names stay in sight
const WIDEST_GAP = 1.9;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function layOut(scene, rotation) {
  const nearest = nearestGap(scene.cells);
  const isMap = !scene.labels.length && scene.style !== "squares";
  const extent = Math.max(...["x", "y"].map((axis) => width(scene.cells.map((cell) => cell[axis])))) / nearest;
  const gap = isMap ? Math.min(Math.max(LEAST_SPAN / extent, 1), WIDEST_GAP) : 1;
  const unit = nearest / gap;
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((rotation * Math.PI) / 180) / unit);
  const turned = (x, y) => ({ x: x * cos - y * sin, y: x * sin + y * cos });
  const places = new Map(scene.cells.map(({ name, x, y }) => [name, turned(x, y)]));
  const all = [...places.values()];
  const [left, right] = range(all.map(({ x }) => x));
  const [top, bottom] = range(all.map(({ y }) => y));
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
  const [wide, high] = [right - left, bottom - top];

  const reach = Math.max(...all.map((place) => distance(place, middle)));
  const isRound =
    scene.style !== "squares" && reach < 0.54 * Math.max(wide, high) && reach < 0.62 * Math.min(wide, high);
  const span = Math.max(wide, high) + 1;
  const margin = isMap ? 1 : isRound ? 0.85 : scene.style === "squares" ? 0.5 : 0.62;
  const frame = isRound ? 0.032 * span : 0.2 + 0.034 * span;
  const face = {
    width: (isRound ? 2 * reach : wide) + 2 * margin,
    height: (isRound ? 2 * reach : high) + 2 * margin,
  };
  const box = (grow) => ({
    x: middle.x - face.width / 2 - grow,
    y: middle.y - face.height / 2 - grow,
    width: face.width + 2 * grow,
    height: face.height + 2 * grow,
  });

  // A coordinate beyond the outermost cells is written on the frame.
  const onFrame = (value, low, high) => {
    if (isRound || (value > low - 0.3 && value < high + 0.3)) return value;
    return value < low ? low - margin - frame / 2 : high + margin + frame / 2;
  };
  const labels = scene.labels.map(([text, across, down]) => {
    const at = turned(across, down);
    const [x, y] = [onFrame(at.x, left, right), onFrame(at.y, top, bottom)];
    return { text, x, y, isOnFrame: x !== at.x || y !== at.y };
  });
  return { places, labels, isRound, isMap, gap, frame, span, box };
}

const range = (values) => [Math.min(...values), Math.max(...values)];
const width = (values) => Math.max(...values) - Math.min(...values);

function nearestGap(cells) {
  let gap = Infinity;
  for (let one = 0; one < cells.length; one++) {
    for (let other = 0; other < one; other++) {
      gap = Math.min(gap, distance(cells[one], cells[other]) || Infinity);
    }
  }
  return Number.isFinite(gap) ? gap : 1;
}

/** The cell that an arrow key leads to from `from`, if there is one that way. */
export function neighbour(places, from, [dx, dy]) {
  const start = places.get(from);
  let [best, lowest] = [null, Infinity];
  for (const [name, { x, y }] of places) {
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const aside = Math.abs((x - start.x) * dy - (y - start.y) * dx);
    const cost = along + 2.5 * aside;
    if (along > 0.1 && cost < lowest - 0.01) [best, lowest] = [name, cost];
  }
  return best;
}
