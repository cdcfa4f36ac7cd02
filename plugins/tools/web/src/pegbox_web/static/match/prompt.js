// Whose turn it is and what to do, or who has won and why.

import { seatIcon } from "../board/looks.js";
import { html } from "../dom.js";
import { capital, seatName, sentence } from "../words.js";

export function promptCard(view, look, here) {
  const face = view.outcome ? view.outcome.winners[0] : view.turn;
  const [headline, detail] = view.outcome ? ending(view, here) : task(view, here);
  return [face >= 0 && seatIcon(look, view, face), html("p", {}, html("strong", {}, headline), " ", detail)];
}

function ending(view, here) {
  const { winners, reason } = view.outcome;
  const detail = view.scene.prompt.endsWith(`: ${reason}.`) ? sentence(reason) : view.scene.prompt;
  if (!winners.length) return ["A draw", detail];
  if (here.length === 1 && winners.includes(here[0])) return ["You win!", detail];
  const names = winners.map((seat) => seatName(view, seat)).join(" and ");
  return [`${names} ${winners.length === 1 ? "wins" : "win"}`, detail];
}

function task(view, here) {
  const { turn, seats, legal, scene } = view;
  if (turn < 0) return ["", scene.prompt];
  const opening = `${capital(seats[turn])} to move`; // the headline says that already
  const rest = scene.prompt.startsWith(opening) ? scene.prompt.slice(opening.length + ": ".length) : scene.prompt;
  const isYours = legal.length > 0 && here.length === 1;
  return [isYours ? "Your turn" : `${seatName(view, turn)} to move`, rest && sentence(rest)];
}
