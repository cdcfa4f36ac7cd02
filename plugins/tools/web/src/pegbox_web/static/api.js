// Talking to the server, and waiting for it while it or its database is away.

import { pause, put } from "./dom.js";
import { sentence } from "./words.js";

const OUTAGES = [0, 502, 503, 504];
const WAITS = [250, 500, 1000, 2000, ...Array(8).fill(3000)];
const LONGEST_ANSWER = 40_000;

/** A request that failed. `status` is 0 if the server could not be reached. */
export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
    this.isOutage = OUTAGES.includes(status);
  }
}

const troubles = new Map();

/** Show on every page why `source` is held up. Without an error, it no longer is. */
export function noteTrouble(source, error) {
  if (error) troubles.set(source, error.status && !error.isOutage ? sentence(error.message) : "Reconnecting…");
  else troubles.delete(source);
  const banner = document.querySelector(".connection");
  const [words = ""] = troubles.values();
  if (banner.textContent !== words) put(banner, words);
}

/** For a request's `key`, which makes it safe to send twice. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/**
 * Gives the response, or rejects with a `Refusal`. A request that `repeats` is sent again during an
 * outage, for half a minute. That is for those that do no harm twice: by default, those that only read.
 */
export async function request(path, how = {}) {
  const { repeats = !(how.method || how.json || how.body) } = how;
  const waits = repeats ? [...WAITS] : [];
  try {
    while (true) {
      try {
        return await send(path, how);
      } catch (error) {
        if (!error.isOutage || !waits.length) throw error;
        noteTrouble(waits, error);
        await pause(waits.shift());
      }
    }
  } finally {
    noteTrouble(waits, null);
  }
}

async function send(path, { method, token, json, body, query, headers, signal = AbortSignal.timeout(LONGEST_ANSWER) }) {
  headers = { ...headers };
  if (token) headers.authorization = `Bearer ${token}`;
  if (json) [headers["content-type"], body] = ["application/json", JSON.stringify(json)];
  method ??= body ? "POST" : "GET";
  const url = `/api/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const response = await fetch(url, { method, headers, body, signal }).catch(unreachable);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Refusal(response.status, problem.detail ?? "the server is not answering");
}

function unreachable() {
  throw new Refusal(0, "the server cannot be reached");
}

export const ask = async (path, how) => (await request(path, how)).json().catch(unreachable);

/** Reads server-sent events. Whenever something arrives, yields the newest data in it, or else null. */
export async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", part; !(part = await reader.read().catch(unreachable)).done;) {
    const events = (rest + part.value).split("\n\n");
    rest = events.pop();
    const last = events.findLast((event) => event.startsWith("data: "));
    yield last ? JSON.parse(last.slice("data: ".length)) : null;
  }
}

const answers = new Map();

/** For answers that do not change while the server runs. */
export function askOnce(path) {
  if (!answers.has(path)) {
    answers.set(path, ask(path));
    answers.get(path).catch(() => answers.delete(path));
  }
  return answers.get(path);
}

/** Whether the page was opened on the server's own computer, by an address that no other can use. */
export const isLoopback = () => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);
