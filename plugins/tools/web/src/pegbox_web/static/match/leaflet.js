// Pages that share one place, with a button for each.

import { button, html, icon } from "../dom.js";

/** Each page is a picture's name, a word and an element. The first is open. */
export function leaflet(...pages) {
  const open = (wanted) =>
    pages.forEach(([, , page], index) => {
      page.hidden = index !== wanted;
      tabs[index].setAttribute("aria-pressed", index === wanted);
    });
  const tabs = pages.map(([picture, word], index) => button({ onclick: () => open(index) }, icon(picture), word));
  open(0);
  return html(
    "div",
    { class: "leaflet paper" },
    html("div", { class: "tabs" }, tabs),
    pages.map(([, , page]) => page),
  );
}
