// Shows each fault at its field, and in a reader's words: the checker's own are written for those who edit the file.
import { capitalised, list, put } from "./data.js";
import { button, h } from "./dom.js";
import { GROUNDS, SECTIONS, isWithin, missingRules, ruleNamed, titleOf } from "./file.js";
import { resolved } from "./shapes.js";
import { change, show, work } from "./work.js";

/** Tried in order. @type {[RegExp, string][]} */
const REWORDINGS = [
  [/^`why` (is missing|must be).*/, "Give the reason"],
  [/^`says` (is missing|must be).*/, "Say in a sentence what the rule is"],
  [/^`(title|name|game|author|text)` (is missing|must be).*/, "Fill in the $1"],
  [/^`unplayable` must be.*/, "Say why it cannot be played"],
  [/^give the `words` of the (\w+).*/, "Select the words of the $1 that say this"],
  [/^`from` is missing.*/, "Select the words of a record that this rests on"],
  [/; (copy them from the record|give `words` again|if the rule holds, give).*/, ". Take them out, and select the words afresh"],
  [/; add `assumed`.*/, ". Assume one, with your reason"],
  [/^`[\w-]+` has no `(described|quoted)` value, and so in the reading `\w+`, /, "Only one text gives this rule. Without it, "],
  [/Add `\w+` or `assumed`, or `borrow = true`/, "Assume a value, or let the silent text borrow it (under “More”)"],
  [/^\[rules\.[\w-]+\] is missing, and so has the value .*?\. In the reading `\w+`, /, "Play needs this: "],
  [/^give the rules that the variant changes.*/, "Add a rule that this variant changes"],
  [/^give the words that report this variant.*/, "This variant rests on no words. Take it out, and select them afresh"],
  [/^name a record under `from`.*/, "Select the words of a record that this rests on"],
  [/in the reading `described`, /i, ""],
  [/in the reading `(\w+)`, /i, "as $1, "],
  [/; its points are .*?(\. Or is|$)/, "$1"],
  [/; choose from .*/, ""],
  [/^(.*)is not under \[kinds\].*/, "$1is no kind of piece in this game. Choose one that is"],
  [/give one of the \[kinds\] .*/, "tick one as a king, under “Sides and kinds of piece”"],
  [/^in \{.*\}, /, ""],
];

/** @param {string} text @param {Rule} [about] the rule whose values it may name */
function withoutNames(text, about) {
  const value = (/** @type {string} */ word) => list(about && resolved(about.shape).of).find((own) => own.is === word)?.says ?? word;
  const named = (/** @type {string} */ name) => {
    const title = ruleNamed(name)?.title ?? work.file.custom?.[name]?.title;
    return `“${title ?? name.replaceAll("-", " ")}”`;
  };
  return text.replace(/\[rules\.([\w-]+)\]|`([^`]*)`|"([^"]*)"/g, (_, rule, name, word) => (word === undefined ? named(rule ?? name) : `“${value(word)}”`));
}

/** @param {Fault} fault */
export function plainly({ message, path }) {
  const own = message.replace(`\`${path.split(".")[1]}\` cannot be played: `, "");
  const text = withoutNames(REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), own), ruleNamed(path.split(".")[1]));
  // A clause with brackets tells how to write the value, which the form does.
  const cause = text.replace(/(^|[;.] )(?:(?![;.] ).)*[[{].*/, "");
  return cause ? capitalised(cause).replace(/([^.?])$/, "$1.") : "This is not complete yet.";
}

/** A rule's help, without the sentences on how to write it in a file. @param {string} help */
export const plainHelp = (help) =>
  withoutNames(help.split(/(?<=\.) /).filter((own) => !/[[{="]/.test(own) && [...own.matchAll(/`([^`]*)`/g)].every(([, name]) => ruleNamed(name))).join(" "));

/** Those that are not just a missing rule, which has a list of its own. */
export const realFaults = () => work.view.faults.filter(({ path }) => !missingRules().some(({ name }) => path === `rules.${name}`));

/** @param {string[]} path @param {(fault: Fault) => boolean} [isWanted] */
export const faultsAt = (path, isWanted = () => true) =>
  h("div.faults", { "aria-live": "polite" }, realFaults().filter((fault) => isWithin(fault.path, path) && isWanted(fault)).map(atField));

/** The way to each other rule that a fault names, since the mending may lie there. @param {Fault} fault */
function leads({ message, path }) {
  const named = new Set([...message.matchAll(/\[rules\.([\w-]+)\]|`([\w-]+)`/g)].map((own) => own[1] ?? own[2]));
  const others = [...named].filter((name) => ruleNamed(name) && !isWithin(path, ["rules", name]));
  return others.map((name) => [" ", button(`Open “${titleOf(["rules", name])}”`, () => show({ name: "entry", path: ["rules", name] }), ".link")]);
}

/** A key that the program does not know has no field, and could not otherwise be mended here. @param {Fault} fault */
const atField = (fault) =>
  h("p.fault", {}, plainly(fault), leads(fault), /^`[^`]*` means nothing here/.test(fault.message) && [" ", button("Take it out", () => change((file) => put(file, fault.path.split("."), undefined)), ".link")]);

/** The panel that has the field at a path, with its title. @param {string} dotted @returns {[string, Panel]} */
export function panelAt(dotted) {
  const [section, name, ground] = dotted.split(".");
  if (name && SECTIONS.includes(section)) return [titleOf([section, name]), { name: "entry", path: [section, name], ground: ground in GROUNDS ? ground : undefined }];
  if (name && section === "variants") return [titleOf([section, name]), { name: "variant", path: [section, name] }];
  return ["aside", "notes", "counts"].includes(section) ? ["Notes and words set aside", { name: "overview" }] : ["Names", { name: "names" }];
}

/** All that keeps the ruleset from being played or saved, each leading to its field. */
export function faultList() {
  const item = (/** @type {string} */ path, /** @type {Child} */ words) => {
    const [title, panel] = panelAt(path);
    return h("li", {}, button(title, () => show(panel), ".link"), " ", words);
  };
  const all = realFaults().map((fault) => item(fault.path, [`— ${plainly(fault)}`, leads(fault)]));
  const missing = missingRules().map(({ name }) => item(`rules.${name}`, ""));
  const remarks = work.view.remarks.filter(({ path }) => path.includes("."));
  return [
    all.length > 0 && h("div.notice.error.to-mend", {}, h("b", {}, "To mend"), h("ul", {}, all)),
    missing.length > 0 && h("div.notice.warning.to-mend.needed", {}, h("b", {}, "Play still needs"), h("ul", {}, missing)),
    !all.length && !missing.length && h("p.notice.sound", {}, "These rules make a game."),
    remarks.length > 0 && h("div.notice.warning.to-mend", {}, h("b", {}, "Worth a look"), h("ul", {}, remarks.map((own) => item(own.path, `— ${plainly(own)}`)))),
  ];
}
