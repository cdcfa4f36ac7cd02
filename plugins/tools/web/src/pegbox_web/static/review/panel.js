// The review of a finished match, beside its board: the graph, and a button for each turning point.

import { eventsOf } from "../api.js";
import { seatIcon } from "../board/looks.js";
import { button, html, icon, put } from "../dom.js";
import { action } from "../match/action.js";
import { seatName, sentence } from "../words.js";
import { Graph } from "./graph.js";
import { chanceWords, placeWords, summary, verdict } from "./words.js";

export class ReviewPanel {
  #session;
  #look;
  #changed;
  #asking = null;
  #review = null;
  #graph = null;
  #chosen = null; // sealed moves share a position, so that alone does not say which is meant
  #buttons = [];
  #note = html("p", { role: "status" });
  #body = html("div");
  element = html("section", { class: "review paper", "aria-label": "Review", hidden: true }, this.#body, this.#note);

  /** `changed()` has the page show the same view anew. */
  constructor(session, look, changed) {
    [this.#session, this.#look, this.#changed] = [session, look, changed];
  }

  get isOpen() {
    return !this.element.hidden;
  }

  toggle() {
    if (this.isOpen) {
      this.close();
      this.#session.goTo(Infinity);
    } else {
      this.element.hidden = false;
      this.#load();
    }
    this.#changed();
  }

  close() {
    this.#asking?.abort();
    this.#review = this.#graph = this.#chosen = null;
    this.element.hidden = true;
  }

  /** Follow the view on the screen. Gives the turning point that it shows, if any. */
  show(view) {
    if (!this.#session.latest.outcome) this.close();
    if (!this.#review) return null;
    const point = this.#pointIn(view);
    this.#graph.show(view.step);
    this.#buttons.forEach((each, index) => each.setAttribute("aria-pressed", this.#review.turning_points[index] === point));
    return point;
  }

  /** What the card by the board says of an earlier position, while there is a review. */
  standing(view) {
    if (!this.#review || this.#session.pastStep === null) return null;
    const point = this.#pointIn(view);
    if (point) return { mood: "better", ...verdict(this.#review, view, point) };
    return { mood: "review", headline: placeWords(view.step), detail: chanceWords(this.#review, view, view.step) };
  }

  #pointsAt = (step) => [this.#chosen, ...this.#review.turning_points].filter((point) => point?.position === step);

  /** Where there are secrets, a move is shown only in its player's view. */
  #pointIn = ({ step, secrets, seat }) => this.#pointsAt(step).find((point) => !secrets || point.seat === seat) ?? null;

  async #goTo(step, point = this.#pointsAt(step)[0]) {
    const session = this.#session;
    const isAnothers = point && session.latest.secrets && !session.latest.keeps_secrets;
    this.#chosen = point;
    await session.goTo(step, isAnothers ? point.seat : null);
    this.#changed();
  }

  async #load() {
    const { signal } = (this.#asking = new AbortController());
    const asker = document.activeElement;
    // The keyboard goes on to the answer, unless it has been taken elsewhere meanwhile.
    const lead = (element) => [asker, document.body].includes(document.activeElement) && element.focus({ preventScroll: true });
    const bar = html("progress", { "aria-label": "Review" });
    put(this.#body, html("div", { class: "row" }, icon("bot"), bar));
    put(this.#note, "Looking at every move…");
    try {
      const how = { signal: AbortSignal.any([signal, this.#session.ended]), repeats: false };
      for await (const event of eventsOf(await this.#session.request("/review", how))) {
        if (event?.review) return lead(this.#fill(event.review));
        if (event?.detail) throw new Error(event.detail);
        const words = event?.progress === null ? "Waiting for other reviews…" : "Looking at every move…";
        if (words !== this.#note.textContent) put(this.#note, words);
        if (event?.progress) bar.value = event.progress;
      }
      throw new Error("the review was cut short");
    } catch (error) {
      if (signal.aborted) return;
      lead(put(this.#body, action("again", "Try again", () => void this.#load())).firstChild);
      put(this.#note, sentence(error.message));
    }
  }

  /** Gives the control to begin with. */
  #fill(review) {
    const { latest, seats, pastStep } = this.#session;
    const points = review.turning_points;
    const pointButton = (point, index) =>
      button(
        {
          "aria-label": `Turning point ${index + 1}: move ${point.step + 1}, by ${seatName(latest, point.seat)}`,
          onclick: () => void this.#goTo(point.position, point),
        },
        html("span", { class: "pin" }, index + 1),
        seatIcon(this.#look, latest, point.seat),
      );
    this.#review = review;
    this.#graph = new Graph(review, latest, this.#look, (step) => this.#goTo(step));
    this.#buttons = points.map(pointButton);
    put(this.#body, this.#graph.element, points.length > 0 && html("div", { class: "points" }, this.#buttons));
    put(this.#note, html("span", { class: "spoken" }, "The review is ready. "), summary(review));
    this.#changed();
    const first = points.find(({ seat }) => seats.includes(seat)) ?? points[0];
    if (first && pastStep === null) this.#goTo(first.position, first);
    return this.#buttons[points.indexOf(first)] ?? this.#graph.element.querySelector(".plot");
  }
}
