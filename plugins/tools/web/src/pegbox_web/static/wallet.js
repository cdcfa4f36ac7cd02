// What this browser holds for each match: its seats' tokens, and invites still to hand out.

import { ask } from "./api.js";

const PREFIX = "pegbox.1.";
const unsaved = new Map(); // for a browser that refuses storage

export function held(id) {
  try {
    return JSON.parse(localStorage[PREFIX + id]);
  } catch {
    return unsaved.get(id) ?? { tokens: {}, invites: {} };
  }
}

export function keep(id, changes = {}) {
  const holding = { ...held(id), ...changes, kept: Date.now() };
  try {
    localStorage[PREFIX + id] = JSON.stringify(holding);
  } catch {
    unsaved.set(id, holding);
  }
}

export function forget(id) {
  if (!unsaved.delete(id)) localStorage.removeItem(PREFIX + id);
}

/** The ids of the matches that this browser has seen, latest first. */
export function knownMatches() {
  const ids = [...unsaved.keys()];
  try {
    for (const key in localStorage) if (key.startsWith(PREFIX)) ids.push(key.slice(PREFIX.length));
  } catch {
    // Then there is only what this page remembers.
  }
  return ids.sort((a, b) => held(b).kept - held(a).kept);
}

export const seatsHeld = (id) => Object.keys(held(id).tokens).map(Number);

export async function join(id, invite) {
  const { seat, token } = await ask(`matches/${id}/join`, { json: { invite } });
  const { tokens, invites } = held(id);
  delete invites[seat];
  keep(id, { tokens: { ...tokens, [seat]: token }, invites });
}
