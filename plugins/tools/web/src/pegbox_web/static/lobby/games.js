// The open box: every game by its picture, and the matches that are waiting.

import { askOnce } from "../api.js";
import { picture } from "../board/board.js";
import { palette } from "../board/looks.js";
import { html, put } from "../dom.js";
import { seatsHeld } from "../wallet.js";
import { listMatches, matchRows } from "./matches.js";

const MOST_WAITING = 3;

export async function gamesPage() {
  const [games, matches] = await Promise.all([askOnce("games"), listMatches()]);
  const waiting = matches.filter(({ id, outcome }) => !outcome && seatsHeld(id).length).slice(0, MOST_WAITING);
  return html(
    "div",
    { class: "lobby" },
    html("h1", {}, "Pick a game"),
    games.length ? html("ul", { class: "box" }, games.map(compartment)) : html("p", {}, "No game is installed."),
    waiting.length > 0 &&
      html(
        "section",
        { class: "paper" },
        html("h2", {}, "Carry on"),
        matchRows(waiting, games, ({ game }) => portrait(game)),
      ),
  );
}

function compartment({ id, title }) {
  const href = `#/game/${encodeURIComponent(id)}`;
  return html("li", {}, html("a", { href }, portrait(id), html("span", { class: "plate" }, title)));
}

/** Each picture comes by itself, so that one broken game spoils only its own. */
export function portrait(game) {
  const holder = html("span", { class: "holder" });
  askOnce(`games/${encodeURIComponent(game)}`).then(
    (sample) => put(holder, picture(sample, palette(sample.colours))),
    () => put(holder, "No picture"),
  );
  return holder;
}
