// The signs of input: what can be picked, what has been, and what is hinted at.

import { svg } from "../dom.js";

const MANY = 24;
const EDGE = 0.27; // of a ring's radius, where it goes round an edge

/** A ring round a cell, which is drawn out if the cell is long. */
export function ring({ x, y, shape, dx = 0, dy = 0 }, r, kind) {
  if (!(dx || dy)) return svg("circle", { cx: x, cy: y, r, class: kind });
  const [half, radius] = [Math.hypot(dx, dy), shape === "edge" ? EDGE * r : Math.min(r, 52)];
  const reach = shape === "pit" ? half + radius : shape === "edge" ? half - 8 : half;
  const transform = `translate(${x} ${y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  // The turn is on a group, as the ring's own animation would replace it.
  return svg("g", { transform }, svg("rect", { x: -reach, y: -radius, width: 2 * reach, height: 2 * radius, rx: radius, class: `${kind} ${shape}` }));
}

const square = ({ x, y }) => svg("rect", { x: x - 46, y: y - 46, width: 92, height: 92, rx: 9, class: "source square" });

/** The signs that go `below` the pieces, and those `above`. `pieces` has each occupied cell's top piece. */
export function offerSigns({ sources, targets, selected, route, hinted, ringed }, { places, pieces, scene }) {
  const shapeOf = (cell) => places.get(cell).shape;
  const isColumn = (cell) => ["spike", "slot"].includes(shapeOf(cell));
  const rings = (cells, r, kind) => cells.map((cell) => ring(places.get(cell), r, kind));
  /** Round the piece that would move. */
  const onTop = (cell, r, kind) => ring((isColumn(cell) && pieces.get(cell)?.place) || places.get(cell), r, kind);
  const plain = targets.filter((cell) => !shapeOf(cell));
  const taken = plain.filter((cell) => pieces.has(cell));
  const free = plain.filter((cell) => !pieces.has(cell));
  const pits = rings(targets.filter((cell) => shapeOf(cell) === "pit"), 50, "target taken thin");
  const edges = targets.filter((cell) => shapeOf(cell) === "edge");
  const vacant = (shape) => [...places.keys()].filter((cell) => shapeOf(cell) === shape && !pieces.has(cell)).length;
  // Where nearly anything goes, as on a Go board, signs would say nothing and hide the game.
  const bars = edges.length > 0 && (selected || 2 * edges.length <= vacant("edge")) && rings(edges, 30, "target");
  const chosen = [...ringed, ...(selected ? [selected] : [])];
  const always = [pits, bars, ["selected-edge", "selected"].map((kind) => chosen.map((cell) => onTop(cell, 60, kind))), rings(hinted, 52, "hinted")];
  const columns = targets.filter(isColumn);
  if (!selected) {
    const isOpen = 2 * free.length > vacant(undefined) && (scene.style === "points" ? places.size : free.length) > MANY;
    const haloed = [...sources, ...(taken.length < pieces.size ? taken : []), ...columns.filter((cell) => pieces.has(cell))];
    const marked = scene.marks.filter(({ kind }) => kind === "highlight" || kind === "last").map(({ cell }) => cell);
    // An author's figure may not be round, so its square is marked.
    const figures = new Set(scene.style === "squares" ? scene.pieces.filter(({ art }) => art).map(({ cell }) => cell) : []);
    const halos = haloed.map((cell) =>
      figures.has(cell) && !shapeOf(cell) ? square(places.get(cell)) : onTop(cell, marked.includes(cell) ? 63 : isColumn(cell) ? 57 : 51, "source"),
    );
    return { below: [halos, rings(columns.filter((cell) => !pieces.has(cell)), 46, "target")], above: [!isOpen && rings(free, 22, "target"), always] };
  }
  const points = route.map((cell) => `${places.get(cell).x},${places.get(cell).y}`).join(" ");
  return {
    below: [rings(columns, 46, "target"), route.length > 1 && [svg("polyline", { points, class: "route" }), rings(route.slice(0, -1), 16, "waypoint")]],
    above: [rings(free, 29, "target"), rings(taken, 47, "target taken"), always],
  };
}
