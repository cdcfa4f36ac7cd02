// The page of one match.

import { askOnce } from "../api.js";
import { confetti } from "../board/confetti.js";
import { palette } from "../board/looks.js";
import { prefersStillness } from "../board/motion.js";
import { html, icon, put } from "../dom.js";
import { rulesPage } from "../lobby/rules.js";
import { message, say } from "../message.js";
import { notePage, toGames } from "../note.js";
import { ReviewPanel } from "../review/panel.js";
import { enter, usualBot } from "../seating.js";
import { sentence } from "../words.js";
import { Absences } from "./absences.js";
import { Announcer } from "./announcer.js";
import { layCover } from "./cover.js";
import { InviteSheet, openSeats } from "./invite.js";
import { Journal } from "./journal.js";
import { leaflet } from "./leaflet.js";
import { news } from "./news.js";
import { notices } from "./notices.js";
import { Players } from "./players.js";
import { promptCard, standing } from "./prompt.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";
import { movers } from "./turns.js";

const BOTH_SIDES = 1.55; // how much wider two boards with a caption are than one

export async function matchPage(ended, id) {
  const first = await enter(id);
  const game = await askOnce(`games/${encodeURIComponent(first.game)}`);
  return ended.aborted ? null : new MatchPage(first, game, usualBot(game.bots), ended).element;
}

class MatchPage {
  #look;
  #session;
  #stage;
  #players;
  #tools;
  #questions;
  #absences;
  #invites;
  #journal;
  #review;
  #before = null;
  #noticed = null;
  #wasRunning = false;
  #announcer = new Announcer();
  #prompt = html("div", { class: "prompt", tabindex: -1 });
  #news = html("p", { class: "news" });
  #cover = html("section", { class: "cover", hidden: true });
  #table;

  constructor(first, game, bot, ended) {
    const removed = new AbortController();
    ended.addEventListener("abort", () => removed.abort());
    const look = (this.#look = palette(first.colours));
    const session = (this.#session = new Session(first, removed.signal, {
      show: (view, follows) => this.#show(view, follows),
      cover: (seat) => this.#coverFor(seat),
      gone: () => {
        removed.abort();
        showRemoval();
      },
    }));
    const stage = (this.#stage = new Stage(session, look, (words, tone) => say(words, tone, session.isSharingSecrets)));
    this.#players = new Players(look);
    this.#invites = new InviteSheet(session);
    const share = () => this.#invites.open();
    this.#review = new ReviewPanel(session, look, () => this.#before && this.#show(this.#before, false));
    this.#tools = new Tools(session, stage, bot, share, this.#review);
    this.#absences = new Absences(session, {
      bot,
      share,
      changed: () => this.#before && this.#showPeople(this.#before),
    });
    this.#questions = new Questions(session);
    this.#journal = new Journal(session, look, (move) => stage.play(move));
    const home = html("a", { class: "button quiet home", href: "#/", "aria-label": "All games" }, icon("home"));
    const inSight = html(
      "div",
      { class: "sight" },
      html("div", { class: "status paper" }, html("h1", {}, game.title), this.#prompt, home),
      stage.element,
      this.#players.element,
      this.#review.element,
      html(
        "div",
        { class: "bar" },
        first.study && this.#journal.reader,
        this.#questions.element,
        this.#news,
        put(message),
        stage.buttons,
      ),
      this.#tools.element,
    );
    this.#table = html(
      "div",
      { class: "table" },
      inSight,
      leaflet(["list", "Moves", this.#journal.element], ["book", "Rules", rulesPage(game)]),
    );
    this.element = html(
      "div",
      { class: "match", "data-id": first.id },
      this.#table,
      this.#cover,
      this.#announcer.element,
    );
    session.start();
    if (openSeats(first).length) share().catch((error) => say(sentence(error.message)));
  }

  /** Gives how many milliseconds the pieces take to settle. */
  #show(view, follows) {
    const session = this.#session;
    const [before, hadFocus] = [this.#before, this.element.contains(document.activeElement)];
    [this.#table.hidden, this.#cover.hidden] = [false, true];
    // News of the table, such as somebody's return, leaves a picked piece in the hand.
    const duration = before && isSamePosition(before, view) ? 0 : this.#showPosition(view, follows);
    this.#stage.compare(this.#review.show(view));

    const now = this.#review.standing(view) ?? standing(view, session);
    const told =
      view.outcome || this.#review.isOpen || now.mood === "covering" ? null : news(view, session.seats.length === 1 ? view.seat : view.turn);
    put(this.#prompt, promptCard(view, this.#look, now));
    put(this.#news, told && [icon(told.picture), told.words]);
    this.#journal.show(view);
    this.#tools.show();
    this.#announcer.tell(view, { follows, aid: session.aid, standing: now, news: told?.words });
    this.#absences.update();
    this.#invites.update();
    this.#showPeople(view);
    this.#showNotices();

    if (this.#wasRunning && now.mood === "won" && !prefersStillness()) this.element.append(confetti(this.#look));
    this.#wasRunning = !view.outcome && (this.#wasRunning || !session.latest.outcome);
    this.#before = view;
    const state = view.outcome ? "over" : view.legal.length ? "yours" : "waiting";
    Object.assign(this.element.dataset, { step: view.step, state, mood: now.mood });
    if (hadFocus) this.#keepFocus(view);
    return duration;
  }

  #showPeople(view) {
    const session = this.#session;
    const current = session.isHandingOver(view) ? [view.seat] : movers(view);
    this.#players.show(view, { here: session.seats, away: this.#absences.seats, current });
    this.#questions.show(this.#absences.question());
  }

  #showNotices() {
    const { latest, claimed } = this.#session;
    const words = notices(this.#noticed, latest, claimed);
    this.#noticed = latest;
    if (words) say(words, "notice");
  }

  #showPosition(view, follows) {
    if (view.step !== this.#before?.step && message.dataset.tone === "hint") say("");
    const duration = this.#stage.show(view, follows);
    const shape = this.#stage.element.querySelector(".board").style.getPropertyValue("--shape");
    this.#table.style.setProperty("--shape", view.scene.reverse ? BOTH_SIDES * shape : shape);
    return duration;
  }

  /** If the focused control has gone, the keyboard goes on from the result or from the board. */
  #keepFocus(view) {
    const { activeElement } = document;
    if (activeElement !== document.body && activeElement.getClientRects().length) return;
    if (view.outcome) this.#prompt.focus({ preventScroll: true });
    else this.#stage.focus();
  }

  /** Take one seat's secrets out of the page, and wait for the next person. */
  #coverFor(seat) {
    const session = this.#session;
    if (this.element.dataset.state === "covered" && this.#cover.dataset.seat === `${seat}`) return;
    for (const part of [this.#stage, this.#journal, this.#players, this.#announcer]) part.clear();
    this.#review.close();
    say("");
    this.#before = null;
    [this.#table.hidden, this.#cover.hidden] = [true, false];
    [this.element.dataset.state, this.#cover.dataset.seat] = ["covered", seat];
    scrollTo(0, 0);
    layCover(this.#cover, session.latest, this.#look, seat, () => session.uncover(seat));
  }
}

function showRemoval() {
  const page = notePage("This match has been removed", "Nobody can play it or look at it any more.", toGames());
  put(document.querySelector("main"), page).querySelector("h1").focus();
}

const position = ({ seat, step, legal, scene }) => JSON.stringify([seat, step, legal, scene]);
const isSamePosition = (one, other) => one.step === other.step && position(one) === position(other);
