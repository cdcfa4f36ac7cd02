// What this browser holds for each match: its seats' tokens, which of those seats are lent to
// somebody else, invites still to hand out, and the key that lets it repeat a join.

const PREFIX = "pegbox.1.";
const unsaved = new Map(); // for a browser that refuses storage

export function held(id) {
  const nothing = { tokens: {}, invites: {}, lent: {} };
  try {
    return unsaved.get(id) ?? { ...nothing, ...JSON.parse(localStorage[PREFIX + id]) };
  } catch {
    return nothing;
  }
}

export function keep(id, changes = {}) {
  const holding = { ...held(id), ...changes, kept: Date.now() };
  try {
    localStorage[PREFIX + id] = JSON.stringify(holding);
    unsaved.delete(id);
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

/** The seats to which this browser has a claim, whether or not another plays them for now. */
export const seatsClaimed = (id) => Object.keys(held(id).tokens).map(Number);

/** The seats that are played from this browser. */
export const seatsHeld = (id) => seatsClaimed(id).filter((seat) => !held(id).lent[seat]);

/** Set one seat's entries in "tokens", "invites" or "lent". Undefined removes an entry. */
export function keepFor(id, seat, entries) {
  const holding = held(id);
  for (const [part, value] of Object.entries(entries)) {
    if (value === undefined) delete holding[part][seat];
    else holding[part][seat] = value;
  }
  keep(id, holding);
}
