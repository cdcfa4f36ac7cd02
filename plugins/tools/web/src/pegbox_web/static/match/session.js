// This browser's part in one match: whose view it shows, at which step, and what it asks for.

import { ask, request } from "../api.js";
import { prefersStillness } from "../board/motion.js";
import { pause } from "../dom.js";
import { checkSeats } from "../seating.js";
import { held, keepFor, seatsClaimed, seatsHeld } from "../wallet.js";
import { Boards } from "./boards.js";
import { Feed } from "./feed.js";
import { hasSecrets, nextHere } from "./turns.js";

const BEFORE_RETRY = 1000;
const BETWEEN_MOVES = 280;
const BEFORE_COVER = 1100;
const MOST_STEPS_REPLAYED = 24;

export class Session {
  /** The newest view, and the one on the screen. */
  latest;
  shown = null;
  /** The step that the person has gone back to, or null for the present. */
  pastStep = null;
  #pastSeat = null; // whose view of that step is shown, if not the viewer's
  #seat;
  #aided = new Set(); // the seats that have switched the memory aid on
  #uncovered = null;
  #latestHasAid = false;
  #shownFor = null;
  #pumping = null;
  #screen;
  #feed;
  #boards = new Boards((query) => this.ask("/drawing", { query }));

  /** `screen` has `show(view, follows)`, `cover(seat)` and `gone()`. */
  constructor(first, ended, screen) {
    [this.id, this.latest, this.#seat] = [first.id, first, first.seat];
    [this.ended, this.#screen] = [ended, screen];
    const view = (...arrival) => this.#receive(...arrival);
    this.#feed = new Feed(this.id, ended, { view, unseated: () => this.#recheck(), gone: screen.gone });
  }

  /** The seats that are played at this device. Nobody plays a record that is there to be studied. */
  get seats() {
    return this.latest.study ? [] : seatsHeld(this.id);
  }

  /** Those, and the ones that it could take back. */
  get claimed() {
    return this.latest.study ? [] : seatsClaimed(this.id);
  }

  get aid() {
    return this.#aided.has(this.#seat);
  }

  /** Whether people at this device must not see, or hear, each other's views. */
  get isSharingSecrets() {
    return hasSecrets(this.latest) && this.claimed.length > 1;
  }

  /** Whether this is the last that its seat sees before the cover falls. */
  isHandingOver(view) {
    return (
      this.isSharingSecrets &&
      this.pastStep === null &&
      (nextHere(view, this.seats, view.seat) ?? view.seat) !== view.seat
    );
  }

  start() {
    this.#follow(this.#seat);
    this.#pump();
  }

  setAid(aid) {
    this.#aided[aid ? "add" : "delete"](this.#seat);
    this.#follow(this.#seat);
  }

  /** Show an earlier step, or the present. After the end, it can be as another `seat` saw it. */
  goTo(step, seat = null) {
    this.#pastSeat = seat;
    this.pastStep = step >= this.latest.step ? null : Math.max(step, 0);
    return this.#pump();
  }

  uncover(seat) {
    this.#uncovered = seat;
    if (seat === this.latest.seat) this.#pump();
    this.#follow(seat);
  }

  /** A request about this match, as the viewer or as another seat of this browser. */
  ask(route, how = {}, seat = this.#seat) {
    return ask(`matches/${this.id}${route}`, { ...how, token: held(this.id).tokens[seat] });
  }

  /** The same as the viewer, where the response is not one piece of JSON. */
  request(route, how) {
    return request(`matches/${this.id}${route}`, { ...how, token: held(this.id).tokens[this.#seat] });
  }

  async play(move) {
    const view = await this.ask("/moves", { json: { move, step: this.shown.step }, repeats: true });
    if (!this.aid) this.#receive(view, false);
  }

  /** Rejects with the reason if a move is illegal, and never plays it. */
  check(move) {
    return this.request("/check", { json: { move, step: this.shown.step } });
  }

  /** Find out which seats are still this browser's, and go on with one of them. */
  async reseat() {
    await checkSeats(this.id);
    const choice = this.seats.length ? this.seats : this.claimed;
    this.#follow(choice.includes(this.#seat) ? this.#seat : (choice[0] ?? null));
  }

  #recheck() {
    this.reseat().catch(() => {}); // the feed tells of any trouble, and comes back here
  }

  #follow(seat) {
    this.#seat = seat;
    const { tokens } = held(this.id);
    this.#feed.follow(
      [...new Set([seat, ...this.seats])].map((each) => tokens[each]),
      this.aid,
    );
  }

  /** A stream's first view is believed in any case: the server may have been restored from a backup. */
  #receive(view, aid, isFirst = false) {
    const { latest } = this;
    const isSameEyes = view.seat === latest.seat && aid === this.#latestHasAid;
    const isNews =
      view.revision > latest.revision || (view.revision === latest.revision && presence(view) !== presence(latest));
    if (view.seat !== this.#seat || (isSameEyes && !isNews && !isFirst)) return;
    [this.latest, this.#latestHasAid] = [view, aid];
    if (view.displaced !== Boolean(held(this.id).lent[view.seat]))
      keepFor(this.id, view.seat, { lent: view.displaced || undefined });
    if (this.claimed.length > 1 && seating(view) !== seating(latest)) this.#recheck();
    if (this.pastStep >= view.step) this.pastStep = null;
    this.#pump();
  }

  #pump() {
    return (this.#pumping ??= this.#catchUp().finally(() => (this.#pumping = null)));
  }

  /** Bring the screen up to date, a step at a time, so that quick bots can be followed. */
  async #catchUp() {
    const isCurrent = () =>
      this.#shownFor?.latest === this.latest && this.#shownFor.step === this.pastStep && this.#shownFor.seat === this.#pastSeat;
    while (!this.ended.aborted && !isCurrent()) {
      const [{ latest, pastStep }, seat] = [this, this.#pastSeat];
      if (this.#needsCover()) return this.#cover();
      if (latest.seat !== this.#seat) return;
      const step = pastStep ?? this.#nextStep();
      const view = step === latest.step ? latest : await this.#past(step, seat);
      try {
        await this.#boards.furnish(view, this.seats.length > 1, view.seat === latest.seat ? {} : { seat: view.seat });
      } catch {
        await pause(BEFORE_RETRY); // the feed tells of the trouble
        continue;
      }
      const follows = this.shown?.step === view.step - 1;
      const wasShown = this.shown !== null;
      const isAnother = !this.seats.includes(view.history.at(-1)?.seat);
      if (follows && isAnother && pastStep === null && !prefersStillness()) await pause(BETWEEN_MOVES);
      this.shown = view;
      this.#shownFor = view === latest || pastStep !== null ? { latest, step: pastStep, seat } : null;
      await pause(this.#screen.show(view, follows));
      if (view === this.latest) await this.#passOn(wasShown);
    }
  }

  #nextStep() {
    const { latest, shown } = this;
    const wasInPast = Number.isInteger(this.#shownFor?.step);
    const behind = shown && !wasInPast ? latest.step - shown.step : 0;
    const isShow = latest.players.every(({ player }) => player !== "human");
    const isWorthReplaying = behind > 1 && (isShow || behind <= MOST_STEPS_REPLAYED);
    return isWorthReplaying && !prefersStillness() ? shown.step + 1 : latest.step;
  }

  #past(step, seat) {
    const query = seat === null ? { step, aid: this.aid } : { step, seat, aid: true };
    return this.ask("", { query }).catch(() => this.latest);
  }

  #nextSeat() {
    return nextHere(this.latest, this.seats, this.#seat) ?? this.#seat;
  }

  #needsCover() {
    return this.isSharingSecrets && this.#uncovered !== this.#seat;
  }

  #cover() {
    this.shown = this.#shownFor = null;
    this.#screen.cover(this.#nextSeat());
  }

  /** On a shared device, turn to the seat that is to move. */
  async #passOn(wasShown) {
    if (this.#nextSeat() === this.#seat) return;
    if (!this.isSharingSecrets) return this.#follow(this.#nextSeat());
    if (wasShown) await pause(BEFORE_COVER);
    this.#uncovered = this.#shownFor = null;
  }
}

const presence = ({ players }) => players.map(({ present }) => present).join();
const seating = ({ players, displaced }) => [displaced, players.map(({ player, joined }) => [player, joined])].join();
