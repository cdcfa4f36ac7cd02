// Starting a match: one big button, and under it a form made from the game's declarations.

import { ask, askOnce } from "../api.js";
import { picture } from "../board/board.js";
import { palette, seatIcon } from "../board/looks.js";
import { html, icon, put } from "../dom.js";
import { join, keep } from "../wallet.js";
import { botName, capital, sentence } from "../words.js";
import { rulesPage } from "./rules.js";

// No bot's name holds a colon.
const [HERE, FRIEND] = ["human:here", "human:friend"];
const FIRST_OPPONENT = "easy";

export async function setupPage(ended, id) {
  let [game, { bots }] = await Promise.all([askOnce(`games/${id}`), askOnce("server")]);
  const opponent = FIRST_OPPONENT in bots ? FIRST_OPPONENT : (Object.keys(bots)[0] ?? HERE);
  const preview = html("div", { class: "preview" });
  const seats = html("div", { class: "seats" });
  const problem = html("p", { class: "error", role: "alert" });
  const fields = game.options.map(optionField);
  const rows = []; // kept when the number of seats shrinks, so that no choice is lost
  const options = () => Object.fromEntries(fields.map(({ name, read }) => [name, read()]));
  let refreshed = Promise.resolve(true);

  function draw() {
    const look = palette(game.colours);
    put(preview, picture(game, look, `A game of ${game.title}`));
    const row = (name, seat) =>
      (rows[seat] ??= seatRow(bots, seat ? opponent : HERE)).element(capital(name), seatIcon(look, game, seat));
    put(seats, game.seats.map(row));
  }

  async function refresh() {
    try {
      game = await ask(`games/${id}`, { query: options() });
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
    event.submitter.disabled = true;
    const chosen = rows.slice(0, game.seats.length).map((row) => row.read());
    await start(game.id, options(), chosen).catch((error) => put(problem, sentence(error.message)));
    event.submitter.disabled = false;
  }

  draw();
  const onchange = () => (refreshed = refreshed.then(refresh));
  return html(
    "div",
    { class: "setup" },
    preview,
    html(
      "form",
      { class: "paper", onsubmit },
      html("h1", {}, game.title),
      html("p", { class: "summary" }, game.summary),
      html("button", { class: "primary large" }, icon("play"), "Play"),
      problem,
      html("fieldset", {}, html("legend", {}, "Who plays"), seats),
      fields.length > 0 && html("fieldset", { onchange }, html("legend", {}, "Options"), fields.map((f) => f.element)),
      html("details", {}, html("summary", {}, "How to play"), rulesPage(game)),
    ),
  );
}

async function start(game, options, chosen) {
  const isPerson = (who) => who === HERE || who === FRIEND;
  const players = chosen.map(({ who }) => (isPerson(who) ? "human" : who));
  const names = chosen.map(({ who, name }) => (isPerson(who) ? name : ""));
  const { id, invites } = await ask("matches", { json: { game, options, players, names } });
  const people = [...chosen.keys()].filter((seat) => players[seat] === "human");
  keep(id, { invites: Object.fromEntries(people.map((seat, index) => [seat, invites[index]])) });
  for (const [index, seat] of people.entries()) {
    if (chosen[seat].who === HERE) await join(id, invites[index]);
  }
  location.hash = `#/match/${id}`;
}

const menu = (choices, chosen) =>
  html("select", {}, choices.map(([value, words]) => html("option", { value, selected: value === chosen }, words)));

function seatRow(bots, first) {
  const people = [[HERE, "A person here"], [FRIEND, "A friend by link"]];
  const who = menu([...people, ...Object.keys(bots).map((bot) => [bot, botName(bot)])], first);
  const name = html("input", { maxlength: 40, placeholder: "Name", autocomplete: "off" });
  const showName = () => (name.disabled = Object.hasOwn(bots, who.value));
  who.addEventListener("change", showName);
  showName();
  return {
    read: () => ({ who: who.value, name: name.value }),
    element(seat, chip) {
      who.setAttribute("aria-label", seat);
      name.setAttribute("aria-label", `Name of ${seat}`);
      return html("div", { class: "seat" }, chip, html("span", {}, seat), who, name);
    },
  };
}

function optionField({ name, help, choices, minimum, maximum, default: usual }) {
  const isSwitch = typeof usual === "boolean";
  let control;
  if (isSwitch) control = html("input", { type: "checkbox", checked: usual });
  else if (choices.length) control = menu(choices.map((choice) => [choice, capital(`${choice}`)]), usual);
  else control = html("input", { type: "number", min: minimum, max: maximum, step: "any", value: usual, required: true });
  control.name = name;
  const words = html("span", {}, capital(name.replaceAll("_", " ")), " ", html("small", {}, help));
  return {
    name,
    read: () => (isSwitch ? control.checked : control.value),
    element: html("label", { class: "option" }, words, control),
  };
}
