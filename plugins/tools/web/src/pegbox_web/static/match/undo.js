// Taking back a move or a resignation, which people at other devices must allow.

import { seatName } from "../words.js";
import { sealedSeats } from "./turns.js";

/** Ask for every seat at this device. Whoever gave up, or else moved last, is the one to ask. */
export function askToUndo(session) {
  const { latest, seats } = session;
  const movers = [...latest.history.map(({ seat }) => seat), ...sealedSeats(latest), latest.resigned];
  return agree(session, movers.findLast((seat) => seats.includes(seat)) ?? seats[0]);
}

/** Only an `asker` may open a request, so that a late Allow never becomes a new one. */
async function agree(session, asker) {
  const { step } = session.latest;
  for (const seat of new Set([asker ?? [], session.seats].flat())) {
    const { undo } = await session.ask("/undo", { json: { step, agree: seat !== asker } }, seat);
    if (!undo.length) break;
  }
  session.goTo(Infinity);
}

/** The open request as a question, or null. */
export function undoQuestion(session) {
  const { latest, seats } = session;
  const [asker] = latest.undo;
  if (!seats.length || asker === undefined) return null;
  const refuse = () =>
    session.ask("/undo", { method: "DELETE", repeats: true }, seats.includes(asker) ? asker : seats[0]);
  const isResignation = latest.undo_kind === "resignation";
  if (seats.includes(asker)) {
    const words = isResignation ? "Asking to play on…" : "Asking to take the move back…";
    if (seats.every((seat) => latest.undo.includes(seat)))
      return { picture: "wait", words, answers: [["close", "Never mind", refuse]] };
  } else if (seats.every((seat) => latest.undo.includes(seat))) {
    return { picture: "wait", words: "Waiting for the others to allow it…", answers: [["close", "Refuse", refuse]] };
  }
  let wish = "asks to take a move back";
  if (isResignation) wish = asker === latest.resigned ? "gave up, but asks to play on" : "asks to play on";
  const answers = [
    ["yes", "Allow", () => agree(session)],
    ["close", "Refuse", refuse],
  ];
  return { picture: "undo", words: `${seatName(latest, asker)} ${wish}.`, isUrgent: true, answers };
}

/** How the last request ended, for those who did not end it themselves. */
export function undoEnding(view, here) {
  const { asker, by, why, kind } = view.undo_end ?? {};
  if (!why || (here.includes(by) && why !== "moved")) return null;
  const isResignation = kind === "resignation";
  const stays = isResignation ? "The game stays over." : "The move stays.";
  const who = here.includes(by) ? "You" : seatName(view, by);
  const whose = here.includes(asker) ? "Your" : `${seatName(view, asker)}'s`;
  return {
    granted: isResignation ? "The game goes on." : `${whose} move is taken back.`,
    refused: `${who} said no. ${stays}`,
    withdrawn: `${who} has stopped asking. ${stays}`,
    moved: `${who} played on. ${stays}`,
    resigned: `${who} gave up. ${stays}`,
    reseated: `A seat has changed hands. ${stays}`,
  }[why];
}
