// What the others have done since the viewer's last step, where the board alone does not tell.

import { listed, seatName, sentence } from "../words.js";
import { partsOf, pastTense, stepWords, verbPicture } from "./verbs.js";

const MOST_TOLD = 2; // seats
const MOST_LISTED = 4; // cells
const REMARK = /^\S+ \((.+)\)$/; // as in "a3-a4 (scout attacks general)"

/** Gives `words` and the name of a `picture`, or null if there is nothing to tell. */
export function news(view, viewer) {
  const since = view.history.findLastIndex(({ seat }) => seat === viewer) + 1;
  // What a move has brought to light is news to its mover too.
  const remarks = view.history.slice(Math.max(since - 1, 0)).filter((step) => REMARK.test(step.public));
  const remarked = ({ seat, public: text }) => sentence(`${seatName(view, seat)}: ${text.match(REMARK)[1]}`);
  if (remarks.length) return { words: remarks.slice(-MOST_TOLD).map(remarked).join(" "), picture: "voice" };
  const turns = [];
  for (const { seat, public: text } of view.history.slice(since).slice(-60)) {
    const { verb, object } = partsOf(view, text);
    if (!verb || pastTense(verb) === "") continue;
    if (turns.at(-1)?.seat !== seat) turns.push({ seat, deeds: new Map() });
    const turn = Object.assign(turns.at(-1), { text });
    turn.deeds.set(verb, new Set(turn.deeds.get(verb)).add(object));
  }
  if (!turns.length) return null;
  const { text, seat, deeds } = turns.at(-1);
  return {
    words: turns
      .slice(-MOST_TOLD)
      .map((turn) => sentence(told(view, turn)))
      .join(" "),
    picture: seat < 0 ? "chance" : (verbPicture([...deeds.keys(), text].join(" ")) ?? "voice"),
  };
}

function told(view, { seat, deeds, text }) {
  if (seat < 0) return stepWords(view, text, seat);
  const deed = ([verb, objects]) => {
    const all = [...objects].filter((object) => /[^?\s]/.test(object));
    const shown = all.length > MOST_LISTED ? [...all.slice(0, MOST_LISTED - 1), "more"] : all;
    return `${pastTense(verb) ?? `chose ${verb}`} ${listed(shown)}`.trim();
  };
  return `${seatName(view, seat)} ${[...deeds].map(deed).join(", then ")}`;
}
