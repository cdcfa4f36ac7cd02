// Who stood better, as a graph that is also a slider over the game's steps.

import { seatIcon, seatPaint } from "../board/looks.js";
import { html, svg } from "../dom.js";
import { chanceWords, chartedSides, placeWords } from "./words.js";

const KEYS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };
const SNAP = 12; // pixels within which a tap means a turning point
const SPARE_PAINTS = ["#e8761c", "#12898c", "#7b43ab", "#f29bbd", "#6f4222", "#83888f"]; // for seats without a colour

export class Graph {
  #review;
  #view;
  #step = 0;
  #cursor = html("span", { class: "cursor" });
  #slider;

  /** `go(step)` shows a position. */
  constructor(review, view, look, go) {
    [this.#review, this.#view] = [review, view];
    const sides = chartedSides(review);
    const painted = (element, side) => {
      const paint = (found) => (element.style.color = found ?? SPARE_PAINTS[side % SPARE_PAINTS.length]);
      seatPaint(look, view, sides[side][0]).then(paint);
      return element;
    };
    const slide = (event) => event.buttons === 1 && go(this.#stepUnder(event));
    const onpointerdown = (event) => {
      this.#slider.setPointerCapture(event.pointerId);
      slide(event);
    };
    const onkeydown = (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      go((this.#step = Math.max(0, Math.min(this.#step + KEYS[event.key], review.steps))));
    };
    const onpointermove = (event) => this.#slider.hasPointerCapture(event.pointerId) && slide(event);
    const range = { "aria-valuemin": 0, "aria-valuemax": review.steps };
    this.#slider = html(
      "div",
      { class: "plot", role: "slider", tabindex: 0, "aria-label": "Who stood better", ...range, onpointerdown, onpointermove, onkeydown },
      svg(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
        review.duel && sides.length ? this.#areas(sides[0][0], painted) : sides.map(([seat], side) => painted(this.#line(seat), side)),
        svg("path", { class: "middle", d: "M0 .5H1" }),
      ),
      this.#cursor,
      review.turning_points.map((point, index) => this.#pin(point, index + 1)),
    );
    const key = sides.map(([seat], side) => html("span", {}, seatIcon(look, view, seat), painted(html("i"), side)));
    this.element = html("div", { class: review.duel ? "graph duel" : "graph" }, html("div", { class: "key" }, key), this.#slider);
  }

  show(step) {
    this.#step = step;
    this.#cursor.style.left = `${100 * this.#across(step)}%`;
    this.#slider.setAttribute("aria-valuenow", step);
    this.#slider.setAttribute("aria-valuetext", `${placeWords(step)}. ${chanceWords(this.#review, this.#view, step)}`);
  }

  #across = (step) => step / Math.max(this.#review.steps, 1);

  /** A seat's values as points, drawn out to both edges. */
  #points(seat) {
    const { graph, steps } = this.#review;
    const all = [{ ...graph[0], step: 0 }, ...graph, { ...graph.at(-1), step: Math.max(steps, 1) }];
    return all.map(({ step, chances }) => `${this.#across(step)},${1 - chances[seat]}`).join(" ");
  }

  /** The better a side stands, the more of the graph has its colour. */
  #areas(seat, painted) {
    const points = this.#points(seat);
    return [
      painted(svg("rect", { width: 1, height: 1 }), 1),
      painted(svg("polygon", { points: `0,1 ${points} 1,1` }), 0),
      svg("polyline", { class: "border", points }),
    ];
  }

  #line(seat) {
    const points = this.#points(seat);
    return svg("g", {}, svg("polyline", { class: "outline", points }), svg("polyline", { points }));
  }

  #pin({ position }, number) {
    const pin = html("span", { class: "pin", "aria-hidden": "true" }, number);
    pin.style.left = `${100 * this.#across(position)}%`;
    return pin;
  }

  #stepUnder({ clientX }) {
    const [{ left, width }, { steps, turning_points: points }] = [this.#slider.getBoundingClientRect(), this.#review];
    const away = (step) => Math.abs(left + width * this.#across(step) - clientX);
    const [near] = points.map(({ position }) => position).filter((step) => away(step) < SNAP).sort((a, b) => away(a) - away(b));
    return near ?? Math.max(0, Math.round(((clientX - left) / width) * steps));
  }
}
