// The sheets that lie over a match: links for friends, and downloads.

import { askOnce, request } from "../api.js";
import { button, html, icon, put } from "../dom.js";
import { sheet } from "../sheet.js";
import { held, join } from "../wallet.js";
import { seatName, sentence } from "../words.js";

/** The seats that nobody has joined and whose invites this browser holds. */
export const openSeats = (view) =>
  Object.entries(held(view.id).invites).filter(([seat]) => !view.players[seat].joined);

export async function shareSheet(view) {
  const { lan } = await askOnce("server");
  const base = lan ?? `${location.origin}/`;
  const invitation = ([seat, invite]) => {
    const sit = () => join(view.id, invite).finally(() => location.reload());
    const here = button({ class: "quiet", onclick: sit }, "Play here instead");
    return linkCard(`For ${seatName(view, seat)}`, `${base}#/join/${view.id}/${invite}`, lan, here);
  };
  const cards = await Promise.all([
    ...openSeats(view).map(invitation),
    linkCard("To watch", `${base}#/match/${view.id}`, lan),
  ]);
  const note = lan
    ? "Friends on this network scan a code or open a link. A seat's link works once."
    : "These links work on this computer only. For other devices, start with: pegbox serve --lan";
  return sheet("Invite", html("p", {}, note), html("ul", { class: "links" }, cards));
}

async function linkCard(title, link, needsCode, extra) {
  const code = needsCode && (await (await request("qr", { json: { text: link } })).text());
  const field = html("input", { readonly: true, value: link, "aria-label": `Link ${title.toLowerCase()}` });
  const copy = ({ currentTarget }) => {
    field.select();
    // The clipboard's own interface is closed to pages that are served over plain HTTP.
    if (document.execCommand("copy")) put(currentTarget, "Copied");
  };
  return html(
    "li",
    {},
    html("h3", {}, title),
    code && html("img", { src: code, alt: `QR code ${title.toLowerCase()}` }),
    field,
    html("div", { class: "row" }, button({ onclick: copy }, "Copy"), extra),
  );
}

export async function downloadSheet({ id, game }) {
  const { formats } = await askOnce("server");
  const report = html("div", { role: "status" });
  const save = async (format) => {
    try {
      const response = await request(`matches/${id}/file`, { query: { format } });
      const [, name] = response.headers.get("content-disposition").match(/"(.*)"/);
      const href = URL.createObjectURL(await response.blob());
      html("a", { href, download: decodeURIComponent(name) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      const dropped = JSON.parse(response.headers.get("pegbox-dropped"));
      put(report, html("p", {}, `Saved as ${decodeURIComponent(name)}.`), droppedList(dropped));
    } catch (error) {
      put(report, html("p", { class: "error" }, sentence(error.message)));
    }
  };
  const offered = formats.filter(({ games }) => !games.length || games.includes(game));
  const choices = offered.map(({ name }) => button({ onclick: () => save(name) }, icon("download"), name.toUpperCase()));
  const note = html("p", {}, "JSON keeps everything that pegbox needs to carry on.");
  return sheet("Download", note, html("div", { class: "row" }, choices), report);
}

export const droppedList = (notes) =>
  notes.length > 0 && [
    html("p", {}, "Not everything could be kept:"),
    html("ul", { class: "dropped" }, notes.map((note) => html("li", {}, sentence(note)))),
  ];
