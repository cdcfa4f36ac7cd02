// The trays' cards, dice and pieces as buttons, for fingers, the mouse, the keyboard and screen readers.

import { distance } from "./aim.js";
import { moveTo } from "./art.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const DRAG_BEGINS = 12; // pixels
const THROWN = 110; // how far a piece must be carried, in its own units, to be more than picked
const CLICK_FOLLOWS = 400; // milliseconds after a release, at most

export class Things {
  #trays;
  #handlers;
  /** The viewer's own and the table's, where they have names. */
  #buttons = [];
  #offered = [];
  #cursor = 0;
  #press = null;

  /** The handlers are `pick(thing)`, `lift(thing)`, `drop(thing, event)` and `cancel()`. */
  constructor(trays, handlers) {
    [this.#trays, this.#handlers] = [trays, handlers];
    const { element } = trays;
    element.setAttribute("role", "group");
    element.setAttribute("aria-label", "Hands and table. Arrow keys move, N finds the next playable piece, Enter picks.");
    element.addEventListener("click", (event) => this.#click(event));
    element.addEventListener("keydown", (event) => this.#key(event));
    element.addEventListener("pointerdown", (event) => this.#begin(event));
    element.addEventListener("pointermove", (event) => this.#carry(event));
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", () => this.#putBack());
  }

  /** Say which `names` can be picked, which keys are `held`, and which names are `hinted` or were `played`. */
  update(viewer, { names, held, hinted, played = [] }) {
    const { things, groups, element: all } = this.#trays;
    all.setAttribute("aria-hidden", !groups.length);
    for (const { element, words } of groups) set(element, { role: "group", "aria-label": words });
    this.#buttons = this.own(viewer);
    this.#offered = this.#buttons.filter(({ piece, key }) => names.includes(piece.cell) || held.includes(key));
    const inPlay = new Set(this.#offered.filter(({ key }) => !held.includes(key)).map(({ tray }) => tray));
    for (const thing of things) {
      const { element, piece, tray, key } = thing;
      const [isButton, isOffered, isHeld] = [this.#buttons.includes(thing), this.#offered.includes(thing), held.includes(key)];
      set(element, { role: isButton ? "button" : "img", "aria-label": isOffered && !isHeld ? `${piece.words}, playable` : piece.words });
      if (isButton) set(element, { "aria-pressed": isHeld, "data-name": piece.cell, tabindex: -1 });
      element.classList.toggle("offered", isOffered);
      element.classList.toggle("idle", !isOffered && inPlay.has(tray));
      element.classList.toggle("suggested", isButton && hinted.includes(piece.cell));
      element.classList.toggle("played", isButton && played.includes(piece.cell));
    }
    this.#rest(this.#buttons[Math.min(this.#cursor, this.#buttons.length - 1)]);
  }

  own = (viewer) =>
    this.#trays.things.filter(({ piece, tray }) => piece.cell && !tray.in_middle && [null, viewer].includes(tray.seat));

  get hasFocus() {
    return this.#trays.element.contains(document.activeElement);
  }

  /** Gives whether there is a piece to focus. */
  focus(thing = this.#offered.includes(this.#buttons[this.#cursor]) ? this.#buttons[this.#cursor] : (this.#offered[0] ?? this.#buttons[0])) {
    this.#rest(thing);
    thing?.element.focus({ preventScroll: true });
    return Boolean(thing);
  }

  /** The button of a piece with this name that is not yet picked. */
  button = (name) => this.#buttons.find(({ piece, element }) => piece.cell === name && element.ariaPressed !== "true")?.element;

  #rest(thing) {
    if (!thing) return;
    this.#buttons[this.#cursor]?.element.setAttribute("tabindex", -1);
    this.#cursor = this.#buttons.indexOf(thing);
    thing.element.setAttribute("tabindex", 0);
  }

  #under = ({ target }) => this.#buttons.find(({ element }) => element.contains(target));

  #click(event) {
    const press = event.timeStamp - this.#press?.releasedAt < CLICK_FOLLOWS ? this.#press : null;
    this.#press = null;
    const thing = press?.thing ?? this.#under(event);
    if (press?.isDrag || !this.#buttons.includes(thing)) return;
    this.#rest(thing);
    this.#handlers.pick(thing);
  }

  #key(event) {
    const [thing, all] = [this.#under(event), this.#buttons];
    if (!thing || event.ctrlKey || event.metaKey || event.altKey) return;
    const index = all.indexOf(thing);
    const onward = [...all.slice(index + 1), ...all.slice(0, index)].filter((other) => this.#offered.includes(other));
    if (event.key in STEPS) this.focus(all[index + STEPS[event.key]] ?? thing);
    else if (event.key === "Enter" || event.key === " ") this.#handlers.pick(thing);
    else if (event.key === "Escape") this.#handlers.cancel();
    else if (event.key.toLowerCase() === "n") this.focus(onward.at(event.shiftKey ? -1 : 0) ?? thing);
    else return;
    event.preventDefault();
  }

  #begin(event) {
    this.#putBack();
    const thing = event.isPrimary && !event.button && this.#under(event);
    if (thing) this.#press = { thing, start: { x: event.clientX, y: event.clientY } };
  }

  /** How far the finger has come, in the picture's units. */
  #way({ clientX, clientY }) {
    const [{ start }, { a: pixels }] = [this.#press, this.#trays.element.getScreenCTM()];
    return { x: (clientX - start.x) / pixels, y: (clientY - start.y) / pixels };
  }

  #carry(event) {
    const press = this.#press;
    if (!press || press.releasedAt || !event.isPrimary || !this.#offered.includes(press.thing)) return;
    if (!event.buttons) return this.#putBack();
    const { element, place, scale } = press.thing;
    if (!press.isDrag && distance({ x: event.clientX, y: event.clientY }, press.start) > DRAG_BEGINS) {
      press.isDrag = true;
      this.#trays.element.setPointerCapture(event.pointerId);
      this.#handlers.lift(press.thing);
    }
    const { x, y } = this.#way(event);
    if (press.isDrag) element.style.transform = moveTo({ x: place.x + x, y: place.y + y }, scale);
  }

  async #release(event) {
    const press = this.#press;
    if (!press || press.releasedAt) return;
    press.releasedAt = event.timeStamp;
    if (!press.isDrag) return;
    const { thing } = press;
    const [home, { x, y }] = [thing.place, this.#way(event)];
    thing.place = { x: home.x + x, y: home.y + y }; // if it is played, it glides on from here
    if (Math.hypot(x, y) > THROWN * thing.scale) await this.#handlers.drop(thing, event);
    thing.element.style.transform = moveTo((thing.place = home), thing.scale);
  }

  #putBack() {
    const { thing, isDrag } = this.#press ?? {};
    if (isDrag) thing.element.style.transform = moveTo(thing.place, thing.scale);
    this.#press = null;
  }
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}
