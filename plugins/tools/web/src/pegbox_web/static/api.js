// Talking to the server.

/** A request that failed. `status` is 0 if the server could not be reached. */
export class Refusal extends Error {
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

export async function request(path, { method, token, json, body, query, signal } = {}) {
  const headers = {};
  if (token) headers.authorization = `Bearer ${token}`;
  if (json) [headers["content-type"], body] = ["application/json", JSON.stringify(json)];
  method ??= body ? "POST" : "GET";
  const url = `/api/${path}${query ? `?${new URLSearchParams(query)}` : ""}`;
  const response = await fetch(url, { method, headers, body, signal }).catch(() => {
    throw new Refusal(0, "the server cannot be reached");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Refusal(response.status, problem.detail ?? "the server has failed");
}

export const ask = async (path, how) => (await request(path, how)).json();

const answers = new Map();

/** For answers that do not change while the server runs. */
export function askOnce(path) {
  if (!answers.has(path)) {
    answers.set(path, ask(path));
    answers.get(path).catch(() => answers.delete(path));
  }
  return answers.get(path);
}
