// A field for each of a game's options.

import { html } from "../dom.js";
import { capital, spaced } from "../words.js";

const ABOUT_SEATS = /\b(seat|player|who)\b/i;

export const menu = (choices, chosen) =>
  html(
    "select",
    {},
    choices.map(([value, words]) => html("option", { value, selected: value === chosen }, words)),
  );

export class OptionFields {
  #fields;
  #changed = new Set();

  constructor(game) {
    this.#fields = game.options.map((option) => field(option, game.seats));
    for (const { name, control } of this.#fields) control.addEventListener("change", () => this.#changed.add(name));
    this.element = html(
      "div",
      {},
      this.#fields.map(({ element }) => element),
    );
  }

  /** Only what the person has changed, since one option may give the others their defaults. */
  read() {
    const changed = this.#fields.filter(({ name }) => this.#changed.has(name));
    return Object.fromEntries(changed.map(({ name, control, property }) => [name, control[property]]));
  }

  /** Show the values that are in force for the rest. */
  show(values) {
    for (const { name, control, property } of this.#fields) {
      if (!this.#changed.has(name) && control !== document.activeElement) control[property] = values[name];
    }
  }
}

function field(option, seats) {
  const { name, help, choices, minimum, maximum, default: usual } = option;
  const isSwitch = typeof usual === "boolean";
  let control;
  if (isSwitch) control = html("input", { type: "checkbox", checked: usual });
  else if (choices.length)
    control = menu(
      choices.map((choice) => [choice, choiceWords(choice, option, seats)]),
      usual,
    );
  else
    control = html("input", { type: "number", min: minimum, max: maximum, step: "any", value: usual, required: true });
  control.name = name;
  const words = html("span", {}, capital(spaced(name)), " ", html("small", {}, help));
  return {
    name,
    control,
    property: isSwitch ? "checked" : "value",
    element: html("label", { class: "option" }, words, control),
  };
}

/** An option that is about seats, and whose numbers are just the seats', shows the seats' names. */
function choiceWords(choice, { name, help, choices }, seats) {
  const numbers = choices.filter((each) => typeof each === "number");
  const namesSeats = `${numbers}` === `${[...seats.keys()]}` && ABOUT_SEATS.test(`${spaced(name)} ${help}`);
  if (typeof choice === "number") return namesSeats ? capital(seats[choice]) : `${choice}`;
  return choice === "lot" ? "Draw lots" : spaced(`${choice}`).split("-").map(capital).join("-");
}
