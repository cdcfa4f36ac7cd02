// How pieces look. Each colour has a shape too, so that nobody needs to tell colours apart.

import { inscription, svg } from "../dom.js";

const disc = (r) => `M0 ${-r}a${r} ${r} 0 1 0 0 ${2 * r}a${r} ${r} 0 1 0 0 ${-2 * r}z`;
const SHAPES = {
  heart: "M0 9C-14-1-9-9-4.6-8.5-2-8.3-.6-6.5 0-5 .6-6.5 2-8.3 4.6-8.5 9-9 14-1 0 9z",
  diamond: "M0-10.5L8 0 0 10.5-8 0z",
  star: "M0-11L3-3.9 10.5-3.4 4.7 1.7 6.5 9 0 5-6.5 9-4.7 1.7-10.5-3.4-3-3.9z",
  triangle: "M0-10L9 6H-9z",
  ring: disc(8.5) + disc(5.5),
  dot: disc(4.5),
};
const SPARE_SHAPES = [
  "M-7-7H7V7H-7z",
  "M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3z",
  "M3-9A9.5 9.5 0 1 0 8 5 8 8 0 0 1 3-9z",
  "M-9-3H9V3H-9z",
  "M-8-8H8L-8 8H8z",
  "M-4.5-8H4.5L9 0 4.5 8H-4.5L-9 0z",
  "M2-11L-7 2H-1L-2 11 7-2H1z",
  "M-9-7L0 1 9-7V1L0 9-9 1z",
];
const SPARE_PAINTS = ["#7b3fa8", "#dd6b16", "#12858c", "#c2357f", "#6c7a1c", "#56657a", "#7a4a26"];
const LIGHT = "rgb(255 250 238 / .9)";
const LOOKS = new Map([
  ["red", { paint: "#cc2b27", ink: LIGHT, shape: SHAPES.heart }],
  ["blue", { paint: "#1c62c2", ink: LIGHT, shape: SHAPES.diamond }],
  ["yellow", { paint: "#fbc21c", ink: "#7d4e00", shape: SHAPES.star }],
  ["green", { paint: "#1f8c48", ink: LIGHT, shape: SHAPES.triangle }],
  ["white", { paint: "#fffcf3", ink: "#9c8f78", shape: SHAPES.ring }],
  ["black", { paint: "#1f1e23", ink: "#9b99a3", shape: SHAPES.dot }],
  ["plain", { paint: "#d3a565", ink: "#3d2408", shape: "" }],
]);
const RADIUS = 0.43;

/** Gives each colour's look. Unknown names take spare looks, in the order that `colours` has. */
export function palette(colours) {
  const looks = new Map(LOOKS);
  const look = (colour) => {
    if (!looks.has(colour)) looks.set(colour, invented(colour, looks.size - LOOKS.size));
    return looks.get(colour);
  };
  colours.forEach(look);
  return look;
}

function invented(name, number) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = SPARE_PAINTS[number % SPARE_PAINTS.length];
  if (/^[a-z]+$/i.test(name) && name !== "transparent") pen.fillStyle = name; // kept if no colour
  const [red, green, blue] = pen.fillStyle.match(/\w\w/g).map((hex) => parseInt(hex, 16));
  const ink = 0.3 * red + 0.59 * green + 0.11 * blue > 150 ? "#33230f" : LIGHT;
  return { paint: pen.fillStyle, ink, shape: SPARE_SHAPES[number % SPARE_SHAPES.length] };
}

function face({ paint, ink, shape }, text = "") {
  const placing = text ? "translate(0 -.24) scale(.008)" : "scale(.0175)";
  const size = Math.min(shape ? 0.44 : 0.56, 0.9 / [...text].length);
  return [
    svg("circle", { r: RADIUS, fill: paint }),
    svg("circle", { r: 0.3, fill: "url(#dish)" }),
    svg("circle", { r: RADIUS, fill: "url(#dome)", class: "rim" }),
    svg("path", { d: "M-.33-.15A.365 .365 0 0 1-.06-.36", class: "glint" }),
    svg("path", { d: shape, fill: ink, "fill-rule": "evenodd", transform: placing }),
    text && inscription(text, { x: 0, y: shape ? 0.06 : 0, size, fill: ink }),
  ];
}

/** A piece, centred on the origin. A known back peeps out as a small second piece. */
export function pieceArt(look, { colour, back, text, faded }) {
  return svg(
    "g",
    { class: faded ? "art faded" : "art" },
    svg("circle", { cx: 0.03, cy: 0.065, r: 0.5, fill: "url(#shadow)" }),
    svg("g", { class: "face" }, face(look(colour), text)),
    back &&
      svg(
        "g",
        { class: "back", transform: "translate(.27 .27) scale(.48)" },
        svg("circle", { r: 0.51, fill: "#fff8e6" }),
        face(look(back)),
      ),
  );
}

/** A piece to stand in a line of text. */
export const pieceIcon = (look, piece) =>
  svg(
    "svg",
    { class: "chip", viewBox: "-.52 -.5 1.08 1.08", "aria-hidden": "true" },
    pieceArt(look, piece),
  );

/** A seat's own colour, or its number if it has none. */
export function seatIcon(look, { seats, colours }, seat) {
  const isColour = colours.includes(seats[seat]) || LOOKS.has(seats[seat]);
  return pieceIcon(look, isColour ? { colour: seats[seat] } : { colour: "plain", text: `${seat + 1}` });
}
