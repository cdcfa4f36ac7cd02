// The cover that hides a game with secrets while a shared device changes hands.

import { seatIcon } from "../board/looks.js";
import { button, html, icon, pause, put } from "../dom.js";
import { fingerPlace, stillFor } from "../gestures.js";
import { speak } from "../sound.js";
import { seatName } from "../words.js";

const ASLEEP = 1000; // milliseconds without a tap or a key, before the cover can be lifted

/**
 * Fill `cover` for the person in `seat`. A tap that was meant for the board must not lift it, so
 * its button keeps away from the last finger, and wakes only when that has come to rest.
 */
export async function layCover(cover, view, look, seat, lift) {
  const name = seatName(view, seat);
  const onclick = () => show.hasAttribute("aria-disabled") || lift();
  const show = button(
    { class: "primary large", "aria-disabled": "true", autofocus: true, onclick },
    icon("eye"),
    `I am ${name}`,
  );
  const words = [`Pass the device to ${name}`, "Everybody else, look away."];
  const note = html(
    "div",
    {},
    seatIcon(look, view, seat),
    html("h1", {}, words[0]),
    html("p", {}, icon("lookAway"), words[1]),
  );
  put(cover, note, show).classList.toggle("upside", fingerPlace().y > innerHeight / 2);
  show.focus();
  speak(words.join(". "));
  await pause(ASLEEP);
  while (stillFor() < ASLEEP) await pause(ASLEEP - stillFor());
  show.removeAttribute("aria-disabled");
}
