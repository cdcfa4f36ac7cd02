// The sheet with links for friends.

import { askOnce, isLoopback, request } from "../api.js";
import { button, html, icon, put } from "../dom.js";
import { handOver, openInvite, sitDown } from "../seating.js";
import { sheet } from "../sheet.js";
import { held } from "../wallet.js";
import { seatName } from "../words.js";
import { action } from "./action.js";

/** The seats that nobody has joined and whose invites this browser holds. */
export const openSeats = (view) =>
  Object.keys(held(view.id).invites)
    .map(Number)
    .filter((seat) => !view.players[seat].joined);

export class InviteSheet {
  #session;
  #dialog = null;
  #awaited = [];

  constructor(session) {
    this.#session = session;
  }

  async open() {
    const session = this.#session;
    const { base, note } = whereFriendsGo(await askOnce("server"));
    const card = (title, place, extra) =>
      linkCard(title, new URL(`#/${place}`, base ?? location.href).href, base, extra);
    const invitation = async (seat) => {
      const invite = await openInvite(session.id, seat);
      const here = action("person", "Play here", () => sitDown(session.id, seat).then(() => session.reseat()), {
        class: "quiet",
      });
      return invite && card(`For ${seatName(session.latest, seat)}`, `join/${session.id}/${invite}`, here);
    };
    const seats = Object.keys(held(session.id).invites).map(Number);
    const cards = await Promise.all([...seats.map(invitation), card("To watch", `match/${session.id}`)]);
    if (session.ended.aborted) return;
    this.#dialog?.close();
    this.#dialog = sheet("Invite", html("p", {}, note), html("ul", { class: "links" }, cards), this.#moveButton());
    this.#awaited = [];
    this.update();
  }

  /** The sheet closes by itself when those whom it invites have all come. */
  update() {
    const awaited = openSeats(this.#session.latest);
    if (this.#awaited.length && !awaited.length) this.#dialog?.close();
    this.#awaited = awaited;
  }

  #moveButton() {
    const session = this.#session;
    const move = async () => {
      await handOver(session.id, session.seats[0], "human");
      await session.reseat();
      await this.open();
    };
    const mayMove = session.seats.length === 1 && !session.latest.outcome;
    return mayMove && action("leave", "Move my seat to another device", move, { class: "quiet" });
  }
}

/** The `base` of links that other devices can open, or null if there is none. */
function whereFriendsGo({ public: address, lan }) {
  const base = address ?? (isLoopback() ? lan : location.origin);
  if (!base)
    return { base, note: "These links work on this computer only. For other devices, start with: pegbox serve --lan" };
  return {
    base,
    note: `Friends ${address ? "" : "on this network "}scan a code or open a link. A seat's link works once.`,
  };
}

async function linkCard(title, link, needsCode, extra) {
  const code = needsCode && (await (await request("qr", { json: { text: link }, repeats: true })).text());
  const field = html("input", { readonly: true, value: link, "aria-label": `Link ${title.toLowerCase()}` });
  const copy = ({ currentTarget }) => {
    field.select();
    // The clipboard's own interface is closed to pages that are served over plain HTTP.
    if (document.execCommand("copy")) put(currentTarget, icon("yes"), "Copied");
  };
  return html(
    "li",
    {},
    html("h3", {}, title),
    code && html("img", { src: code, alt: `QR code ${title.toLowerCase()}` }),
    field,
    html("div", { class: "row" }, button({ onclick: copy }, icon("copy"), "Copy"), extra),
  );
}
