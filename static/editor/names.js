// What the ruleset, its sides and its kinds of piece are called.
import { capitalised, entries, freeName, list, put } from "./data.js";
import { button, h, labelled, select, textBox, tick } from "./dom.js";
import { fieldAt, heading, textAt } from "./entry.js";
import { faultsAt, panelAt } from "./faults.js";
import { isReconstruction, kindOfRule, sidesInPlay } from "./file.js";
import { change, remember, ui, work } from "./work.js";

/** Words that cannot name a kind in a file. */
const TAKEN = ["own", "enemy", "any", "by-file", "castling"];

export function namesPanel() {
  const hasField = (/** @type {Fault} */ { path }) => /^(game|title|author|id|sides|kinds)\b/.test(path);
  const elsewhere = work.view.faults.filter((fault) => panelAt(fault.path)[1].name === "names" && !hasField(fault));
  return [
    heading(work.view.kinds.length ? "Sides and kinds of piece" : "Names"),
    h("div.form", {}, [...new Set(elsewhere.map((fault) => fault.path))].map((path) => faultsAt([path]))),
    work.view.kinds.length > 0 && kinds(),
    h("h3", {}, "Sides"),
    h("div.form", {}, sidesInPlay().map(side)),
    faultsAt(["sides"]),
    h("h3", {}, "The ruleset"),
    textAt("Game", ["game"]),
    textAt(isReconstruction() ? "Title" : "Title (optional)", ["title"], { optional: true }),
    textAt(isReconstruction() ? "Author" : "Author (optional)", ["author"], { optional: true }),
    textAt("Its name in addresses and citations", ["id"], { optional: true, placeholder: work.file.evidence }),
  ];
}

/** @param {View["sides"][0]} own @param {number} index */
function side(own, index) {
  const box = (/** @type {"name" | "piece" | "pieces"} */ key, /** @type {string} */ label) => {
    const set = (/** @type {string} */ text) => change((file) => {
      const written = list(file.sides);
      file.sides = work.view.sides.slice(0, Math.max(index + 1, written.length)).map(({ name }, at) => written[at] ?? { name });
      put(file.sides[index], [key], text || key === "name" ? text : undefined);
    });
    return labelled(label, textBox(list(work.file.sides)[index]?.[key], set, { placeholder: own[key] }));
  };
  return h("div.row", {}, box("name", `Side ${index + 1}`), box("piece", "One piece"), box("pieces", "Several"));
}

function kinds() {
  const written = work.file.kinds ?? { piece: {} };
  const typed = (ui.memory.kind ?? "").trim();
  const add = (/** @type {Event} */ event) => {
    event.preventDefault();
    ui.memory.kind = "";
    /** @type {HTMLFormElement} */ (event.target).reset();
    if (typed) change((file) => (file.kinds = { ...written, [freeName(typed, [...Object.keys(written), ...TAKEN])]: { name: typed } }));
  };
  const one = (/** @type {[string, Data]} */ [id, own]) => {
    const kind = work.view.kinds.find((known) => known.id === id);
    const set = (/** @type {string} */ key, /** @type {Data} */ value) => fieldAt(["kinds"]).set({ ...written, [id]: { ...own, [key]: value } });
    const box = (/** @type {string} */ key, /** @type {string} */ label, /** @type {Data} */ attributes) => labelled(label, textBox(own[key], (text) => set(key, text || undefined), attributes));
    const pictures = [["", "A letter"], ...work.view.declared.pictures.map((name) => [name, capitalised(name)])];
    const remove = () => change((file) => {
      for (const [name] of entries(file.rules)) if (kindOfRule(name)?.id === id) put(file, ["rules", name], undefined);
      put(file, ["kinds", id], undefined);
    });
    return h("fieldset.item", { key: id },
      h("legend", {}, capitalised(kind?.name ?? id)),
      h("div.row", {}, box("name", "Name", { placeholder: kind?.name, maxlength: 40 }), box("plural", "Several", { placeholder: kind?.plural, maxlength: 40 })),
      h("div.row", {}, labelled("Picture", select(pictures, own.picture ?? kind?.picture ?? "", (name) => set("picture", name || undefined))), box("letter", "Letter on it", { maxlength: 2 })),
      h("div.toolbar", {}, tick("It is a king, whose loss ends the game", own.royal ?? kind?.royal ?? false, (is) => set("royal", is)), Object.keys(written).length > 1 && button("Remove", remove, ".small", { "aria-label": `Remove ${kind?.name ?? id}` })));
  };
  return [
    h("h3", {}, "Kinds of piece"),
    h("form.row", { onsubmit: add }, labelled("Another kind", textBox(ui.memory.kind, (text) => remember("kind", text), { maxlength: 40, placeholder: "such as Elephant" })), h("button", {}, "Add")),
    faultsAt(["kinds"]),
    h("div.form", {}, entries(written).map(one)),
  ];
}
