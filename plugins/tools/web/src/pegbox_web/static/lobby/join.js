// Following a seat's link.

import { ask } from "../api.js";
import { action } from "../match/action.js";
import { linkButton, notePage, problemPage } from "../note.js";
import { inherit, join, lookAtInvite } from "../seating.js";
import { held, seatsClaimed } from "../wallet.js";
import { seatName, seatNames } from "../words.js";

export async function joinPage(ended, id, invite) {
  const go = (match) => void (ended.aborted || location.replace(`#/match/${match}`));
  const sit = async () => go(await join(id, invite));
  try {
    const { id: newest, seat } = await lookAtInvite(id, invite);
    const view = await ask(`matches/${newest}`);
    await inherit(view);
    const mine = seatsClaimed(newest);
    const isSecond = mine.length > 0 || held(newest).invites[seat] === invite;
    return isSecond && !mine.includes(seat) ? secondSeatPage(view, seat, mine, sit) : await sit();
  } catch (error) {
    if (error.status !== 403) throw error;
    return seatsClaimed(id).length ? go(id) : problemPage(error, linkButton(`#/match/${id}`, "eye", "Watch the match"));
  }
}

/** A host who only checks a friend's link must not use it up. */
function secondSeatPage(view, seat, mine, sit) {
  const name = seatName(view, seat);
  const reason = mine.length ? `You already play ${seatNames(view, mine)} here.` : "You made it yourself.";
  return notePage(
    `This link is for ${name}`,
    `${reason} It works once, so if you take the seat, your friend cannot.`,
    linkButton(`#/match/${view.id}`, "back", "Back to the match", true),
    action("person", `Play ${name} here${mine.length ? " too" : ""}`, sit, { class: null }),
  );
}
