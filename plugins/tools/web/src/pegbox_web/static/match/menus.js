// Buttons for moves that taps cannot tell apart. Many are asked about one choice at a time.

import { parsed } from "../board/art.js";
import { pieceIcon } from "../board/looks.js";
import { button, icon } from "../dom.js";
import { capital, spaced } from "../words.js";
import { moveButton } from "./choices.js";
import { partsOf } from "./verbs.js";

const FEW = 8;

/** A button for each move, or for each group of them. It calls `play(move)`, or `narrow(moves)`. */
export function menu(view, look, moves, { play, narrow, words }) {
  const wordsOf = (move) => (view.choices && Object.hasOwn(view.choices, move) ? view.choices[move] : []);
  const slot = firstDifference(moves.map(wordsOf));
  const single = (move) => {
    const word = wordsOf(move)[slot];
    const picture = view.pictures && Object.hasOwn(view.pictures, word) && view.pictures[word];
    const spelled = wordsOf(move).length > 1 && !view.written && !view.moves[move].some(Boolean) && !Object.hasOwn(view.scene.buttons, move);
    const said = words(move) ?? (spelled ? capital(spaced([partsOf(view, move).verb, ...wordsOf(move)].join(" ").trim())) : undefined);
    if (!picture || Object.hasOwn(view.scene.buttons, move)) return moveButton(view, look, move, () => play(move), said);
    const art = parsed(picture.svg);
    art.setAttribute("class", "chip");
    art.setAttribute("aria-hidden", "true");
    return button({ class: "action", "data-move": move, onclick: () => play(move) }, art, capital(picture.words));
  };
  if (moves.length <= FEW) return moves.map(single);

  const verbOf = (move) => partsOf(view, move).verb;
  const hasOneVerb = new Set(moves.map(verbOf)).size === 1;
  const groups = new Map();
  for (const move of moves) {
    const said = hasOneVerb ? wordsOf(move).slice(0, slot + 1) : [];
    const name = wordsOf(move).length && spaced([verbOf(move), ...said].join(" ").trim());
    groups.set(name || move, [...(groups.get(name || move) ?? []), move]);
  }
  if (groups.size === 1) return moves.map(single);
  return [...groups].map(([name, group]) => {
    if (group.length === 1) return single(group[0]);
    const token = hasOneVerb ? pieceIcon(look, { colour: "plain", text: wordsOf(group[0])[slot].slice(0, 2) }) : icon("list");
    return Object.assign(button({ class: "action", onclick: () => narrow(group) }, token, `${capital(name)}…`), { moves: group });
  });
}

/** The first slot in which lists of words differ. */
function firstDifference(lists) {
  const longest = lists.reduce((most, list) => (list.length > most.length ? list : most), []);
  return Math.max(0, longest.findIndex((word, slot) => lists.some((list) => list[slot] !== word)));
}
