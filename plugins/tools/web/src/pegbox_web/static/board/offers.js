// The signs of input: what can be picked, what has been, and what is hinted at.

import { svg } from "../dom.js";

const MANY = 24;

export const ring = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });

/** The signs that go `below` the pieces, and those `above`. `pieces` has the occupied cells. */
export function offerSigns({ sources, targets, selected, route, hinted }, { places, pieces, scene }) {
  const rings = (cells, r, kind) => cells.map((cell) => ring(places.get(cell), r, kind));
  const taken = targets.filter((cell) => pieces.has(cell));
  const free = targets.filter((cell) => !pieces.has(cell));
  const hints = rings(hinted, 52, "hinted");
  if (!selected) {
    // Where nearly anything goes, as on a Go board, signs would say nothing and hide the game.
    const isOpen = 2 * free.length > places.size - pieces.size && (scene.style === "points" ? places.size : free.length) > MANY;
    const haloed = [...sources, ...(taken.length < pieces.size ? taken : [])];
    const ringed = scene.marks.filter(({ kind }) => kind === "highlight" || kind === "last").map(({ cell }) => cell);
    const halos = haloed.map((cell) => ring(places.get(cell), ringed.includes(cell) ? 63 : 51, "source"));
    return { below: halos, above: [!isOpen && rings(free, 22, "target"), hints] };
  }
  const points = route.map((cell) => `${places.get(cell).x},${places.get(cell).y}`).join(" ");
  return {
    below: route.length > 1 && [svg("polyline", { points, class: "route" }), rings(route.slice(0, -1), 16, "waypoint")],
    above: [
      rings(free, 29, "target"),
      rings(taken, 47, "target taken"),
      rings([selected], 60, "selected-edge"),
      rings([selected], 60, "selected"),
      hints,
    ],
  };
}
