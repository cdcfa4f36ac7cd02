// What has happened at the table, apart from moves.

import { botName, seatName, sentence } from "../words.js";
import { undoEnding } from "./undo.js";

/** Words about whatever `view` has and `before` did not, or "". `here` are this browser's seats. */
export function notices(before, view, here) {
  const isNew = (key) => view[key] && JSON.stringify(view[key]) !== JSON.stringify(before?.[key]);
  const { seat } = view.seat_change ?? {};
  const hasArrived = before && seat !== undefined && view.players[seat].joined && !before.players[seat].joined;
  const [hasEnded, hasChanged] = [isNew("undo_end"), isNew("seat_change") || hasArrived];
  if (hasEnded || hasChanged)
    return [hasChanged && seatChange(view, here), hasEnded && undoEnding(view, here)].filter(Boolean).join(" ");
  return isNew("notice") ? sentence(view.notice) : "";
}

function seatChange(view, here) {
  const { seat, by, player } = view.seat_change;
  if (here.includes(seat)) return null; // they have done it themselves, or are asked about it
  const name = seatName(view, seat);
  if (player !== "human")
    return `${by === seat ? `${name} has left. ` : ""}The ${botName(player).toLowerCase()} plays for ${name}.`;
  if (view.players[seat].joined) return by === seat ? `${name} is back.` : `A person has taken the seat of ${name}.`;
  return by === seat || here.includes(by) ? null : `${seatName(view, by)} has made a new link for ${name}.`;
}
