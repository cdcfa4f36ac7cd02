// A shower of small buttons for whoever has won.

import { html } from "../dom.js";
import { pieceIcon } from "./looks.js";

const COLOURS = ["red", "blue", "yellow", "green"];
const BUTTONS = 36;

export function confetti(look) {
  const shower = html("div", { class: "confetti" });
  const falls = Array.from({ length: BUTTONS }, (_, index) => {
    const piece = shower.appendChild(html("span", {}, pieceIcon(look, { colour: COLOURS[index % COLOURS.length] })));
    Object.assign(piece.style, { left: `${(100 * index) / BUTTONS}%`, scale: 0.6 + 0.5 * Math.random() });
    const frames = [{ translate: "0 -10vh" }, { translate: "0 110vh", rotate: `${720 * Math.random() - 360}deg` }];
    const timing = { duration: 1600 + 900 * Math.random(), delay: 900 * Math.random(), easing: "ease-in", fill: "both" };
    return piece.animate(frames, timing).finished;
  });
  Promise.allSettled(falls).then(() => shower.remove());
  return shower;
}
