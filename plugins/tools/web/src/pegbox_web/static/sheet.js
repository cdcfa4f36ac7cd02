// Sheets of paper that lie over a page until they are answered.

import { button, html, icon } from "./dom.js";
import { speak } from "./sound.js";

/** Show a modal sheet. It leaves the document when it is closed. */
export function sheet(title, ...children) {
  const dialog = html(
    "dialog",
    { class: "sheet paper", "aria-label": title, onclose: () => dialog.remove() },
    html("h2", {}, title),
    children,
    button({ class: "quiet shut", "aria-label": "Close", onclick: () => dialog.close() }, icon("close")),
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  speak(title);
  return dialog;
}

/** Resolves to whether the person chose `yes`. Each answer is a picture's name and its words. */
export function confirmed(question, yes, no, note) {
  const answer = ([picture, words], value) =>
    button({ class: value && "primary", onclick: () => dialog.close(value) }, icon(picture), words);
  const dialog = sheet(
    question,
    note && html("p", {}, note),
    html("div", { class: "row" }, answer(no), answer(yes, "yes")),
  );
  return new Promise((settle) => dialog.addEventListener("close", () => settle(dialog.returnValue === "yes")));
}
