// Opening a saved match or a game record.

import { ask, askOnce, newKey } from "../api.js";
import { button, html, icon } from "../dom.js";
import { droppedList } from "../match/download.js";
import { join } from "../seating.js";
import { sheet } from "../sheet.js";
import { keep } from "../wallet.js";
import { capital, counted, sentence } from "../words.js";
import { menu } from "./options.js";

const ENCODINGS = [
  ["", "As it seems"],
  ["utf-8", "Unicode"],
  ["cp1252", "Western"],
  ["cp932", "Japanese (Shift JIS)"],
  ["euc_jp", "Japanese (EUC)"],
  ["gb18030", "Simplified Chinese"],
  ["cp950", "Traditional Chinese"],
  ["cp949", "Korean"],
  ["cp1251", "Cyrillic (Windows)"],
  ["koi8-r", "Cyrillic (KOI8)"],
];

export function fileOpener() {
  const onchange = () => {
    const [file] = input.files;
    if (file)
      look(file)
        .catch(complain(file))
        .finally(() => (input.value = ""));
  };
  const input = html("input", { type: "file", hidden: true, onchange });
  return html("div", {}, button({ onclick: () => input.click() }, icon("open"), "Open a file"), input);
}

const complain = (file) => (error) =>
  sheet(`Cannot open ${file.name}`, html("p", { class: "error" }, sentence(error.message)));

async function look(file, encoding) {
  const query = encoding ? { encoding } : {};
  const [{ games, more }, installed] = await Promise.all([
    ask("files/contents", { body: file, query, repeats: true }),
    askOnce("games"),
  ]);
  // Old records do not say how their letters are encoded, so a guess is shown before it is kept.
  const mayBeMisread = encoding !== undefined || games.some(({ names }) => /[^ -~]/.test(names?.join("") ?? ""));
  if (games.length < 2 && !mayBeMisread) return open(file, query);

  const line = ({ error, game, names, step, date, result }, index) => {
    if (error) return html("li", { class: "error" }, sentence(error));
    const title = installed.find(({ id }) => id === game)?.title ?? capital(game);
    const onclick = () => open(file, { ...query, number: index + 1 }).catch(complain(file));
    const facts = [title, date, result, counted(step, "move")].filter(Boolean).join(" · ");
    return html(
      "li",
      {},
      button({ class: "quiet", onclick }, names.filter(Boolean).join(" – "), " ", html("small", {}, facts)),
    );
  };
  const letters = menu(ENCODINGS, encoding);
  letters.addEventListener("change", () => look(file, letters.value).then(() => chooser.close(), complain(file)));
  const chooser = sheet(
    "Which game?",
    more && html("p", {}, `These are the first ${games.length} games of the file.`),
    mayBeMisread && html("label", { class: "row" }, "Names look wrong? Read as", letters),
    html("ol", { class: "contents" }, games.map(line)),
  );
}

async function open(file, query) {
  const { id, invites, dropped } = await ask("files/open", {
    body: file,
    query,
    headers: { "pegbox-key": newKey() },
    repeats: true,
  });
  keep(id);
  for (const invite of invites) await join(id, invite);
  const go = () => (location.hash = `#/match/${id}`);
  if (!dropped.length) return go();
  const goOn = button({ class: "primary", onclick: () => note.close() }, icon("play"), "Go on");
  const note = sheet(`Opened ${file.name}`, droppedList(dropped), goOn);
  note.addEventListener("close", go);
}
