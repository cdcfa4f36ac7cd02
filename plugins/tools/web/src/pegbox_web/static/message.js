// A short message. A refusal appears by the finger that caused it, and the rest where the page puts them.

import { html, icon, put } from "./dom.js";
import { fingerPlace } from "./gestures.js";
import { chime, speak } from "./sound.js";

const LASTS = { refusal: 4000, notice: 10_000 }; // a hint stays until it is replaced
const FINGERTIP = 28;
const MARGIN = 6;

export const message = html("div", { class: "message", role: "alert" });
let timer;

/** Show words as a "refusal", a "notice" or a "hint". No words clear it, and a secret is not read aloud. */
export function say(words, tone = "refusal", isSecret = false) {
  clearTimeout(timer);
  if (!message.isConnected) document.querySelector("main").append(message);
  put(message, words && html("p", {}, tone !== "notice" && icon(tone), words)).dataset.tone = tone;
  if (!words) return;
  if (tone in LASTS) timer = setTimeout(() => put(message), LASTS[tone]);
  if (!isSecret) speak(words);
  if (tone !== "refusal") return;
  chime("refusal");
  placeBy(fingerPlace(), message.firstChild);
}

/** Above the finger if there is room, since the hand hides what is below. */
function placeBy({ x, y }, bubble) {
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (start, most) => `${Math.max(MARGIN, Math.min(start, most - MARGIN))}px`;
  const above = y - FINGERTIP - height;
  bubble.style.left = within(x - width / 2, clientWidth - width);
  bubble.style.top = within(above < MARGIN ? y + FINGERTIP : above, clientHeight - height);
}
