// Past and unfinished matches.

import { ask, askOnce, isLoopback, request } from "../api.js";
import { palette, pieceIcon, seatIcon } from "../board/looks.js";
import { button, html, icon } from "../dom.js";
import { inherit } from "../seating.js";
import { confirmed, sheet } from "../sheet.js";
import { forget, held, knownMatches, seatsClaimed, seatsHeld } from "../wallet.js";
import { botName, counted, seatName, seatNames, sentence } from "../words.js";
import { fileOpener } from "./files.js";

const PAGE = 200;

/** A private server's own computer is told of all matches. Others ask for those that they have seen. */
export async function listMatches(page = 0) {
  const isToldAll = isLoopback() && !(await askOnce("server")).public;
  const matches = await (isToldAll ? ask("matches", { query: { offset: page * PAGE } }) : withRematches(page));
  const isUnopened = ({ id, earlier, outcome }) => !outcome && earlier.length && !seatsClaimed(id).length;
  await Promise.all(matches.filter(isUnopened).map(inherit));
  return matches;
}

async function withRematches(page) {
  const known = knownMatches();
  const matches = [];
  for (let ids = known.slice(page * PAGE, (page + 1) * PAGE); ids.length; known.push(...ids)) {
    const found = await ask("matches", { query: ids.map((id) => ["id", id]) });
    matches.push(...found);
    ids = found.map(({ rematch }) => rematch).filter((id) => id && !known.includes(id));
  }
  return matches.sort((a, b) => b.updated - a.updated);
}

export async function matchesPage(ended, page = 0) {
  const [games, matches] = await Promise.all([askOnce("games"), listMatches(Number(page))]);
  const parts = { Unfinished: [], Finished: [], "Records to study": [], Damaged: [] };
  for (const match of matches) {
    parts[
      match.damaged ? "Damaged" : match.study ? "Records to study" : match.outcome ? "Finished" : "Unfinished"
    ].push(match);
  }
  return html(
    "section",
    { class: "paper list" },
    html("div", { class: "heading" }, html("h1", {}, "Matches"), fileOpener()),
    !matches.length && html("p", {}, "Nothing has been played yet."),
    Object.entries(parts).map(
      ([title, rows]) => rows.length > 0 && [html("h2", {}, title), matchRows(rows, games, leader, true)],
    ),
    matches.length >= PAGE && html("a", { class: "button", href: `#/matches/${Number(page) + 1}` }, "Older matches"),
  );
}

/** The piece of whoever has won or is to move. */
function leader({ seats, turn, outcome }) {
  const [look, seat] = [palette([]), outcome ? outcome.winners[0] : turn];
  return seat >= 0 ? seatIcon(look, { seats, colours: [] }, seat) : pieceIcon(look, { colour: "plain", text: "=" });
}

export function matchRows(matches, games, emblem, isRemovable = false) {
  const row = (match) => {
    const title = games.find(({ id }) => id === match.game)?.title ?? (match.game || "an unknown game");
    const when = new Date(1000 * match.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const onclick = async () => (await remove(match, title)) && item.remove();
    const link = () =>
      html(
        "a",
        { href: `#/match/${match.id}` },
        emblem(match),
        html("strong", {}, title),
        html("span", {}, standing(match)),
        html("small", {}, players(match)),
        html("small", {}, `${counted(match.step, "move")} · ${when}`),
      );
    const item = html(
      "li",
      {},
      match.damaged ? html("p", {}, `A match of ${when} that cannot be read.`) : link(),
      isRemovable && button({ class: "quiet", "aria-label": `Remove ${title}, ${when}`, onclick }, icon("remove")),
    );
    return item;
  };
  return html("ul", { class: "matches" }, matches.map(row));
}

/** Gives whether the match has left this browser's list. */
async function remove({ id, players: all, study }, title) {
  const [token] = Object.values(held(id).tokens);
  const isShared =
    !study && token && all.some(({ player }, seat) => player === "human" && !seatsClaimed(id).includes(seat));
  const note = isShared && "Your friends lose it too.";
  if (!(await confirmed(`Remove this match of ${title}?`, ["remove", "Remove"], ["close", "Keep"], note))) return false;
  try {
    await request(`matches/${id}`, { method: "DELETE", token, repeats: true });
  } catch (error) {
    // A spectator cannot remove a match from the server, but can from their own list.
    if (![401, 403, 404].includes(error.status))
      return void sheet("That did not work", html("p", {}, sentence(error.message)));
  }
  forget(id);
  return true;
}

function players(match) {
  const here = seatsHeld(match.id);
  const call = ({ player, name }, seat) => {
    if (name || player !== "human") return name || botName(player);
    return here.length === 1 && here[0] === seat && !match.study ? "You" : seatName(match, seat);
  };
  return match.players.map(call).join(", ");
}

function standing(match) {
  const { outcome, turn, movers } = match;
  const isMine = seatsHeld(match.id).some((seat) => movers.includes(seat));
  if (!outcome) return isMine ? "Your turn" : `${seatName(match, turn)} to move`;
  if (outcome.winners.length) return `${seatNames(match, outcome.winners)} won`;
  if (outcome.lost) return "Lost";
  return match.study ? sentence(outcome.reason) : "A draw";
}
