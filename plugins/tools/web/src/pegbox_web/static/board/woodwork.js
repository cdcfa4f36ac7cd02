// The part of the picture that does not move: a maple board in a walnut frame.

import { inscription, svg } from "../dom.js";
import { distance } from "./layout.js";

export function woodwork(scene, layout, look) {
  const { places } = layout;
  const point = (cell) => `${places.get(cell).x} ${places.get(cell).y}`;
  const lines = scene.lines.map(([from, to]) => `M${point(from)}L${point(to)}`).join("");
  const isSquares = scene.style === "squares";
  return [
    frame(layout),
    scene.zones.map(({ cells, colour }) =>
      zone(cells.map((cell) => places.get(cell)), look(colour).paint, isSquares, layout.gap),
    ),
    isSquares && squares([...places.values()]),
    svg("path", { d: lines, class: "groove-light", transform: "translate(.014 .02)" }),
    svg("path", { d: lines, class: `groove ${scene.style}` }),
    scene.style === "holes" && [...places.values()].map(hole),
    scene.style === "points" && (layout.isMap || isSparse(scene)) && [...places.values()].map(dot),
    layout.labels.map(({ text, x, y, isOnFrame }) => {
      const size = isOnFrame ? 0.5 * layout.frame : 0.3;
      return inscription(text, { x, y, size, class: isOnFrame ? "label gilt" : "label" });
    }),
    !layout.labels.length && [...places].map(([name, place]) => cellName(name, place, layout.gap > 1.3)),
  ];
}

function frame({ box, frame: width, isRound, span }) {
  const plate = (grow, rounding, attributes) =>
    svg("rect", { ...box(grow), rx: isRound ? box(grow).width / 2 : rounding, ...attributes });
  const [outer, inner, hair] = [0.5 * width, 0.06 * width, 0.003 * span];
  const edge = (stroke, thickness) => ({ fill: "none", stroke, "stroke-width": thickness * hair });
  const { x, y, width: wide, height: high } = box(width / 2);
  const corners = isRound ? [] : [x, x + wide].flatMap((cx) => [y, y + high].map((cy) => ({ cx, cy })));
  return [
    plate(width, outer, { fill: "#2b160a", transform: `translate(0 ${3.5 * hair})`, class: "side" }),
    plate(width, outer, { fill: "#7a4623" }),
    plate(width, outer, { fill: "url(#grain)", class: "walnut" }),
    plate(width, outer, { fill: "url(#varnish)" }),
    plate(width - hair / 2, outer, edge("rgb(255 214 160 / .3)", 1)),
    plate(hair, inner, edge("#2e1708", 2.2)),
    plate(0, inner, { fill: "#f6d9a3" }),
    plate(0, inner, { fill: "url(#grain)" }),
    plate(0, inner, { fill: "url(#varnish)" }),
    plate(0, inner, edge("#d8ab58", 1)),
    corners.map((at) => svg("circle", { ...at, r: 0.17 * width, fill: "url(#brass)", class: "rim" })),
  ];
}

const square = ({ x, y }) => `M${x - 0.5} ${y - 0.5}h1v1h-1z`;

function squares(places) {
  const [first] = places;
  const dark = places.filter(({ x, y }) => Math.round(x - first.x + y - first.y) % 2 === 0);
  return [
    svg("path", { d: dark.map(square).join(""), class: "inlay" }),
    svg("path", { d: places.map(square).join(""), class: "groove squares" }),
  ];
}

function zone(places, paint, isSquares, gap) {
  const tint = `color-mix(in srgb, ${paint} 62%, white)`; // a thin blue alone turns grey on maple
  if (isSquares) return svg("path", { d: places.map(square).join(""), fill: tint, class: "zone" });
  const links = places.flatMap((from) =>
    places.filter((to) => distance(from, to) < 1.45 * gap).map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  return svg("path", { d: links.join(""), stroke: tint, class: "zone stain" });
}

/** Where there are no coordinates, each cell bears its name: below its piece, if there is room. */
function cellName(name, { x, y }, hasRoom) {
  const size = hasRoom ? 0.3 : Math.min(0.22, 1.6 / name.length);
  return inscription(name, { x, y: y + (hasRoom ? 0.66 : 0.34), size, class: "label named" });
}

const hole = ({ x, y }) => [
  svg("circle", { cx: x + 0.01, cy: y + 0.025, r: 0.215, class: "hole-lip" }),
  svg("circle", { cx: x, cy: y, r: 0.2, fill: "url(#hole)" }),
];

export const dot = ({ x, y }) => svg("circle", { cx: x, cy: y, r: 0.095, class: "dot" });

/** On a sparse board, the crossings of lines are not enough to show where the cells are. */
const isSparse = ({ cells, lines }) => lines.length < 1.5 * cells.length;
