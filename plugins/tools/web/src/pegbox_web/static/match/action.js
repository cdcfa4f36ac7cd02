// A button beside the board that asks the server for something.

import { button, icon } from "../dom.js";
import { say } from "../message.js";
import { sentence } from "../words.js";

/** A picture over a word. If `act` fails, the reason is said. */
export function action(picture, word, act, attributes = {}) {
  async function onclick() {
    try {
      await act();
    } catch (error) {
      say(error.status === 409 ? "The game has just changed. Look again." : sentence(error.message));
    }
  }
  return button({ class: "action", onclick, ...attributes }, icon(picture), word);
}
