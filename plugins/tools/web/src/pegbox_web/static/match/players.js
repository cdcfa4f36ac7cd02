// The players, with what each holds and has scored.

import { pieceIcon, seatIcon } from "../board/looks.js";
import { html, icon, put } from "../dom.js";
import { teamBadge } from "../teams.js";
import { botName, capital, seatName } from "../words.js";
import { sealedSeats } from "./turns.js";

const FEW = 3;

export class Players {
  #look;
  element = html("ul", { class: "players", "aria-label": "Players" });

  constructor(look) {
    this.#look = look;
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** `table` has the seats that are `here` and `away`, and the `current` ones. */
  show(view, table) {
    put(
      this.element,
      view.players.map((_, seat) => this.#card(view, seat, table)),
    );
    this.element.classList.toggle("many", view.seats.length > FEW);
    this.#reveal();
  }

  clear() {
    put(this.element);
  }

  #card(view, seat, table) {
    const score = scoreOf(view, seat);
    const hands = view.scene.hands.filter((each) => each.seat === seat);
    const hasWon = view.outcome?.winners.includes(seat);
    const hasChosen = sealedSeats(view).includes(seat);
    const [picture, words] = role(view, seat, table);
    const badge = hasWon ? "crown" : hasChosen ? "yes" : picture;
    return html(
      "li",
      { class: `player${hasWon ? " winner" : ""}`, "aria-current": table.current.includes(seat) && "true" },
      html("span", { class: "token" }, seatIcon(this.#look, view, seat), badge && icon(badge)),
      html(
        "span",
        { class: "who" },
        html("strong", {}, html("bdi", {}, seatName(view, seat))),
        html(
          "small",
          {},
          [view.players[seat].name && capital(view.seats[seat]), words, hasChosen && "Has chosen"]
            .filter(Boolean)
            .join(" · "),
        ),
      ),
      teamBadge(view, seat),
      hands.length > 0 && html("span", { class: "hands" }, held(hands, this.#look)),
      score && html("span", { class: "score" }, html("b", {}, score.points), html("small", {}, score.detail)),
    );
  }

  /** Where not all the cards fit, the winner's or the mover's is in sight. */
  #reveal() {
    const list = this.element;
    const card = list.querySelector(".winner, [aria-current]");
    const overflows = list.scrollWidth > list.clientWidth || list.scrollHeight > list.clientHeight;
    list.tabIndex = overflows ? 0 : -1;
    if (!overflows || !card) return;
    list.scrollTo(
      card.offsetLeft - (list.clientWidth - card.offsetWidth) / 2,
      card.offsetTop - (list.clientHeight - card.offsetHeight) / 2,
    );
  }
}

/** The scene's score, with what the end is worth to the seat if the game says so. */
function scoreOf({ scene, outcome }, seat) {
  const score = scene.scores.find((each) => each.seat === seat);
  const payoff = outcome?.payoffs?.[seat];
  if (payoff === undefined || payoff === score?.points) return score;
  const points = payoff.toLocaleString("en", { signDisplay: "exceptZero" });
  return score ? { ...score, detail: [score.detail, `worth ${points}`].filter(Boolean).join(", ") } : { points };
}

/** A picture and words for who has the seat. */
function role(view, seat, { here, away }) {
  const { player, joined } = view.players[seat];
  if (player !== "human") return ["bot", botName(player)];
  if (here.includes(seat)) return here.length === 1 ? ["person", "You"] : [];
  if (!away.includes(seat)) return [];
  return joined ? ["away", "Away"] : ["wait", "Has not joined"];
}

function held(hands, look) {
  const pile = (hand) => {
    const spoken = `${hand.colour}${hand.back ? ` and ${hand.back}` : ""}`;
    return html(
      "span",
      { class: "pile" },
      pieceIcon(look, hand),
      hand.count,
      html("span", { class: "spoken" }, ` ${spoken} `),
    );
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
