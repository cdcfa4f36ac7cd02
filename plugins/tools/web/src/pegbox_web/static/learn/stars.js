// How far this browser has come with a game's lessons, as a row of stars.

import { html, icon, put } from "../dom.js";
import { lessonLink, lessonsOf } from "./progress.js";

/** The way from a game's page into its lessons. */
export const learnButton = ({ id, lessons }) =>
  lessons && html("a", { class: "button learn", href: lessonLink(id) }, icon("finger"), "Learn", stars(id));

export function stars(game) {
  const row = html("span", { class: "stars" });
  lessonsOf(game).then(
    (lessons) => {
      const done = lessons.filter(({ isDone }) => isDone).length;
      const all = lessons.map(({ isDone }) => html("span", { class: isDone && "done" }, icon("star")));
      put(row, all, html("span", { class: "spoken" }, `${done} of ${lessons.length} lessons done`));
    },
    () => {}, // opening the lessons says what is wrong
  );
  return row;
}
