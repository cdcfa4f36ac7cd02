// What a review says, in few words.

import { stepWords } from "../match/verbs.js";
import { listed, seatName } from "../words.js";

/** The seats of each side that the graph tells of. */
export function chartedSides({ teams, graph }) {
  const sides = [...new Set(teams)].map((team) => [...teams.keys()].filter((seat) => teams[seat] === team));
  return sides.filter(([seat]) => graph.length && graph[0].chances[seat] !== null);
}

/** The values of the graph's last point up to a step. */
export const chancesAt = ({ graph }, step) => (graph.findLast((point) => point.step <= step) ?? graph[0])?.chances;

const measure = (review) => (review.payoff_range ? "Expected payoff" : "Chance to win");

/** A value from 0 to 1 as the payoff that it stands for, or as a percentage, of which only a proof gets 0 or 100. */
function worth({ payoff_range: range }, value) {
  if (!range) return `${Number.isInteger(value) ? 100 * value : Math.min(Math.max(Math.round(100 * value), 1), 99)}%`;
  return (range[0] + value * (range[1] - range[0])).toLocaleString("en", { maximumFractionDigits: 2, signDisplay: "exceptZero" });
}

export const placeWords = (step) => (step ? `After move ${step}` : "Before the first move");

export function chanceWords(review, view, step) {
  const chances = chancesAt(review, step);
  const each = (seats) => `${listed(seats.map((seat) => seatName(view, seat)))} ${worth(review, chances[seats[0]])}`;
  return chances ? `${measure(review)}: ${chartedSides(review).map(each).join(", ")}.` : "";
}

function moveWords(view, { signs, written }, move) {
  const { button, cells } = signs[move];
  if (button) return cells.length ? `${button} (${cells.at(-1)})` : button;
  return written[move] === move ? stepWords(view, move) : written[move];
}

/** A turning point as a `headline` and a `detail`. */
export function verdict(review, view, point) {
  const values = `from ${worth(review, point.best_value)} to ${worth(review, point.value)}`;
  return {
    headline: `${moveWords(view, point, point.best)} was better`,
    detail: `${seatName(view, point.seat)} played ${moveWords(view, point, point.move)}. The ${measure(review).toLowerCase()} fell ${values}.`,
  };
}

export function summary({ turning_points: points, skipped }) {
  const found = !points.length && "No clear mistake was found.";
  return [found, skipped > 0 && `There was no time for ${skipped} of the moves.`].filter(Boolean).join(" ");
}
