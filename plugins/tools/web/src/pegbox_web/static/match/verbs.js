// Words and pictures for moves, from nothing but how any game writes them.

import { capital, seatName, spaced } from "../words.js";

/** Verbs that many games share: a picture, and how to tell that somebody did it. */
const VERBS = new Map([
  ["pass", ["pass", "passed"]],
  ["skip", ["pass", "skipped"]],
  ["check", ["pass", "checked"]],
  ["done", ["stop", ""]], // the end of a turn is no news
  ["stop", ["stop", "stopped"]],
  ["stand", ["stop", "stood"]],
  ["hold", ["stop", "held"]],
  ["no", ["close", "said no to"]],
  ["fold", ["close", "folded"]],
  ["accept", ["yes", "accepted"]],
  ["call", ["yes", "called"]],
  ["resume", ["play", "resumed play"]],
  ["dead", ["mark", "changed the marks on"]],
  ["take", ["take", "took"]],
  ["flip", ["flip", "flipped"]],
  ["swap", ["flip", "swapped"]],
  ["claim", ["claim", "claimed"]],
  ["roll", ["chance", "rolled"]],
  ["bet", ["coins", "bet"]],
  ["raise", ["coins", "raised"]],
  ["home", ["home", "went home from"]],
]);

const CARD = /\b([2-9TJQKA])([CDHS])\b/g;
const SUITS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const hasCards = ({ scene }) => scene.trays.some(({ pieces, hidden }) => hidden || pieces.some(({ shape }) => shape === "card"));

/** The name of the picture for the first word in `text` that has one. */
export const verbPicture = (text) =>
  text
    .toLowerCase()
    .split(/[^a-z]+/)
    .map((word) => VERBS.get(word)?.[0])
    .find(Boolean);

/** How to say that somebody did this verb, or undefined if it is a game's own. */
export const pastTense = (verb) => VERBS.get(verb.toLowerCase())?.[1];

/** A move's verb, which a plain placing or slide lacks, and what it applies to. */
export function partsOf(view, text) {
  const isCell = (name) => view.scene.cells.some((cell) => cell.name === name);
  const [first] = text.split(/[^\p{L}\d]/u);
  if (isCell(text) || isCell(first) || (hasCards(view) && text.search(CARD) === 0)) return { verb: "", object: objectWords(view, text) };
  if (text.startsWith("x") && isCell(text.slice(1))) return { verb: "take", object: text.slice(1) };
  const [, verb, rest = ""] = text.match(/^([\p{L}_-]{2,})(?:[: ](.*))?$/u) ?? [text, "", text];
  return { verb: spaced(verb), object: objectWords(view, rest) };
}

/** A step as people read it: "Lot: Fox" for lot:player2, and "Flip a1" for flip:a1. */
export function stepWords(view, text, seat) {
  const { verb, object } = partsOf(view, text);
  return verb && object ? `${capital(verb)}${seat < 0 ? ":" : ""} ${object}` : capital(verb) || object;
}

function objectWords(view, text) {
  const seat = view.seats.findIndex((name) => name.replaceAll(" ", "") === text);
  if (seat >= 0) return seatName(view, seat);
  const colour = (initial) => view.colours.find((name) => name[0] === initial.toLowerCase()) ?? initial;
  if (hasCards(view)) text = text.replace(CARD, (_, rank, suit) => `${rank.replace("T", "10")}${SUITS[suit]}\ufe0e`).replaceAll("+", " ");
  return text
    .replace(/=\?+$/, "")
    .replace(/=([A-Z?]{2})$/, (_, faces) => ` ${[...faces].map(colour).join("/")}`)
    .replace(/[=:_]/g, " ");
}
