// The page of one match.

import { ask, askOnce } from "../api.js";
import { confetti } from "../board/confetti.js";
import { palette, seatIcon } from "../board/looks.js";
import { changes, prefersStillness } from "../board/motion.js";
import { button, html, icon, put } from "../dom.js";
import { rulesPage } from "../lobby/rules.js";
import { held, keep, seatsHeld } from "../wallet.js";
import { seatName, sentence } from "../words.js";
import { Journal, stepText } from "./journal.js";
import { playerCards } from "./players.js";
import { promptCard } from "./prompt.js";
import { Session } from "./session.js";
import { openSeats } from "./sheets.js";
import { Stage } from "./stage.js";
import { Tools } from "./tools.js";

const MESSAGE_LASTS = 6000;
const MOST_STEPS_SPOKEN = 12;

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
  #tools;
  #journal;
  #before = null;
  #messageTimer;
  #wantsFocus = false;
  #wasRunning = false;
  #prompt = html("div", { class: "prompt" });
  #players = html("ul", { class: "players", "aria-label": "Players" });
  #message = html("div", { class: "message", role: "alert" });
  #spoken = html("div", { class: "spoken", role: "log", "aria-live": "polite" });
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
    const say = (words, tone) => this.#say(words, tone);
    const stage = (this.#stage = new Stage(session, look, say));
    this.#tools = new Tools(session, stage, say);
    this.#journal = new Journal(session, look, (move) => stage.play(move));
    stage.element.append(this.#message);
    this.#table = html(
      "div",
      { class: "table" },
      html("div", { class: "status paper" }, html("h1", {}, game.title), this.#prompt, this.#tools.question),
      stage.element,
      stage.buttons,
      this.#players,
      this.#tools.element,
      leaflet({ Moves: this.#journal.element, Rules: rulesPage(game) }),
    );
    this.element = html("div", { class: "match" }, this.#table, this.#cover, this.#connection, this.#spoken);
    session.start();
    if (openSeats(first).length) this.#tools.invite().catch((error) => say(sentence(error.message)));
  }

  #show(view, follows) {
    const { seats, latest } = this.#session;
    [this.#table.hidden, this.#cover.hidden] = [false, true];
    const duration = this.#stage.show(view, follows);
    if (this.#wantsFocus) this.#stage.focus();
    this.#wantsFocus = false;

    const hasJustWon = this.#wasRunning && view.outcome?.winners.some((seat) => seats.includes(seat));
    if (hasJustWon && !prefersStillness()) this.element.append(confetti(this.#look));
    this.#wasRunning = !view.outcome && (this.#wasRunning || !latest.outcome);
    put(this.#prompt, promptCard(view, this.#look, seats));
    put(this.#players, playerCards(view, this.#look, seats));
    this.#players.classList.toggle("many", view.seats.length > 3 && !view.scene.hands.length);
    this.#journal.show(view);
    this.#tools.show();
    this.#announce(view, follows);
    if (view === latest && view.notice && view.revision !== this.#before?.revision) this.#say(sentence(view.notice));
    else if (view.step !== this.#before?.step && this.#message.dataset.tone === "hint") this.#say("");
    this.#before = view;
    Object.assign(this.element.dataset, { step: view.step, state: view.outcome ? "over" : view.legal.length ? "yours" : "waiting" });
    return duration;
  }

  /** Tell a screen reader what has happened since the last view. */
  #announce(view, follows) {
    const before = this.#before;
    if (before?.step === view.step && before.scene.prompt === view.scene.prompt) return;
    const fresh = before ? view.history.slice(before.step).slice(-MOST_STEPS_SPOKEN) : [];
    const words = fresh.map((step) => `${seatName(view, step.seat)}: ${stepText(step, this.#session.aid)}.`);
    if (before && view.step < before.step) words.push(`Back to step ${view.step}.`);
    if (follows && before) {
      const { turned, left } = changes(before.scene, view.scene);
      if (turned.length) words.push(`Turned: ${turned.join(", ")}.`);
      if (left.length) words.push(`Taken: ${left.join(", ")}.`);
    }
    this.#spoken.append(html("p", {}, [...words, view.scene.prompt].join(" ")));
    if (this.#spoken.children.length > 4) this.#spoken.firstChild.remove();
  }

  #say(words, tone = "refusal") {
    clearTimeout(this.#messageTimer);
    put(this.#message, words && html("p", {}, words)).dataset.tone = tone;
    if (tone !== "hint") this.#messageTimer = setTimeout(() => put(this.#message), MESSAGE_LASTS);
  }

  /** Take one seat's secrets out of the page, and wait for the next person. */
  #coverFor(seat) {
    const { latest } = this.#session;
    const name = seatName(latest, seat);
    this.#stage.clear();
    this.#journal.clear();
    this.#say("");
    for (const part of [this.#players, this.#spoken]) put(part);
    const lift = () => {
      this.#wantsFocus = true;
      this.#session.uncover(seat);
    };
    const show = button({ class: "primary large", onclick: lift }, icon("eye"), `I am ${name}`);
    const heading = html("h1", {}, `Pass the device to ${name}`);
    put(this.#cover, seatIcon(this.#look, latest, seat), heading, html("p", {}, "Everybody else, look away."), show);
    [this.#table.hidden, this.#cover.hidden, this.element.dataset.state] = [true, false, "covered"];
    show.focus();
  }
}

/** Pages that share one place, with a button for each. */
function leaflet(pages) {
  const open = (wanted) =>
    Object.entries(pages).forEach(([name, page], index) => {
      page.hidden = name !== wanted;
      tabs[index].setAttribute("aria-pressed", name === wanted);
    });
  const tabs = Object.keys(pages).map((name) => button({ onclick: () => open(name) }, name));
  open(Object.keys(pages)[0]);
  return html("div", { class: "leaflet paper" }, html("div", { class: "tabs" }, tabs), Object.values(pages));
}
