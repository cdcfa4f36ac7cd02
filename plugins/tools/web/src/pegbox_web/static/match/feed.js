// One seat's live views. It comes back by itself after a sleep, a lost network or a restart.

import { request } from "../api.js";
import { pause } from "../dom.js";

const SILENCE = 25_000; // the server writes at least every ten seconds
const LONGEST_WAIT = 4000;

export class Feed {
  #id;
  #handlers;
  #ended;
  #wish = null;
  #current = null;

  /** The handlers are `view(view, aid)`, `trouble(error or null)` and `gone(error)`. */
  constructor(id, ended, handlers) {
    [this.#id, this.#ended, this.#handlers] = [id, ended, handlers];
    const restart = () => this.#wish && this.follow(...this.#wish);
    document.addEventListener("visibilitychange", restart, { signal: ended });
    addEventListener("online", restart, { signal: ended });
    ended.addEventListener("abort", () => this.#current?.abort());
  }

  async follow(token, aid) {
    this.#wish = [token, aid];
    this.#current?.abort();
    // A browser allows six connections to a server, so tabs in the background give theirs up.
    if (document.hidden || this.#ended.aborted) return;
    const { signal } = (this.#current = new AbortController());
    for (let wait = 250; !signal.aborted; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      const error = await this.#listen(token, aid, signal, () => (wait = 250)).catch((failure) => failure);
      if (signal.aborted) return;
      if ([401, 404].includes(error?.status)) return this.#handlers.gone(error);
      this.#handlers.trouble(error ?? new Error());
      await pause(wait);
    }
  }

  async #listen(token, aid, stopped, connected) {
    const attempt = new AbortController();
    const drop = () => attempt.abort();
    let watchdog = setTimeout(drop, SILENCE);
    stopped.addEventListener("abort", drop);
    try {
      const response = await request(`matches/${this.#id}/events`, { token, query: { aid }, signal: attempt.signal });
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", part; !(part = await reader.read()).done && !stopped.aborted; ) {
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE);
        const events = (rest + part.value).split("\n\n");
        rest = events.pop();
        const last = events.findLast((event) => event.startsWith("data: "));
        if (!last) continue;
        connected();
        this.#handlers.trouble(null);
        this.#handlers.view(JSON.parse(last.slice("data: ".length)), aid);
      }
    } finally {
      clearTimeout(watchdog);
      stopped.removeEventListener("abort", drop);
      drop();
    }
  }
}
