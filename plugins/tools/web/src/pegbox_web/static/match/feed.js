// One seat's live views. It comes back by itself after a sleep, a lost network or a restart.

import { eventsOf, noteTrouble, request } from "../api.js";
import { pause } from "../dom.js";

const SILENCE = 25_000; // the server writes at least every ten seconds
const LONGEST_WAIT = 4000;

export class Feed {
  #id;
  #handlers;
  #ended;
  #wish = null;
  #current = null;

  /** The handlers are `view(view, aid, isFirst)`, `unseated()` for a token that has ended, and `gone()`. */
  constructor(id, ended, handlers) {
    [this.#id, this.#ended, this.#handlers] = [id, ended, handlers];
    const restart = () => this.#wish && this.follow(...this.#wish);
    document.addEventListener("visibilitychange", restart, { signal: ended });
    addEventListener("online", restart, { signal: ended });
    ended.addEventListener("abort", () => {
      this.#current?.abort();
      noteTrouble(this, null);
    });
  }

  /** Follow by the first of `tokens`. The others' seats count as present too. */
  async follow(tokens, aid) {
    this.#wish = [tokens, aid];
    this.#current?.abort();
    // A browser allows six connections to a server, so tabs in the background give theirs up.
    if (document.hidden || this.#ended.aborted) return;
    const { signal } = (this.#current = new AbortController());
    for (let wait = 250; !signal.aborted; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      const error = await this.#listen(tokens, aid, signal, () => (wait = 250)).catch((failure) => failure);
      if (signal.aborted) return;
      if (error?.status === 404) return this.#handlers.gone();
      if (error?.status === 401) this.#handlers.unseated();
      else if (error) noteTrouble(this, error); // a stream that merely ends is opened again in silence
      await pause(wait);
    }
  }

  async #listen([token, ...others], aid, stopped, connected) {
    const attempt = new AbortController();
    const drop = () => attempt.abort();
    let watchdog = setTimeout(drop, SILENCE);
    stopped.addEventListener("abort", drop);
    try {
      const headers = others.length ? { "pegbox-also": others.join(", ") } : {};
      const how = { token, headers, query: { aid }, signal: attempt.signal, repeats: false };
      const response = await request(`matches/${this.#id}/events`, how);
      let isFirst = true;
      for await (const view of eventsOf(response)) {
        if (stopped.aborted) return;
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE);
        if (!view) continue;
        connected();
        noteTrouble(this, null);
        this.#handlers.view(view, aid, isFirst);
        isFirst = false;
      }
    } finally {
      clearTimeout(watchdog);
      stopped.removeEventListener("abort", drop);
      drop();
    }
  }
}
