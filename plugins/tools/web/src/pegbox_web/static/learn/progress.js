// A game's lessons, and which of them this browser has finished.

import { askOnce } from "../api.js";

const PREFIX = "pegbox.lessons.";
const unsaved = new Map(); // for a browser that refuses storage

export const lessonsPath = (game) => `games/${encodeURIComponent(game)}/lessons`;

export const lessonLink = (game, number) => `#/learn/${encodeURIComponent(game)}${number ? `/${number}` : ""}`;

/** Each lesson's words, with its `number` and whether it `isDone`. */
export async function lessonsOf(game) {
  const [lessons, done] = [await askOnce(lessonsPath(game)), finished(game)];
  return lessons.map((lesson, index) => ({ ...lesson, number: index + 1, isDone: done.includes(lesson.title) }));
}

/** Titles are kept, and not numbers, so that a game may gain a lesson between two others. */
export function finish(game, title) {
  const titles = [...new Set([...finished(game), title])];
  try {
    localStorage[PREFIX + game] = JSON.stringify(titles);
  } catch {
    unsaved.set(game, titles);
  }
}

function finished(game) {
  try {
    return unsaved.get(game) ?? [...JSON.parse(localStorage[PREFIX + game])];
  } catch {
    return [];
  }
}
