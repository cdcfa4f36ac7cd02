// Who is away, and what may be done about it.

import { Refusal } from "../api.js";
import { handOver, sitDown } from "../seating.js";
import { held } from "../wallet.js";
import { counted, seatName } from "../words.js";

const BLINK = 4000; // milliseconds for which a page may be gone, to reload, without being missed

export class Absences {
  #session;
  #help;
  /** For each missing seat: `isAway` once it is more than a blink, and then the server's `rights`. */
  #missing = new Map();
  #hasBegun = false;

  /** `help` has the `bot` that stands in, `share()` to show links, and `changed()` for when time has passed. */
  constructor(session, help) {
    [this.#session, this.#help] = [session, help];
  }

  get seats() {
    return [...this.#missing].filter(([, { isAway }]) => isAway).map(([seat]) => seat);
  }

  /** Take note of the session's latest view. */
  update() {
    const { latest, claimed } = this.#session;
    latest.players.forEach(({ player, joined, present }, seat) => {
      const isMissing = player === "human" && !(joined && present) && !latest.outcome && !claimed.includes(seat);
      if (!isMissing || this.#missing.get(seat)?.joined !== joined) this.#missing.delete(seat);
      if (!isMissing || this.#missing.has(seat)) return;
      const absence = { joined, isAway: !joined || !this.#hasBegun };
      this.#missing.set(seat, absence);
      this.#later(seat, absence, absence.isAway ? 0 : BLINK);
    });
    this.#hasBegun = true;
  }

  /** The question about whoever is missed most, or null. */
  question() {
    const [session, { bot, share, changed }] = [this.#session, this.#help];
    const { id, latest, claimed } = session;
    const seat = this.seats.includes(latest.turn) ? latest.turn : this.seats[0];
    if (seat === undefined) return null;
    const { joined, rights } = this.#missing.get(seat);
    const name = seatName(latest, seat);
    const hasInvite = !joined && seat in held(id).invites;
    const offer = (picture, word, act) => {
      const whenAllowed = async () => {
        const seconds = Math.ceil((this.#missing.get(seat)?.until - Date.now()) / 1000);
        if (seconds > 0) throw new Refusal(403, `give ${name} ${counted(seconds, "more second")} to come back`);
        await act();
        await session.reseat();
      };
      return [picture, word, whenAllowed, { "data-early": Boolean(rights?.wait) }];
    };
    const mayInvite = claimed.length > 0 && (rights && !rights.wait ? rights.human : !(latest.secrets && joined));
    const answers = [
      hasInvite
        ? ["share", "Show link", () => share().then(changed)]
        : mayInvite && offer("share", "New link", () => handOver(id, seat, "human").then(share)),
      bot && claimed.length > 0 && offer("bot", "Bot", () => handOver(id, seat, bot)),
      (hasInvite || mayInvite) && offer("person", "Play here", () => sitDown(id, seat)),
    ];
    const words = joined ? `${name} is away.` : `${name} has not joined.`;
    return { seat, picture: joined ? "away" : "wait", words, answers: answers.filter(Boolean) };
  }

  #later(seat, absence, delay) {
    const session = this.#session;
    const isCurrent = () => this.#missing.get(seat) === absence && !session.ended.aborted;
    setTimeout(async () => {
      if (!isCurrent()) return;
      const rights = session.claimed.length ? await session.ask(`/seats/${seat}`).catch(() => null) : null;
      if (!isCurrent()) return;
      Object.assign(absence, { isAway: true, rights, until: Date.now() + 1000 * (rights?.wait ?? 0) });
      if (rights?.wait) this.#later(seat, absence, 1000 * rights.wait);
      this.#help.changed();
    }, delay);
  }
}
