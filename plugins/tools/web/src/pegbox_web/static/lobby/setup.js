// Starting a match: one big button, and under it a form made from the game's declarations.

import { ask, askOnce } from "../api.js";
import { picture } from "../board/board.js";
import { palette, seatIcon } from "../board/looks.js";
import { html, icon, put } from "../dom.js";
import { oneAtATime } from "../gestures.js";
import { learnButton } from "../learn/stars.js";
import { teamBadge } from "../teams.js";
import { botName, capital, sentence } from "../words.js";
import { menu, OptionFields } from "./options.js";
import { rulesPage } from "./rules.js";
import { FRIEND, HERE, start, usualPlayer } from "./start.js";

export async function setupPage(ended, id) {
  let game = await askOnce(`games/${id}`);
  const preview = html("div", { class: "preview" });
  const seats = html("div", { class: "seats" });
  const problem = html("p", { class: "error", role: "alert" });
  const fields = new OptionFields(game);
  const rows = []; // kept when the number of seats shrinks, so that no choice is lost
  let refreshed = Promise.resolve(true);

  function draw() {
    const look = palette(game.colours);
    put(preview, picture(game, look, `A game of ${game.title}`));
    const row = (name, seat) =>
      (rows[seat] ??= seatRow(game.bots, usualPlayer(game.bots, seat))).element(
        capital(name),
        seatIcon(look, game, seat),
        teamBadge(game, seat),
      );
    put(seats, game.seats.map(row));
    fields.show(game.values);
  }

  async function refresh() {
    try {
      const offered = Object.keys(game.bots).join();
      game = await ask(`games/${id}`, { query: fields.read() });
      if (Object.keys(game.bots).join() !== offered) rows.forEach((row) => row.offer(game.bots));
      put(problem);
      draw();
      return true;
    } catch (error) {
      put(problem, sentence(error.message));
      return false;
    }
  }

  async function onsubmit(event) {
    event.preventDefault();
    if (!(await refreshed) && !(await refresh())) return;
    const chosen = rows.slice(0, game.seats.length).map((row) => row.read());
    await start(game.id, fields.read(), chosen).catch((error) => put(problem, sentence(error.message)));
  }

  draw();
  const onchange = () => (refreshed = refreshed.then(refresh));
  return html(
    "div",
    { class: "setup" },
    preview,
    html(
      "form",
      { class: "paper", onsubmit: oneAtATime(onsubmit) },
      html("h1", {}, game.title),
      html("p", { class: "summary" }, game.summary),
      html("button", { class: "primary large" }, icon("play"), "Play"),
      learnButton(game),
      problem,
      html("fieldset", {}, html("legend", {}, "Who plays"), seats),
      game.options.length > 0 && html("fieldset", { onchange }, html("legend", {}, "Options"), fields.element),
      html("details", {}, html("summary", {}, "How to play"), rulesPage(game)),
    ),
  );
}

function seatRow(bots, first) {
  const people = [
    [HERE, "A person here"],
    [FRIEND, "A friend by link"],
  ];
  const players = (chosen) => menu([...people, ...Object.keys(bots).map((bot) => [bot, botName(bot)])], chosen);
  const who = players(first);
  const name = html("input", { maxlength: 40, placeholder: "Name", autocomplete: "off" });
  const showName = () => (name.disabled = Object.hasOwn(bots, who.value));
  who.addEventListener("change", showName);
  showName();
  return {
    read: () => ({ who: who.value, name: name.value }),
    /** Under other options, other bots may play. The choice stays if it can. */
    offer(others) {
      const isGone = Object.hasOwn(bots, who.value) && !Object.hasOwn(others, who.value);
      const chosen = isGone ? usualPlayer(others, 1) : who.value;
      bots = others;
      who.replaceChildren(...players(chosen).options);
      who.value = chosen;
      showName();
    },
    element(seat, chip, team) {
      who.setAttribute("aria-label", seat);
      name.setAttribute("aria-label", `Name of ${seat}`);
      return html("div", { class: "seat" }, chip, html("span", {}, seat, " ", team), who, name);
    },
  };
}
