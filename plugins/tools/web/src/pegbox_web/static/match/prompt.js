// Whose turn it is and what to do, or who has won and why.

import { seatIcon } from "../board/looks.js";
import { html, icon } from "../dom.js";
import { capital, counted, listed, seatName, sentence, withNames } from "../words.js";
import { movers } from "./turns.js";

const MOST_NAMED = 3;
const PICTURES = { covering: "wait", past: "past", review: "graph", better: "star", won: "won", lost: "lost", drawn: "drawn" };

/**
 * How the match stands for the people at this device: a `headline` and a `detail`, the `seat` that
 * they are about, and a `mood`, which sets the card's picture and colours.
 */
export function standing(view, session) {
  if (session.isHandingOver(view)) {
    return {
      mood: "covering",
      seat: view.seat,
      headline: "Your move is made",
      detail: "Keep the device until the cover is down.",
    };
  }
  if (view.outcome) return ending(view, session.seats);
  if (session.pastStep === null) return task(view, session.seats);
  const place = view.step ? `After move ${view.step} of ${session.latest.step}.` : "Before the first move.";
  if (view.study)
    return { mood: "study", seat: view.turn, headline: `${seatName(view, view.turn)} to move`, detail: place };
  return { mood: "past", headline: "Looking back", detail: place };
}

export function promptCard(view, look, { mood, seat, headline, detail }) {
  return [
    mood in PICTURES && icon(PICTURES[mood]),
    (mood === "won" || !(mood in PICTURES)) && seat >= 0 && seatIcon(look, view, seat),
    html("p", {}, html("strong", {}, headline), " ", detail),
  ];
}

const named = (view, seats) =>
  seats.length > MOST_NAMED ? [counted(seats.length, "player")] : seats.map((seat) => seatName(view, seat));

function ending(view, here) {
  const { winners, reason } = view.outcome;
  const told = view.scene.prompt.endsWith(`: ${reason}.`) ? reason : view.scene.prompt;
  const detail = sentence(withNames(view, told));
  // A record may give a result, such as "void", that is neither a win nor a draw.
  if (!winners.length && view.study) return { mood: "over", headline: "The end", detail };
  if (view.outcome.lost) return { mood: "lost", headline: "The game is lost", detail };
  if (!winners.length) return { mood: "drawn", headline: "A draw", detail };
  const hasWon = winners.some((seat) => here.includes(seat));
  const mood = hasWon ? "won" : here.length ? "lost" : "over";
  const isYou = (seat) => here.length === 1 && seat === here[0];
  const others = winners.filter((seat) => !isYou(seat));
  if (!others.length) return { mood, headline: "You win!", detail };
  const names = listed([others.length < winners.length ? "You" : [], named(view, others)].flat());
  return {
    mood,
    seat: winners[0],
    headline: `${names} ${winners.length === 1 ? "wins" : "win"}${hasWon ? "!" : ""}`,
    detail,
  };
}

function task(view, here) {
  const { turn, seats, legal, scene } = view;
  if (turn < 0) return { mood: "waiting", headline: "", detail: scene.prompt };
  if (!legal.length && scene.prompt.startsWith("Waiting for")) {
    return { mood: "waiting", seat: turn, headline: `Waiting for ${listed(named(view, movers(view)))}`, detail: "" };
  }
  const opening = `${capital(seats[turn])} to move`; // the headline says that already
  const rest = scene.prompt.startsWith(opening) ? scene.prompt.slice(opening.length + ": ".length) : scene.prompt;
  return {
    mood: legal.length ? "yours" : "waiting",
    seat: turn,
    headline: legal.length && here.length === 1 ? "Your turn" : `${seatName(view, turn)} to move`,
    detail: rest && sentence(withNames(view, rest)),
  };
}
