// Getting, checking and handing over seats. No step loses a seat if its answer is lost.

import { ask, newKey } from "./api.js";
import { held, keep, keepFor, seatsClaimed } from "./wallet.js";

const USUAL_BOT = "easy";

/** The bot for those who have not chosen one, or undefined if none is installed. */
export const usualBot = (bots) => (USUAL_BOT in bots ? USUAL_BOT : Object.keys(bots)[0]);

function present(id, route, invite) {
  if (!held(id).key) keep(id, { key: newKey() });
  return ask(`matches/${id}/${route}`, { json: { invite, key: held(id).key }, repeats: true });
}

/** The `id`, `seat` and `name` that an invite leads to. It is not used up. */
export const lookAtInvite = (id, invite) => present(id, "invite", invite);

/** Take an invite's seat. Gives the id of the match to go to, which may be a rematch. */
export async function join(id, invite) {
  const { seat, token, id: newest } = await present(id, "join", invite);
  keepFor(newest, seat, { tokens: token, invites: undefined, lent: undefined });
  return newest;
}

/** Give a seat to a bot, or for "human" make an invite to it, which is kept and returned. */
export async function handOver(id, seat, player) {
  const { tokens } = held(id);
  const token = tokens[seat] ?? Object.values(tokens)[0];
  const { invite } = await ask(`matches/${id}/seats/${seat}`, {
    token,
    json: { player, key: newKey() },
    repeats: true,
  });
  keepFor(id, seat, { invites: invite ?? undefined });
  return invite;
}

/** Play a seat from this browser: one's own again, or that of somebody who is away. */
export async function sitDown(id, seat) {
  await join(id, (await openInvite(id, seat)) ?? (await handOver(id, seat, "human")));
}

/** The invite that this browser holds for a seat, unless it has been used or replaced. */
export async function openInvite(id, seat) {
  const invite = held(id).invites[seat];
  if (!invite || (await lookAtInvite(id, invite).catch(unless(403)))) return invite;
  keepFor(id, seat, { invites: undefined });
}

/** Bring the wallet up to date with the server. Gives the view of each seat that still answers. */
export async function checkSeats(id) {
  const check = async ([seat, token]) => {
    const view = await viewBy(id, token);
    if (held(id).tokens[seat] === token)
      keepFor(id, seat, { tokens: view && token, lent: view?.displaced || undefined });
    return view;
  };
  return (await Promise.all(Object.entries(held(id).tokens).map(check))).filter(Boolean);
}

/** Take into a rematch the tokens and invites of the matches before it. `match` is a view or a summary. */
export async function inherit({ id, earlier, players }) {
  const tried = new Set(Object.values(held(id).tokens));
  for (const { tokens, invites } of earlier.map(held)) {
    for (const token of Object.values(tokens)) {
      const view = !tried.has(token) && (await viewBy(id, token));
      tried.add(token);
      if (view && !seatsClaimed(id).includes(view.seat))
        keepFor(id, view.seat, { tokens: token, lent: view.displaced || undefined });
    }
    for (const [seat, invite] of Object.entries(invites)) {
      if (!players[seat].joined && !held(id).invites[seat]) keepFor(id, seat, { invites: invite });
    }
  }
}

/** The view to open a match with: that of a seat played here, if there is one. */
export async function enter(id) {
  let views = await checkSeats(id);
  const [any = await ask(`matches/${id}`)] = views;
  const before = views.length;
  await inherit(any);
  if (seatsClaimed(id).length > before) views = await checkSeats(id);
  keep(id);
  return views.find(({ displaced }) => !displaced) ?? views[0] ?? any;
}

const viewBy = (id, token) => ask(`matches/${id}`, { token }).catch(unless(401));

const unless = (status) => (error) => {
  if (error.status !== status) throw error;
};
