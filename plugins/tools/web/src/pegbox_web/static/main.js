// Chooses the page from the address. Invites travel after the #, which no server or log sees.

import { layGrain } from "./grain.js";
import { html, put } from "./dom.js";
import { gamesPage } from "./lobby/games.js";
import { matchesPage } from "./lobby/matches.js";
import { setupPage } from "./lobby/setup.js";
import { matchPage } from "./match/page.js";
import { soundSwitches, speak } from "./sound.js";
import { join, seatsHeld } from "./wallet.js";
import { sentence } from "./words.js";

const PAGES = { game: setupPage, matches: matchesPage, match: matchPage, join: joinPage };
const main = document.querySelector("main");
let visit;

async function joinPage(signal, id, invite) {
  await join(id, invite).catch((error) => {
    if (error.status !== 403) throw error;
    if (!seatsHeld(id).length) throw Object.assign(error, { watch: `#/match/${id}` });
  });
  location.replace(`#/match/${id}`);
}

const problemPage = (error) =>
  html(
    "section",
    { class: "paper narrow" },
    html("h1", {}, "That did not work"),
    html("p", {}, sentence(error.message)),
    html(
      "div",
      { class: "row" },
      error.watch && html("a", { class: "button", href: error.watch }, "Watch the match"),
      html("a", { class: "button primary", href: "#/" }, "Pick a game"),
    ),
  );

async function route() {
  const isFirst = !visit;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [name, ...parts] = location.hash.split("/").slice(1);
  const isSafe = parts.every((part) => /^[\w%-][\w%.-]*$/.test(part) && !/%2[ef]/i.test(part));
  const open = (isSafe && Object.hasOwn(PAGES, name) && PAGES[name]) || gamesPage;
  const page = await open(signal, ...parts).catch(problemPage);
  if (signal.aborted || !page) return;
  put(main, page);
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · pegbox`;
  heading.tabIndex = -1;
  const wanted = main.querySelector("[autofocus]") ?? (isFirst ? null : heading);
  wanted?.focus({ preventScroll: true });
  if (name !== "match") speak(heading.textContent);
}

layGrain();
put(document.querySelector(".switches"), soundSwitches());
addEventListener("hashchange", route);
route();
