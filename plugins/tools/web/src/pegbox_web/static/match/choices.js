// A move as a button, with a picture for those who cannot read.

import { pieceIcon } from "../board/looks.js";
import { button, icon } from "../dom.js";
import { stepWords, verbPicture } from "./verbs.js";

export function moveButton(view, look, move, onclick, words = moveWords(view, move)) {
  return button({ class: "action", "data-move": move, onclick }, movePicture(view, look, move, words), words);
}

/** A move as its game names or writes it, or else in words that are made from its text. */
export function moveWords(view, move) {
  const [own] = [view.scene.buttons, view.written ?? {}].filter(
    (words) => Object.hasOwn(words, move) && words[move] !== move,
  );
  return own?.[move] ?? stepWords(view, move);
}

/** The piece that the words name, or their verb's picture, or else a token with a number or a letter. */
function movePicture({ colours }, look, move, words) {
  const all = words.toLowerCase().split(/[\s,./]+/);
  const [colour, back] = all.filter((word) => colours.includes(word));
  if (colour) return pieceIcon(look, { colour, back });
  const number = all.findLast((word) => /^\d{1,2}$/.test(word));
  const picture = verbPicture(`${words} ${move}`);
  if (picture && !number) return icon(picture);
  return pieceIcon(look, { colour: "plain", text: number ?? [...(all.findLast(Boolean) ?? move)][0].toUpperCase() });
}
