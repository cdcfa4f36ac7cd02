// The players, with what each holds and has scored.

import { pieceIcon, seatIcon } from "../board/looks.js";
import { html, icon } from "../dom.js";
import { botName, capital, seatName } from "../words.js";

export function playerCards(view, look, here) {
  return view.players.map((_, seat) => {
    const score = view.scene.scores.find((each) => each.seat === seat);
    const hands = view.scene.hands.filter((each) => each.seat === seat);
    const hasWon = view.outcome?.winners.includes(seat);
    return html(
      "li",
      { class: `player${hasWon ? " winner" : ""}`, "aria-current": seat === view.turn && "true" },
      seatIcon(look, view, seat),
      html(
        "span",
        { class: "who" },
        html("strong", {}, html("bdi", {}, seatName(view, seat)), hasWon && icon("crown")),
        html("small", {}, role(view, seat, here)),
      ),
      hands.length > 0 && html("span", { class: "hands" }, held(hands, look)),
      score && html("span", { class: "score" }, html("b", {}, score.points), html("small", {}, score.detail)),
    );
  });
}

function role(view, seat, here) {
  const { player, name, joined } = view.players[seat];
  let words = "";
  if (player !== "human") words = botName(player);
  else if (here.includes(seat)) words = here.length === 1 ? "You" : "";
  else if (!joined) words = "Has not joined yet";
  return [name && capital(view.seats[seat]), words].filter(Boolean).join(" · ");
}

function held(hands, look) {
  const pile = (hand) => {
    const spoken = `${hand.colour}${hand.back ? ` and ${hand.back}` : ""}`;
    return html("span", { class: "pile" }, pieceIcon(look, hand), hand.count, html("span", { class: "spoken" }, ` ${spoken} `));
  };
  return [...new Set(hands.map(({ label }) => label))].map((label) =>
    html(
      "span",
      { class: "hand" },
      html("span", {}, hands.filter((hand) => hand.label === label).map(pile)),
      html("small", {}, label),
    ),
  );
}
