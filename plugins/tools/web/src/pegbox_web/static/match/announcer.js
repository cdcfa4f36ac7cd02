// Telling the ears what has happened: by a screen reader, by the voice and by sounds.

import { changes } from "../board/motion.js";
import { html, put } from "../dom.js";
import { chime, speak } from "../sound.js";
import { seatName, sentence, withNames } from "../words.js";
import { stepText } from "./journal.js";

const MOST_STEPS_SPOKEN = 12;
const MOST_KEPT = 4;
const TUNES = { yours: "turn", won: "win", lost: "loss", drawn: "draw", over: "draw" };

export class Announcer {
  #before = null;
  #said = "";
  element = html("div", { class: "spoken", role: "log", "aria-live": "polite" });

  /** `standing` is that of the prompt, and `news` any words about what the others did. */
  tell(view, { follows, aid, standing, news }) {
    const [before, card] = [this.#before, `${sentence(standing.headline)} ${standing.detail}`];
    const said = ["covering", "past", "review", "better"].includes(standing.mood) ? card : withNames(view, view.scene.prompt);
    if (before?.step === view.step && said === this.#said) return;
    [this.#before, this.#said] = [view, said];
    this.element.append(html("p", {}, [...(before ? happenings(before, view, follows, aid) : []), said].join(" ")));
    if (this.element.children.length > MOST_KEPT) this.element.firstChild.remove();
    if (before) chime(TUNES[standing.mood] ?? "move");
    if (standing.mood in TUNES) speak([news, card].filter(Boolean).join(" "));
  }

  /** Forget what one seat was told. */
  clear() {
    put(this.element);
  }
}

function happenings(before, view, follows, aid) {
  const fresh = view.history.slice(before.step).slice(-MOST_STEPS_SPOKEN);
  const words = fresh.map((step) => `${seatName(view, step.seat)}: ${stepText(view, step, aid)}.`);
  if (view.step < before.step) words.push(`Back to step ${view.step}.`);
  if (follows) {
    const { turned, left } = changes(before.scene, view.scene);
    if (turned.length) words.push(`Turned: ${turned.join(", ")}.`);
    if (left.length) words.push(`Taken: ${left.join(", ")}.`);
  }
  return words;
}
