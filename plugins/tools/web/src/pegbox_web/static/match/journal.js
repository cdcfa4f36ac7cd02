// The moves so far: to read, to step through, and to add to by typing.

import { seatIcon } from "../board/looks.js";
import { button, html, icon, put } from "../dom.js";
import { seatName } from "../words.js";
import { stepWords } from "./verbs.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

/** What people are told of a step. Remembering the rest is part of the game. */
export function stepText(view, { seat, text, written, public: told }, aid) {
  const shown = aid ? text : told;
  return shown === text && written && written !== text ? written : stepWords(view, shown, seat);
}

export class Journal {
  #session;
  #look;
  #keys = [];
  #list = html("ol", { class: "steps", "aria-label": "Moves so far" });
  #place = html("span", { class: "place" });
  #input = html("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move",
    autocapitalize: "none",
    autocomplete: "off",
  });
  #remarks = html("p", { class: "remarks", tabindex: 0 });
  #form;

  constructor(session, look, play) {
    [this.#session, this.#look] = [session, look];
    const now = () => session.pastStep ?? session.latest.step;
    const go = (name, label, step) =>
      button(
        { class: "quiet", "aria-label": label, "data-repeats": true, onclick: () => void session.goTo(step()) },
        icon(name),
      );
    const onsubmit = async (event) => {
      event.preventDefault();
      if (this.#input.value.trim() && (await play(this.#input.value))) this.#input.value = "";
    };
    this.#form = html("form", { class: "typed", onsubmit }, this.#input, html("button", {}, icon("play"), "Move"));
    this.#list.addEventListener("click", ({ target }) => {
      const item = target.closest("li");
      if (item) session.goTo([...this.#list.children].indexOf(item) + 1);
    });
    this.#list.tabIndex = 0;
    new ResizeObserver(() => this.#reveal()).observe(this.#list); // a hidden list cannot scroll
    const onkeydown = ({ key }) => key in ARROWS && session.goTo(now() + ARROWS[key]);
    this.#list.addEventListener("keydown", onkeydown);
    const stepper = html(
      "div",
      { class: "stepper", onkeydown },
      go("first", "First position", () => 0),
      go("back", "Step back", () => now() - 1),
      this.#place,
      go("forward", "Step forward", () => now() + 1),
      go("last", "Last position", () => Infinity),
    );
    /** The arrows and a record's remarks, which the page of a record keeps beside the board. */
    this.reader = html("div", { class: "reader" }, stepper, this.#remarks);
    this.element = html("div", { class: "journal" }, this.reader, this.#list, this.#form);
  }

  show(view) {
    const { latest, pastStep, aid, seats } = this.#session;
    const { history, outcome } = pastStep === null ? view : latest;
    const texts = history.map((step) => stepText(view, step, aid || outcome));
    const keys = history.map(({ seat }, index) => `${seat} ${texts[index]}`);
    let same = 0;
    while (same < keys.length && keys[same] === this.#keys[same]) same++;
    while (this.#list.children.length > same) this.#list.lastChild.remove();
    for (let index = same; index < keys.length; index++) {
      const { seat } = history[index];
      const who = html("span", { class: "spoken" }, `${seatName(view, seat)} `);
      this.#list.append(
        html("li", {}, seat < 0 ? icon("chance") : seatIcon(this.#look, view, seat), who, texts[index]),
      );
    }
    this.#keys = keys;

    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#list.children[view.step - 1]?.setAttribute("aria-current", "step");
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
    this.#list.style.setProperty("--columns", longest > 5 ? 2 : 4);
    this.#reveal();
    put(this.#place, `${view.step} of ${history.length}`);
    put(this.#remarks, view.remarks.join("\n")).hidden = !view.remarks.length;
    this.#form.hidden = !seats.length || Boolean(latest.outcome);
  }

  clear() {
    this.#keys = [];
    put(this.#list);
  }

  #reveal() {
    const current = this.#list.querySelector("[aria-current]");
    this.#list.scrollTop = current ? current.offsetTop - this.#list.clientHeight / 2 : 0;
  }
}
