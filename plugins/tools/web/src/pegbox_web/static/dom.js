// Building elements. Strings always become text nodes, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return put(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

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

const ICONS = {
  play: "M8 5l11 7-11 7z",
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-3.5 10.9V15h7v-1.1A6 6 0 0 0 12 3z",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  resign: "M5 21V4M5 4c5-3 8 3 14 0v10c-6 3-9-3-14 0",
  again: "M20 12a8 8 0 1 1-2.5-5.8M20 3v5h-5",
  share: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2h-2zM20 14v2M14 20h2M20 20h-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  remove: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  close: "M6 6l12 12M18 6L6 18",
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  chance: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8.5 8.5h0M12 12h0M15.5 15.5h0",
  crown: "M4 18L3 7l5 4 4-7 4 7 5-4-1 11z",
};

export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );

export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, children);

/** Show a modal sheet. It leaves the document when it is closed. */
export function sheet(title, ...children) {
  const dialog = html(
    "dialog",
    { class: "sheet paper", "aria-label": title, onclose: () => dialog.remove() },
    html("h2", {}, title),
    children,
    button({ class: "quiet shut", "aria-label": "Close", onclick: () => dialog.close() }, icon("close")),
  );
  document.querySelector("main").append(dialog);
  dialog.showModal();
  return dialog;
}

/** Resolves to whether the person pressed `yes`. */
export function confirmed(question, yes, no) {
  const dialog = sheet(
    question,
    html(
      "div",
      { class: "row" },
      button({ onclick: () => dialog.close() }, no),
      button({ class: "primary", onclick: () => dialog.close("yes") }, yes),
    ),
  );
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes")),
  );
}

export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
