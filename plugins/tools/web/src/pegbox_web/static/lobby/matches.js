// Past and unfinished matches.

import { ask, askOnce, request } from "../api.js";
import { palette, pieceIcon, seatIcon } from "../board/looks.js";
import { button, html, icon } from "../dom.js";
import { confirmed, sheet } from "../sheet.js";
import { forget, knownMatches, seatsHeld } from "../wallet.js";
import { botName, counted, seatName, sentence } from "../words.js";
import { fileOpener } from "./files.js";

const PAGE = 200;

/** The server's own computer is told of all matches. Others ask for those that they have seen. */
export async function listMatches(page = 0) {
  if (["localhost", "127.0.0.1"].includes(location.hostname)) return ask("matches", { query: { offset: page * PAGE } });
  const ids = knownMatches().slice(page * PAGE, (page + 1) * PAGE);
  return ask("matches", { query: ids.map((id) => ["id", id]) });
}

export async function matchesPage(ended, page = 0) {
  const [games, matches] = await Promise.all([askOnce("games"), listMatches(Number(page))]);
  const part = (title, rows) => rows.length > 0 && [html("h2", {}, title), matchRows(rows, games, leader, true)];
  return html(
    "section",
    { class: "paper list" },
    html("div", { class: "heading" }, html("h1", {}, "Matches"), fileOpener()),
    !matches.length && html("p", {}, "Nothing has been played yet."),
    part("Unfinished", matches.filter(({ outcome }) => !outcome)),
    part("Finished", matches.filter(({ outcome }) => outcome)),
    matches.length === PAGE && html("a", { class: "button", href: `#/matches/${Number(page) + 1}` }, "Older matches"),
  );
}

/** The piece of whoever has won or is to move. */
function leader({ seats, turn, outcome }) {
  const [look, seat] = [palette([]), outcome ? outcome.winners[0] : turn];
  return seat >= 0 ? seatIcon(look, { seats, colours: [] }, seat) : pieceIcon(look, { colour: "plain", text: "=" });
}

export function matchRows(matches, games, emblem, isRemovable = false) {
  const row = (match) => {
    const title = games.find(({ id }) => id === match.game)?.title ?? match.game;
    const when = new Date(1000 * match.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const remove = async () => {
      if (!(await confirmed(`Remove this match of ${title}?`, ["remove", "Remove"], ["close", "Keep"]))) return;
      try {
        await request(`matches/${match.id}`, { method: "DELETE" });
      } catch (error) {
        // A guest cannot remove a match from the server, but can from their own list.
        if (![403, 404].includes(error.status)) return sheet("That did not work", html("p", {}, sentence(error.message)));
      }
      forget(match.id);
      item.remove();
    };
    const item = html(
      "li",
      {},
      html(
        "a",
        { href: `#/match/${match.id}` },
        emblem(match),
        html("strong", {}, title),
        html("span", {}, standing(match)),
        html("small", {}, players(match)),
        html("small", {}, `${counted(match.step, "move")} · ${when}`),
      ),
      isRemovable && button({ class: "quiet", "aria-label": `Remove ${title}, ${when}`, onclick: remove }, icon("remove")),
    );
    return item;
  };
  return html("ul", { class: "matches" }, matches.map(row));
}

function players(match) {
  const here = seatsHeld(match.id);
  const call = ({ player, name }, seat) => {
    if (name || player !== "human") return name || botName(player);
    return here.length === 1 && here[0] === seat ? "You" : seatName(match, seat);
  };
  return match.players.map(call).join(", ");
}

function standing(match) {
  const { outcome, turn } = match;
  if (!outcome) return seatsHeld(match.id).includes(turn) ? "Your turn" : `${seatName(match, turn)} to move`;
  return outcome.winners.length ? `${outcome.winners.map((seat) => seatName(match, seat)).join(" and ")} won` : "A draw";
}
