// A game's rules page.

import { html } from "../dom.js";
import { lessonPictures } from "../learn/pictures.js";

export function rulesPage(game) {
  const element = html("article", { class: "rules", tabindex: 0, "aria-label": "Rules" });
  element.innerHTML = game.page; // the server makes it from Markdown, and escapes any HTML in that
  element.querySelector("h1")?.remove();
  for (const wide of element.querySelectorAll("pre, table")) wide.tabIndex = 0;
  for (const link of element.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  if (game.lessons) element.insertBefore(lessonPictures(game), element.querySelector("h2"));
  return element;
}
