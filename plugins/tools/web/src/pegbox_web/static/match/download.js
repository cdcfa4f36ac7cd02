// The sheet for saving a match as a file.

import { askOnce, request } from "../api.js";
import { button, html, icon, put } from "../dom.js";
import { sheet } from "../sheet.js";
import { sentence } from "../words.js";

export async function downloadSheet({ id, game, as_setup: setup }) {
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
  const choices = offered.map(({ name }) =>
    button({ onclick: () => save(name) }, icon("download"), name.toUpperCase()),
  );
  const note = html("p", {}, "JSON keeps everything that pegbox needs to carry on.");
  const field = html("input", { readonly: true, value: setup, onfocus: () => field.select() });
  const position = Boolean(setup) && html("label", { class: "position" }, "The position, to copy", field);
  return sheet("Download", note, html("div", { class: "row" }, choices), position, report);
}

export const droppedList = (notes) =>
  notes.length > 0 && [
    html("p", {}, "Not everything could be kept:"),
    html(
      "ul",
      { class: "dropped" },
      notes.map((note) => html("li", {}, sentence(note))),
    ),
  ];
