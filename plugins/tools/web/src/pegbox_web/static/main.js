// Chooses the page from the address. Invites travel after the #, which no server or log sees.

import { put } from "./dom.js";
import { layGrain } from "./grain.js";
import { learnPage } from "./learn/shelf.js";
import { gamesPage } from "./lobby/games.js";
import { joinPage } from "./lobby/join.js";
import { matchesPage } from "./lobby/matches.js";
import { setupPage } from "./lobby/setup.js";
import { matchPage } from "./match/page.js";
import { problemPage } from "./note.js";
import { soundSwitches, speak } from "./sound.js";

const BEFORE_RETRY = 3000;
const PAGES = { game: setupPage, learn: learnPage, matches: matchesPage, match: matchPage, join: joinPage };
const main = document.querySelector("main");
let visit;

async function route() {
  const isFirst = !visit;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  const [name, ...parts] = location.hash.split("/").slice(1);
  const isSafe = parts.every((part) => /^[\w%-][\w%.-]*$/.test(part) && !/%2[ef]/i.test(part));
  const open = (isSafe && Object.hasOwn(PAGES, name) && PAGES[name]) || gamesPage;
  const page = await open(signal, ...parts).catch((error) => {
    if (error.isOutage) setTimeout(() => signal.aborted || route(), BEFORE_RETRY);
    return problemPage(error);
  });
  if (signal.aborted || !page) return;
  put(main, page);
  scrollTo(0, 0);
  const heading = main.querySelector("h1");
  document.title = `${heading.textContent} · pegbox`;
  heading.tabIndex = -1;
  const wanted = main.querySelector("[autofocus]") ?? (isFirst ? null : heading);
  wanted?.focus({ preventScroll: true });
  if (!main.querySelector(".match")) speak(heading.textContent);
}

layGrain();
put(document.querySelector(".switches"), soundSwitches());
addEventListener("hashchange", route);
route();
