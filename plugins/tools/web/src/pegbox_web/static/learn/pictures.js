// A game's lessons on its rules page: a position, a move, the result.

import { askOnce } from "../api.js";
import { CELL } from "../board/art.js";
import { picture } from "../board/board.js";
import { palette } from "../board/looks.js";
import { changes } from "../board/motion.js";
import { html, icon, put } from "../dom.js";
import { lessonsOf, lessonsPath } from "./progress.js";

const MARGIN = 1.6 * CELL;
const WORTH_A_CLOSE_UP = 0.65;

/** The pictures are fetched only when somebody opens the page. */
export function lessonPictures(game) {
  const section = html("section", { class: "lesson-pictures" });
  const watcher = new IntersectionObserver(async (sightings) => {
    if (!sightings.some(({ isIntersecting }) => isIntersecting)) return;
    watcher.disconnect();
    try {
      const lessons = await lessonsOf(game.id);
      put(section, html("h2", {}, "In pictures"), await Promise.all(lessons.map((lesson) => strip(game, lesson))));
    } catch {
      put(section, html("p", {}, "The lessons cannot be shown."));
    }
  });
  watcher.observe(section);
  return section;
}

async function strip({ id, colours }, { number, title, say, praise }) {
  const [position, move, result] = await askOnce(`${lessonsPath(id)}/${number}/pictures`);
  const { board } = move.drawing;
  const { turned, left } = changes(position.scene, result.scene);
  const frame = closeUp(board, [...marked(position.scene), ...marked(move.scene), ...turned, ...left]);
  const figure = (caption, shown, { x, y, width, height }, tapped) => {
    const element = picture(shown, palette(colours), described(shown.scene));
    for (const layer of element.children) layer.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    element.style.setProperty("--shape", width / height);
    if (tapped) {
      const [left, top] = [(tapped[0] - x) / width, (tapped[1] - y) / height].map((part) => `${100 * part}%`);
      Object.assign(element.appendChild(icon("finger")).style, { left, top });
    }
    return html("figure", {}, element, html("figcaption", {}, caption));
  };
  const behind = result.scene.reverse && { scene: result.scene.reverse, drawing: result.drawing.reverse };
  const figures = [
    figure("Position", position, frame),
    figure("Move", move, frame, board.places[marked(move.scene).at(-1)]),
    figure("Result", result, frame),
    behind && figure("From behind", behind, closeUp(behind.drawing.board, [])),
  ];
  return [html("h3", {}, title), html("p", {}, say), html("div", { class: "strip" }, figures), praise && html("p", {}, praise)];
}

const marked = ({ marks }) => marks.filter(({ kind }) => kind === "highlight").map(({ cell }) => cell);

/** A square round the cells that matter, or the whole board where that is not much larger. */
function closeUp({ places, width, height }, cells) {
  const [across, down] = [0, 1].map((axis) => cells.map((cell) => places[cell][axis]));
  const span = (values) => Math.max(...values) - Math.min(...values);
  const side = Math.max(span(across), span(down), 2 * CELL) + 2 * MARGIN;
  if (!cells.length || side > WORTH_A_CLOSE_UP * Math.min(width, height)) return { x: 0, y: 0, width, height };
  const start = (values, most) => Math.max(0, Math.min(Math.min(...values) - (side - span(values)) / 2, most - side));
  return { x: start(across, width), y: start(down, height), width: side, height: side };
}

function described(scene) {
  const shown = new Set([...scene.pieces.map(({ cell }) => cell), ...marked(scene)]);
  return scene.cells.filter(({ name }) => shown.has(name)).map(({ label }) => label).join("; ") || "An empty board";
}
