// A game's rules page.

import { html } from "../dom.js";

export function rulesPage({ page }) {
  const element = html("article", { class: "rules", tabindex: 0, "aria-label": "Rules" });
  element.innerHTML = page; // the server makes it from Markdown, and escapes any HTML in that
  element.querySelector("h1")?.remove();
  for (const wide of element.querySelectorAll("pre, table")) wide.tabIndex = 0;
  for (const link of element.querySelectorAll("a")) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  return element;
}
