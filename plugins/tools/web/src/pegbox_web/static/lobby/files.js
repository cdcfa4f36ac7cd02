// Opening a saved match or a game record.

import { ask } from "../api.js";
import { button, html, icon } from "../dom.js";
import { droppedList } from "../match/sheets.js";
import { sheet } from "../sheet.js";
import { join, keep } from "../wallet.js";
import { capital, counted, sentence } from "../words.js";

export function fileOpener() {
  const onchange = () => {
    const [file] = input.files;
    if (file) look(file).catch(complain(file)).finally(() => (input.value = ""));
  };
  const input = html("input", { type: "file", hidden: true, onchange });
  return html("div", {}, button({ onclick: () => input.click() }, icon("open"), "Open a file"), input);
}

const complain = (file) => (error) =>
  sheet(`Cannot open ${file.name}`, html("p", { class: "error" }, sentence(error.message)));

async function look(file) {
  const { games, more } = await ask("files/contents", { body: file });
  if (games.length < 2) return open(file, 1);
  const line = ({ error, game, names, step }, index) => {
    if (error) return html("li", { class: "error" }, sentence(error));
    const words = [capital(game), names.filter(Boolean).join(" – "), counted(step, "move")].filter(Boolean);
    return html("li", {}, button({ class: "quiet", onclick: () => open(file, index + 1).catch(complain(file)) }, words.join(" · ")));
  };
  const note = more && html("p", {}, `These are the first ${games.length} games of the file.`);
  sheet("Which game?", note, html("ol", { class: "contents" }, games.map(line)));
}

async function open(file, number) {
  const { id, invites, dropped } = await ask("files/open", { body: file, query: { number } });
  keep(id);
  for (const invite of invites) await join(id, invite);
  const go = () => (location.hash = `#/match/${id}`);
  if (!dropped.length) return go();
  const note = sheet(`Opened ${file.name}`, droppedList(dropped), button({ class: "primary", onclick: () => note.close() }, "Go on"));
  note.addEventListener("close", go);
}
