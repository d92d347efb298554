// The whole ruleset at a glance, and what is left to do.
import { counted, dig, entries, list, put } from "./data.js";
import { button, h } from "./dom.js";
import { notes, textAt, wordsOf } from "./entry.js";
import { faultsAt, realFaults } from "./faults.js";
import { GROUNDS, TOPICS, allEntries, groundsOf, isGuess, isReconstruction, isWithin, missingRules, saysOf, titleOf, topicOf } from "./file.js";
import { choose, isOpen, sentences } from "./texts.js";
import { change, show, work } from "./work.js";

/** @param {string[]} path @param {Child} says @param {Child} tags @param {Panel["name"]} [name] */
const row = (path, says, tags, name = "entry") => h("li", { key: path.join(".") }, button([h("b", {}, titleOf(path)), h("span.tags", {}, tags), says], () => show({ name, path }), ".entry"));

/** @param {string[]} path */
function written(path) {
  const grounds = groundsOf(path);
  const said = [...new Set(grounds.map((ground) => saysOf(path, ground)))];
  const tags = [
    realFaults().some((fault) => isWithin(fault.path, path)) && h("span.tag.bad", {}, "to mend"),
    (path[0] === "unplayed" || grounds.some((ground) => dig(work.file, [...path, ground]).unplayable)) && h("span.tag", {}, "not played"),
    grounds.map((ground) => (ground === "assumed" && isGuess(path) ? h("span.tag.guess", {}, "a guess") : h("span.tag", {}, GROUNDS[ground][1]))),
  ];
  return row(path, said.map((words) => h("span", { dir: "auto" }, words)), tags);
}

export function overview() {
  const topic = (/** @type {string} */ name) => {
    const missing = missingRules().filter((rule) => rule.topic === name).map((rule) => row(["rules", rule.name], h("span", {}, "Not given yet"), h("span.tag.bad", {}, "needed")));
    const usual = work.view.declared.rules.filter((rule) => rule.topic === name && rule.convention && !work.file.rules?.[rule.name]);
    const rows = [...missing, ...allEntries().filter((path) => topicOf(path) === name).map(written), ...usual.map((rule) => row(["rules", rule.name], h("span", {}, rule.usually), h("span.tag", {}, "assumed")))];
    return rows.length > 0 && h("section", { key: name }, h("h3", {}, TOPICS[name] ?? name), h("ul.entries", {}, rows));
  };
  const variants = entries(work.file.variants).map(([name, own]) => row(["variants", name], h("span", {}, `Changes ${counted(entries(own.set).length, "rule")}`), null, "variant"));
  return [
    h("h2", { tabindex: -1 }, "The rules so far"),
    guidance(),
    h("div.actions", {}, button(work.view.kinds.length ? "Sides and kinds of piece" : "Name the sides", () => show({ name: "names" }), ".small"), button("Assume a rule", () => show({ name: "chooser" }), ".small")),
    h("div", {}, work.view.declared.topics.map(topic)),
    variants.length > 0 && h("section", {}, h("h3", {}, "Variants"), h("ul.entries", {}, variants)),
    h("details", { key: "notes" }, h("summary", {}, isReconstruction() ? "Notes" : "Notes, and words set aside"), h("div.form", {}, list(work.file.aside).map(aside), entries(work.file.counts).map(count), notes(["notes"]))),
    h("p.hint", {}, h("a", { href: `${work.address}/ruleset.toml`, download: `${work.file.id ?? work.file.evidence}.toml` }, "Download this work as a file"), " · ", h("a", { href: "/edit/editor" }, "All unfinished work")),
  ];
}

function guidance() {
  if (isReconstruction()) return h("p.notice", {}, "Choose a record, and select the words that give a rule. What no record gives, assume.");
  const [first] = sentences();
  const open = sentences().find(isOpen);
  const guesses = allEntries().filter(isGuess).length;
  return first && h("div.notice", {},
    h("p", {}, work.view.isDraft && "The program’s draft may be wrong, so go through every sentence. ", "Click a sentence or select some words, and choose the rule that they state.", guesses > 0 && ` The program had to guess ${counted(guesses, "rule")}.`),
    h("div.actions", {}, button("Begin at the first sentence", () => choose(first), ".small.primary"), open && button("Go to one without a rule", () => choose(open), ".small")));
}

/** @param {Data} _ @param {number} index */
function aside(_, index) {
  const path = Array.isArray(work.file.aside) ? ["aside", String(index)] : ["aside"];
  return h("div.item", {}, wordsOf(path), textAt("Set aside because", [...path, "why"]), faultsAt(path, (fault) => !fault.path.endsWith(".why")), button("Take it back", () => change((file) => put(file, path, undefined)), ".small"));
}

/** A text's own figure has no form, but can be given up if it stands in the way. @param {[string, Data]} own */
function count([name]) {
  const path = ["counts", name];
  return h("div.item", {}, h("b.hint", {}, "A figure that is checked against the board"), wordsOf(path), faultsAt(path), button("Remove", () => change((file) => put(file, path, undefined)), ".small"));
}
