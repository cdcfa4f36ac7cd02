// Building elements. Strings always become text nodes, never markup.

import { oneAtATime } from "./gestures.js";
import { ICONS } from "./icons.js";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return put(element, children);
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's children. Lists are flattened, and null, false and "" are left out. */
export function put(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Text centred on a point. It is set large and shrunk, since browsers round tiny fonts badly. */
export const inscription = (text, { x, y, size, ...attributes }) =>
  svg("text", { y: 35, transform: `translate(${x} ${y}) scale(${size / 100})`, ...attributes }, text);

export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

/** A button. While a promise from its `onclick` is pending, it cannot be pressed again. */
export const button = ({ onclick, ...attributes }, ...children) =>
  html("button", { type: "button", onclick: onclick && oneAtATime(onclick), ...attributes }, children);

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
