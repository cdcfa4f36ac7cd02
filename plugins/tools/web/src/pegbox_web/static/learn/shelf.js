// Every game that has lessons, with a star for each one that is done.

import { askOnce } from "../api.js";
import { html } from "../dom.js";
import { portrait } from "../lobby/games.js";
import { lessonPage } from "./lesson.js";
import { lessonLink } from "./progress.js";
import { stars } from "./stars.js";

export async function learnPage(ended, id, number) {
  if (id) return lessonPage(ended, id, number);
  const games = (await askOnce("games")).filter(({ lessons }) => lessons);
  const shelf = games.length ? html("ul", { class: "box" }, games.map(compartment)) : html("p", {}, "No game has lessons.");
  return html("div", { class: "lobby" }, html("h1", {}, "Learn a game"), shelf);
}

const compartment = ({ id, title }) =>
  html("li", {}, html("a", { href: lessonLink(id) }, portrait(id), html("span", { class: "plate" }, title), stars(id)));
