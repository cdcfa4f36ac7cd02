// Starting a match, and sitting down at it.

import { ask, newKey } from "../api.js";
import { join, usualBot } from "../seating.js";
import { keep } from "../wallet.js";

// No bot's name holds a colon.
export const [HERE, FRIEND] = ["human:here", "human:friend"];

/** Who has a seat unless somebody chooses otherwise. */
export const usualPlayer = (bots, seat) => (seat && usualBot(bots)) || HERE;

/** For each seat, `chosen` has a `name`, and `who`: `HERE`, `FRIEND` or a bot. */
export async function start(game, options, chosen) {
  const from = location.hash;
  const isPerson = (who) => who === HERE || who === FRIEND;
  const players = chosen.map(({ who }) => (isPerson(who) ? "human" : who));
  const names = chosen.map(({ who, name }) => (isPerson(who) ? name : ""));
  const { id, invites } = await ask("matches", {
    json: { game, options, players, names, key: newKey() },
    repeats: true,
  });
  const people = [...chosen.keys()].filter((seat) => players[seat] === "human");
  keep(id, { invites: Object.fromEntries(people.map((seat, index) => [seat, invites[index]])) });
  for (const [index, seat] of people.entries()) {
    if (chosen[seat].who === HERE) await join(id, invites[index]);
  }
  if (location.hash === from) location.hash = `#/match/${id}`;
}

/** Start a game as its form would if nothing were changed. */
export async function quickStart({ id, seats, bots }) {
  await start(
    id,
    {},
    seats.map((_, seat) => ({ who: usualPlayer(bots, seat), name: "" })),
  );
}
