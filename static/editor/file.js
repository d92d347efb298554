// What the keys of a ruleset's file mean. An entry is one rule of it, and a ground is one reason for a value: a text or an assumption.
import { dig, entries, freeName, isSame, isTable, list, put } from "./data.js";
import { work } from "./work.js";

/** @type {Record<string, string>} */
export const TOPICS = { board: "Board", pieces: "Pieces", dice: "Dice", start: "Start", movement: "Moving", capture: "Capturing", end: "Ending" };
/** Each ground's heading, and its tag in lists. @type {Record<string, string[]>} */
export const GROUNDS = {
  described: ["The description says", "description"],
  quoted: ["The quotation says", "quotation"],
  stated: ["A record states", "stated"],
  analogy: ["Taken by analogy", "by analogy"],
  assumed: ["Assumed", "assumed"],
  emended: ["Your correction of a slip", "emended"],
};
export const SECTIONS = ["rules", "custom", "unplayed"];

export const isReconstruction = () => work.file.reconstruction === true;

/** @param {string} name */
export const ruleNamed = (name) => work.view.declared.rules.find((rule) => rule.name === name);

/** The kind of piece that a rule is about, if it is one that each kind has. @param {string} name */
export const kindOfRule = (name) =>
  work.view.kinds.find(({ id }) => name.startsWith(`${id}-`) && work.view.kinds.every((other) => ruleNamed(other.id + name.slice(id.length))));

/** @param {string[]} path */
export const groundsOf = (path) => Object.keys(GROUNDS).filter((ground) => isTable(dig(work.file, [...path, ground])));

/** @param {string[]} path */
export const valueKey = (path) => (path[0] === "custom" ? "steps" : "value");

/** The value that a rule has on its first ground. @param {string} name */
export const valueOf = (name) => groundsOf(["rules", name]).map((ground) => work.file.rules[name][ground].value).find((value) => value !== undefined);

/** @param {string[]} path @returns {string} */
export const titleOf = (path) => (path[0] === "rules" ? (ruleNamed(path[1])?.title ?? path[1]) : dig(work.file, path.slice(0, 2))?.title || "Untitled");

/** @param {string[]} path @returns {string} */
export const topicOf = (path) => (path[0] === "rules" ? ruleNamed(path[1])?.topic : dig(work.file, path)?.topic) ?? "end";

/** @param {string[]} path @param {string} ground @returns {string} */
export const saysOf = (path, ground) => dig(work.file, [...path, ground])?.says ?? work.view.says[[...path, ground].join(".")] ?? "…";

/** The paths of all entries, with the family's rules in the order of their declaration. */
export function allEntries() {
  const written = SECTIONS.flatMap((section) => entries(work.file[section]).map(([name]) => [section, name]));
  const names = work.view.declared.rules.map((rule) => rule.name);
  const rank = (/** @type {string[]} */ path) => (path[0] === "rules" ? names.indexOf(path[1]) : names.length);
  return written.sort((one, other) => rank(one) - rank(other));
}

/** The rules that play needs, and the file does not give. */
export const missingRules = () =>
  work.view.declared.rules.filter(({ name, usual, needlessIf }) => usual === null && !work.file.rules?.[name] && !(needlessIf && isSame(valueOf(needlessIf[0]), needlessIf[1])));

/** An assumption of the draft, which nobody has yet looked at. @param {string[]} path */
export const isGuess = (path) => /^The program\b/.test(dig(work.file, path)?.assumed?.why ?? "");

export const usualReason = () => (isReconstruction() ? "No record says." : "The record does not say.");

/** Within an edit, makes a guess the author's own assumption, without the draft's note on where it came from. @param {string[]} path */
export function ownGuess(path) {
  if (!isGuess(path)) return;
  const entry = dig(work.file, path);
  const notes = list(entry.notes).filter((note) => !/^Guessed from/.test(note.text));
  put(entry, ["notes"], notes.length ? notes : undefined);
  entry.assumed.why = usualReason();
}

/** Within an edit. The other values that it offered stay. @param {string[]} path */
export function dropAssumption(path) {
  ownGuess(path);
  const entry = dig(work.file, path);
  if (entry.assumed.others) entry.others = [...list(entry.others), ...list(entry.assumed.others)];
  delete entry.assumed;
}

export const sidesInPlay = () => work.view.sides.slice(0, valueOf("players") ?? 2);

/** The texts of a record that there are to read. @param {Evidence} record @returns {TextName[]} */
export function textsOf(record) {
  const named = isReconstruction() ? [] : list(work.file.texts);
  return /** @type {TextName[]} */ (["description", "quotation"]).filter((text) => record[text].text.trim() && (!named.length || named.includes(text)));
}

/** @param {{record: string, text: TextName, span: Span | null}} words */
export const wordsAt = ({ record, text, span }) => (span ? (work.records.get(record)?.[text].text.slice(...span) ?? "") : "");

/** @param {Words} words */
export const keyOfText = (words) => (words.text === "description" ? "described" : "quoted");

/** A file's words mean the first place where they stand, so a later one takes in the words before it. @param {Words} words */
function unambiguous({ record, text, span: [start, end] }) {
  const whole = work.records.get(record)?.[text].text ?? "";
  const plain = (/** @type {string} */ own) => own.replace(/\s+/g, " ");
  while (start > 0 && plain(whole.slice(0, end - 1)).includes(plain(whole.slice(start, end)))) start = whole.slice(0, start).search(/\S*\s*$/);
  return plain(whole.slice(start, end)).trim();
}

/** Sets a ground, or a text's part of a variant or an aside, on some words as well as on those it has. @param {Data} table @param {Words} words */
export function attach(table, words) {
  if (isReconstruction()) {
    table.from = list(table.from);
    const own = list(table.from).find(({ record, text }) => record === words.record && text === words.text);
    table = own ?? table.from[table.from.push({ record: words.record, text: words.text }) - 1];
  }
  const added = unambiguous(words);
  const all = [...list(table.words).filter((own) => !added.includes(own)), added];
  if (list(table.words).some((own) => own.includes(added))) return;
  table.words = all.length > 1 ? all : added;
}

/** @param {Data} file @param {Passage} passage */
export function detach(file, { path, key, index }) {
  const keys = path.split(".");
  const table = dig(file, keys);
  put(table, Array.isArray(table[key]) ? [key, String(index)] : [key], undefined);
  if (table.record && !table.words && !table.at) put(file, keys, undefined);
}

/**
 * Rests an entry on words, which take the place of any assumption. Gives the ground.
 * @param {Data} file @param {string[]} path @param {Words} words @param {string} footing in a reconstruction, how the words bear on it
 */
export function restOn(file, path, words, footing) {
  const entry = dig(file, path) ?? {};
  const had = groundsOf(path)[0];
  const ground = isReconstruction() ? (had && had !== "assumed" ? had : footing) : keyOfText(words);
  // An assumption that already stood beside this text is there for the other.
  if (entry.assumed && ground !== "assumed" && (!entry[ground] || isGuess(path))) dropAssumption(path);
  entry[ground] ??= {};
  attach(entry[ground], words);
  put(file, path, entry);
  return ground;
}

/** The path for a new custom rule, unplayed rule or variant. @param {string} section @param {string} title */
export function newPath(section, title) {
  const taken = [...work.view.declared.rules.map((rule) => rule.name), ...allEntries().map((path) => path[1]), ...Object.keys(work.file.variants ?? {}), "off", "variant"];
  return [section, freeName(title, taken)];
}

/** Whether a dotted path is this one, or lies within it. @param {string} dotted @param {string[]} path */
export const isWithin = (dotted, path) => `${dotted}.`.startsWith(`${path.join(".")}.`);
