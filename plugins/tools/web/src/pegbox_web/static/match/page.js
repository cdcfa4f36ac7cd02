// The page of one match.

import { ask, askOnce } from "../api.js";
import { confetti } from "../board/confetti.js";
import { palette } from "../board/looks.js";
import { prefersStillness } from "../board/motion.js";
import { html, icon, put } from "../dom.js";
import { rulesPage } from "../lobby/rules.js";
import { message, say } from "../message.js";
import { held, keep, seatsHeld } from "../wallet.js";
import { sentence } from "../words.js";
import { Announcer } from "./announcer.js";
import { layCover } from "./cover.js";
import { Journal } from "./journal.js";
import { leaflet } from "./leaflet.js";
import { news } from "./news.js";
import { Players } from "./players.js";
import { promptCard, standing } from "./prompt.js";
import { Questions } from "./questions.js";
import { Session } from "./session.js";
import { openSeats } from "./sheets.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";

const BOTH_SIDES = 1.55; // how much wider two boards with a caption are than one

export async function matchPage(ended, id) {
  const first = await ask(`matches/${id}`, { token: held(id).tokens[seatsHeld(id)[0]] });
  const game = await askOnce(`games/${encodeURIComponent(first.game)}`);
  keep(id);
  return new MatchPage(first, game, ended).element;
}

class MatchPage {
  #look;
  #session;
  #stage;
  #players;
  #tools;
  #questions;
  #journal;
  #before = null;
  #wasRunning = false;
  #announcer = new Announcer();
  #prompt = html("div", { class: "prompt", tabindex: -1 });
  #news = html("p", { class: "news" });
  #connection = html("div", { class: "connection", role: "status" });
  #cover = html("section", { class: "cover", hidden: true });
  #table;

  constructor(first, game, ended) {
    const look = (this.#look = palette(first.colours));
    const session = (this.#session = new Session(first, ended, {
      show: (view, follows) => this.#show(view, follows),
      cover: (seat) => this.#coverFor(seat),
      trouble: (error) => put(this.#connection, error && (error.status ? sentence(error.message) : "Reconnecting…")),
      gone: (error) => put(this.#connection, sentence(error.message)),
    }));
    const stage = (this.#stage = new Stage(session, look, (words, tone) => say(words, tone, session.isSharingSecrets)));
    this.#players = new Players(look);
    this.#tools = new Tools(session, stage);
    this.#questions = new Questions(session, () => this.#tools.invite());
    this.#journal = new Journal(session, look, (move) => stage.play(move));
    const home = html("a", { class: "button quiet home", href: "#/", "aria-label": "All games" }, icon("home"));
    const inSight = html(
      "div",
      { class: "sight" },
      html("div", { class: "status paper" }, html("h1", {}, game.title), this.#prompt, home),
      stage.element,
      this.#players.element,
      html("div", { class: "bar" }, this.#questions.element, this.#news, put(message), stage.buttons),
      this.#tools.element,
    );
    this.#table = html("div", { class: "table" }, inSight, leaflet(["list", "Moves", this.#journal.element], ["book", "Rules", rulesPage(game)]));
    this.element = html("div", { class: "match", "data-id": first.id }, this.#table, this.#cover, this.#connection, this.#announcer.element);
    session.start();
    if (openSeats(first).length) this.#tools.invite().catch((error) => say(sentence(error.message)));
  }

  /** Gives how many milliseconds the pieces take to settle. */
  #show(view, follows) {
    const session = this.#session;
    const [before, focused] = [this.#before, document.activeElement];
    const hadFocus = this.element.contains(focused);
    [this.#table.hidden, this.#cover.hidden] = [false, true];
    // News of the table, such as somebody's return, leaves a picked piece in the hand.
    const duration = before && isSamePosition(before, view) ? 0 : this.#showPosition(view, follows);

    const now = standing(view, session);
    const told = view.outcome || now.mood === "covering" ? null : news(view, session.seats.length === 1 ? view.seat : view.turn);
    put(this.#prompt, promptCard(view, this.#look, now));
    put(this.#news, told && [icon(told.picture), told.words]);
    this.#players.show(view, session.seats, now.mood === "covering" ? view.seat : view.turn);
    this.#journal.show(view);
    this.#tools.show();
    this.#announcer.tell(view, { follows, aid: session.aid, standing: now, news: told?.words });
    this.#questions.show();
    if (view === session.latest && view.notice && view.revision !== before?.revision) say(sentence(view.notice), "notice");

    if (this.#wasRunning && now.mood === "won" && !prefersStillness()) this.element.append(confetti(this.#look));
    this.#wasRunning = !view.outcome && (this.#wasRunning || !session.latest.outcome);
    this.#before = view;
    const state = view.outcome ? "over" : view.legal.length ? "yours" : "waiting";
    Object.assign(this.element.dataset, { step: view.step, state, mood: now.mood });
    if (hadFocus) this.#keepFocus(view);
    return duration;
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
    say("");
    this.#before = null;
    [this.#table.hidden, this.#cover.hidden] = [true, false];
    [this.element.dataset.state, this.#cover.dataset.seat] = ["covered", seat];
    layCover(this.#cover, session.latest, this.#look, seat, () => session.uncover(seat));
  }
}

const position = ({ seat, step, legal, scene }) => JSON.stringify([seat, step, legal, scene]);
const isSamePosition = (one, other) => one.step === other.step && position(one) === position(other);
