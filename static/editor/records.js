// Finds the records that a reconstruction draws on: its game's own, or any other's.
import { list } from "./data.js";
import { h, labelled, select } from "./dom.js";
import { fetchJson, loadRecord, redraw, ui, work } from "./work.js";

const MOST_LISTED = 300;
const found = { records: /** @type {Data[]} */ ([]), message: "" };

/** Without words, the game's own. Those that give rules come first. @param {string} [words] */
export async function findRecords(words) {
  try {
    const all = list(await fetchJson(`/evidence.json?${new URLSearchParams(words ? { q: words } : { game: work.file.game })}`)).filter((own) => own.rules || own.content);
    found.records = all.sort((one, other) => Number(!one.rules) - Number(!other.rules)).slice(0, MOST_LISTED);
    found.message = !all.length ? "No record with a text was found." : all.length > MOST_LISTED ? `The first ${MOST_LISTED} of ${all.length} are listed.` : "";
    if (all.length && (words || !ui.record)) await open(found.records[0].id);
  } catch (error) {
    found.message = /** @type {Error} */ (error).message;
  }
  redraw();
}

/** @param {string} id */
async function open(id) {
  await loadRecord(id).then(() => (ui.record = id), (error) => (found.message = error.message));
  redraw();
}

export function recordChooser() {
  const used = work.view.records.map((id) => [id, `${id} · ${work.records.get(id)?.game ?? ""}`, "Drawn on already"]);
  const others = found.records.filter(({ id }) => !work.view.records.includes(id)).map(({ id, game, rules, content }) => [id, `${id} · ${game} · ${(rules || content).slice(0, 50)}…`, "Others"]);
  const search = (/** @type {Data} */ event) => {
    event.preventDefault();
    findRecords(event.target.elements.words.value.trim());
  };
  const record = work.records.get(ui.record);
  return h("div.form.records", {},
    labelled("Record to read", select([...used, ...others], ui.record, open)),
    h("form.search-line", { onsubmit: search }, h("input", { type: "search", name: "words", placeholder: "Records of any game", "aria-label": "Search the records of any game" }), h("button", {}, "Search")),
    h("p.hint", { role: "status" }, found.message, " ", record && h("a", { href: record.address, target: "_blank" }, "See this record’s page")));
}
