// Who plays with whom.

import { html } from "./dom.js";

/** The different teams of a view or a game. A seat that plays alone is a side of its own. */
export const sides = ({ teams }) => [...new Set(teams)];

/** A seat's team as a coloured letter, or null if everybody plays alone. */
export function teamBadge(match, seat) {
  if (sides(match).length === match.teams.length) return null;
  const number = sides(match).indexOf(match.teams[seat]);
  return html(
    "span",
    { class: "team", "data-team": number % 3 },
    html("span", {}, "Team "),
    String.fromCharCode(65 + number),
  );
}
