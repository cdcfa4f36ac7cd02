// One try at a lesson. It stands in for a match's session, so that the same stage can play it.

import { ask } from "../api.js";
import { prefersStillness } from "../board/motion.js";
import { pause } from "../dom.js";

const BEFORE_REPLY = 700;

export class Attempt {
  latest = null;
  pastStep = null;
  /** "open", "achieved" or "missed", and the move to show. Both are null while pieces move. */
  verdict = null;
  hint = null;
  #moves = [];
  #round = 0; // counts the fresh starts, each of which outdates what is still on its way
  #path;
  #screen;

  /** `screen` has `show(view, follows)`, which gives milliseconds, and `settle()`. */
  constructor(path, ended, screen) {
    [this.#path, this.ended, this.#screen] = [path, ended, screen];
  }

  get seats() {
    return [this.latest.seat];
  }

  get hasBegun() {
    return this.#moves.length > 0;
  }

  restart() {
    this.#round += 1;
    return this.#advance([]);
  }

  play = (move) => this.#advance([...this.#moves, move]);

  /** Rejects with the reason if a move is illegal, and never plays it. */
  check = (move) => this.#ask([...this.#moves, move]);

  #ask = (moves) => ask(this.#path, { query: { moves: moves.join(" ") } });

  async #advance(moves) {
    const round = this.#round;
    const isOutdated = () => round !== this.#round || this.ended.aborted;
    const { verdict, hint, views } = await this.#ask(moves);
    if (isOutdated()) return;
    [this.#moves, this.verdict, this.hint] = [moves, null, null];
    for (const view of views) {
      const isLast = view === views.at(-1);
      const shut = !(isLast && verdict === "open") && { legal: [], moves: {}, hops: {}, turn: view.seat };
      this.latest = { ...view, ...shut, players: view.seats.map(() => ({ player: "human", name: "" })) };
      const duration = this.#screen.show(this.latest, moves.length > 0);
      if (shut) await pause(duration + (isLast || prefersStillness() ? 0 : BEFORE_REPLY));
      if (isOutdated()) return;
    }
    [this.verdict, this.hint] = [verdict, hint];
    this.#screen.settle();
  }
}
