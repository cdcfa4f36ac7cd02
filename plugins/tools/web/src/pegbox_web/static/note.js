// Pages that only tell something, and offer the ways on.

import { html, icon } from "./dom.js";
import { sentence } from "./words.js";

export const linkButton = (href, picture, words, isPrimary = false) =>
  html("a", { class: isPrimary ? "button primary" : "button", href }, icon(picture), words);

export const notePage = (title, words, ...ways) =>
  html(
    "section",
    { class: "paper narrow" },
    html("h1", { tabindex: -1 }, title),
    html("p", {}, words),
    html("div", { class: "row" }, ways),
  );

export const toGames = () => linkButton("#/", "home", "Pick a game", true);

export const problemPage = (error, ...ways) => notePage("That did not work", sentence(error.message), ways, toGames());
