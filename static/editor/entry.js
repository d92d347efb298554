// One rule of the ruleset: its value on each ground, with the words or the reason behind it.
import { give, startingValue, unmet } from "./chooser.js";
import { dig, isSame, list, put, replaced } from "./data.js";
import { button, h, labelled, select, textBox, tick } from "./dom.js";
import { faultsAt, plainHelp } from "./faults.js";
import { GROUNDS, TOPICS, detach, dropAssumption, groundsOf, isGuess, isReconstruction, isWithin, ownGuess, ruleNamed, saysOf, titleOf, valueKey, wordsAt } from "./file.js";
import { form } from "./form.js";
import { alternatives, choicesOf, family, firstValue, resolved } from "./shapes.js";
import { change, remember, show, ui, work } from "./work.js";

/** @param {string[]} path @returns {Field} */
export const fieldAt = (path) => ({ key: path.join("."), value: dig(work.file, path), set: (value) => change((file) => put(file, path, value)) });

/** A text of the file, with its faults. @param {string} label @param {string[]} path @param {Record<string, Data>} [attributes] with `optional` if an empty one is left out */
export function textAt(label, path, { optional, ...attributes } = {}) {
  const { key, value, set } = fieldAt(path);
  return h("div", { key }, labelled(label, textBox(value, (text) => set(optional && !text.trim() ? undefined : text), attributes)), faultsAt(path));
}

/** The words that a part of the file rests on. @param {string[]} path */
export function wordsOf(path) {
  const one = (/** @type {Passage} */ own) => {
    const written = own.key === "words" && list(dig(work.file, own.path.split("."))?.words)[own.index];
    return h("li", {},
      h("q", { dir: "auto" }, wordsAt(own) || written || "Words that the record no longer has"),
      isReconstruction() && h("span.hint", {}, own.record),
      button("×", () => change((file) => detach(file, own)), ".small", { "aria-label": "Take these words out", disabled: work.isUnsent }));
  };
  return h("ul.words", {}, work.view.passages.filter((own) => isWithin(own.path, path)).map(one));
}

/** @param {string} title */
export const heading = (title) => h("div.toolbar", {}, h("h2", { tabindex: -1, dir: "auto" }, title), button("Done", () => show({ name: ui.words ? "chooser" : "overview" }), ".small.primary"));

/** @param {string[]} path */
export function entryPanel(path) {
  const rule = path[0] === "rules" ? ruleNamed(path[1]) : undefined;
  if (rule && ui.words && ui.panel.isProposed) return proposal(rule, ui.words);
  const shape = path[0] === "custom" ? { type: "steps" } : rule?.shape;
  const grounds = groundsOf(path);
  const open = grounds.find((ground) => ground === ui.panel.ground) ?? grounds[0];
  ui.panel.ground = open;
  const remove = () => {
    change((file) => put(file, path, undefined));
    show({ name: ui.words ? "chooser" : "overview" });
  };
  const topic = fieldAt([...path, "topic"]);
  const isShownBelow = (/** @type {Fault} */ fault) => /^(title|why|notes)$/.test(fault.path.split(".")[2]) || grounds.includes(fault.path.split(".")[2]);
  return [
    heading(titleOf(path)),
    rule && !rule.shape.use && plainHelp(rule.help) && h("p.hint", {}, plainHelp(rule.help)),
    path[0] !== "rules" && topic.value && h("div.row", {}, textAt("Title", [...path, "title"], { maxlength: 120 }), labelled("Topic", select(Object.entries(TOPICS), topic.value, topic.set))),
    path[0] === "unplayed" && topic.value && textAt("Why it cannot be played", [...path, "why"], { rows: 2 }),
    faultsAt(path, (fault) => !isShownBelow(fault)),
    h("div.form", {}, grounds.map((ground) => (ground === open ? openGround(path, ground, shape) : closedGround(path, ground)))),
    !grounds.length && rule && ungrounded(rule),
    grounds.length > 0 && shape && more(path, shape, open),
    dig(work.file, path) && h("div.actions", {}, button("Take this rule out", remove, ".small")),
  ];
}

/** The form for a value that the program could not read. Nothing is kept until it is confirmed. @param {Rule} rule @param {Words} words */
function proposal(rule, words) {
  const [path, shape, kind] = [["rules", rule.name], resolved(rule.shape), work.view.kinds[0]?.id];
  const withoutKinds = (/** @type {Data} */ value) => JSON.parse(JSON.stringify(value), (_, own) => (isSame(own, [""]) ? [] : own === kind ? "" : own));
  const set = (/** @type {Data} */ value) => remember("proposed", value);
  const confirm = (/** @type {Data} */ value) => show({ name: "entry", path, ground: give(path, value) });
  const value = ui.memory.proposed ?? (shape.type === "one" ? undefined : withoutKinds(firstValue(shape)));
  const begin = (/** @type {Data} */ own) => button(own.says, () => ("is" in own ? confirm(firstValue(own)) : set(withoutKinds(firstValue(own)))), ".answer");
  return [
    h("div.toolbar", {}, h("h2", { tabindex: -1 }, rule.title), button("Back", () => show({ name: "chooser" }), ".small")),
    h("blockquote", { dir: "auto" }, wordsAt(words)),
    h("p.hint", {}, "The program cannot tell the value from these words. Set it to what they say."),
    value === undefined ? h("div.form", {}, alternatives(shape).map(begin)) : [
      form(shape, { key: path.join("."), value, set, ...family().shown?.[rule.name] }, true),
      h("div.actions", {}, button("This is what the words say", () => confirm(value), ".primary")),
    ],
  ];
}

/** @param {Rule} rule */
function ungrounded(rule) {
  const assume = (/** @type {Data} */ value) => {
    ui.words = null;
    show({ ...ui.panel, ground: give(["rules", rule.name], value) });
  };
  const choices = choicesOf(rule).map((own) => button(own.says, () => assume(own.is), ".answer"));
  return h("div.form", {},
    h("p", {}, rule.usually ? `As nothing is given: ${rule.usually}.` : "Play needs this rule.", " If a text gives it, select those words. If none does, assume it:"),
    choices.length ? choices : button("Assume it…", () => assume(startingValue(rule, null)), ".answer"));
}

/** @param {string[]} path @param {string} ground */
const closedGround = (path, ground) =>
  h("div", { key: ground }, button([h("b", {}, GROUNDS[ground][0]), h("span", {}, saysOf(path, ground))], () => show({ ...ui.panel, ground }), ".entry"), faultsAt([...path, ground]));

/** @param {string[]} path @param {string} ground @param {Data} shape nothing, for a rule that is not played */
function openGround(path, ground, shape) {
  const here = [...path, ground];
  const own = dig(work.file, here);
  const isPlayed = shape && own.unplayable === undefined;
  const needsReason = ["assumed", "emended", "analogy"].includes(ground);
  const setFooting = (/** @type {string} */ other) => {
    change((file) => put(file, path, { ...replaced(dig(file, path), ground, undefined), ...(own.others && { others: own.others }), [other]: replaced(own, "others", undefined) }));
    show({ ...ui.panel, ground: other });
  };
  const footings = ["stated", "analogy", "assumed"].map((name) => [name, GROUNDS[name][0]]);
  const isElsewhere = (/** @type {Fault} */ fault) => /\.(if|then)\.\d+$/.test(fault.path) || (needsReason && fault.path.endsWith(".why")) || /\.(says|unplayable)$/.test(fault.path);
  // A wording of the old value would be untrue of the new.
  const setValue = (/** @type {Data} */ value) => change((file) => {
    if (ground === "assumed") ownGuess(path);
    else if (!isPlayed && isGuess(path)) dropAssumption(path);
    put(file, here, { ...dig(file, here), [valueKey(path)]: value, says: undefined, unplayable: undefined });
  });
  const play = () => {
    const [words] = work.view.passages.filter((passage) => passage.span && isWithin(passage.path, here));
    setValue(path[0] === "rules" ? startingValue(/** @type {Rule} */ (ruleNamed(path[1])), /** @type {Words} */ (words)) : []);
  };
  const says = work.view.says[here.join(".")];
  return h("section.ground", { key: ground },
    h("div.toolbar", {},
      isReconstruction() && shape ? select(footings, ground, setFooting, { "aria-label": "How it is known" }) : h("h3", {}, GROUNDS[ground][0]),
      groundsOf(path).length > 1 && button("Take out", () => fieldAt(here).set(undefined), ".small")),
    wordsOf(here),
    isSame(path, ["rules", "board"]) && ground !== "assumed" && h("div.form", {}, unmet(work.view.passages.filter((passage) => isWithin(passage.path, here)).map(wordsAt).join(" "))),
    ground === "assumed" && isGuess(path) && h("p.notice.warning", {}, "This is the program’s guess. If a text gives the rule, select those words. If none does, set the value, or ", button("make this your own assumption", () => change(() => ownGuess(path)), ".link"), "."),
    isPlayed && says && !(path[0] === "rules" && choicesOf(/** @type {Rule} */ (ruleNamed(path[1]))).length) && h("p.reads", { role: "status" }, h("span", {}, `${says}.`)),
    isPlayed && ui.panel.isFresh && ground !== "assumed" && h("p.hint", {}, "The value is only a start. Set it to what these words say."),
    faultsAt(here, (fault) => !isElsewhere(fault)),
    isPlayed && form(shape, { ...fieldAt([...here, valueKey(path)]), set: setValue, ...family().shown?.[path[1]] }, true),
    (!isPlayed || own.says !== undefined) && textAt(isPlayed ? "Pages say it in these words instead" : "What it says, in your own words", [...here, "says"], { rows: 2, optional: isPlayed }),
    shape && !isPlayed && [textAt("Why that cannot be played", [...here, "unplayable"], { rows: 2 }), button("Play it after all…", play, ".small")],
    needsReason && textAt("Reason", [...here, "why"], { rows: 2 }));
}

/** What few rules need. @param {string[]} path @param {Data} shape @param {string} open the ground that is open */
function more(path, shape, open) {
  const entry = dig(work.file, path);
  const key = valueKey(path);
  const value = () => structuredClone(entry[open][key] ?? firstValue(shape));
  const add = (/** @type {string} */ ground, /** @type {string} */ words) =>
    !entry[ground] && button(words, () => {
      fieldAt([...path, ground]).set({ [key]: value(), why: "" });
      show({ ...ui.panel, ground });
    }, ".small");
  const isText = open === "described" || open === "quoted";
  const giveUp = () => fieldAt([...path, open]).set({ ...entry[open], [key]: undefined, says: saysOf(path, open), unplayable: "" });
  const others = fieldAt(entry.assumed?.others ? [...path, "assumed", "others"] : [...path, "others"]);
  return h("details", { key: "more" },
    h("summary", {}, "More"),
    h("div.form", {},
      !isReconstruction() && h("div.actions", {}, add("assumed", "Assume a value where a text is silent"), isText && add("emended", "Correct a slip of the text")),
      entry[open].says === undefined && button("Say it in my own words", () => fieldAt([...path, open, "says"]).set(saysOf(path, open)), ".small"),
      isText && entry[open].unplayable === undefined && button("What this text says cannot be played…", giveUp, ".small"),
      isText && entry.silent === undefined && tick("A text that is silent borrows this from the other", entry.borrow === true, (is) => fieldAt([...path, "borrow"]).set(is || undefined)),
      entry.silent !== undefined && h("fieldset.item", {}, h("legend", {}, "Where a text is silent"), form(shape, fieldAt([...path, "silent"])), button("Remove", () => fieldAt([...path, "silent"]).set(undefined), ".small")),
      !isSame(shape, { use: "board" }) && [h("h3", {}, "Other values worth trying"), form({ type: "list", item: "Other value", of: shape }, { ...others, value: list(others.value), set: (all) => others.set(all.length ? all : undefined) })],
      notes([...path, "notes"])));
}

/** @param {string[]} path */
export function notes(path) {
  const { value, set } = fieldAt(path);
  const one = (/** @type {Data} */ _, /** @type {number} */ index) => {
    const here = Array.isArray(value) ? [...path, String(index)] : path;
    return h("div.item", {}, wordsOf(here), textAt(`Note ${index + 1}`, [...here, "text"], { rows: 2 }), button("Remove the note", () => fieldAt(here).set(undefined), ".small"));
  };
  return [h("h3", {}, "Notes"), h("div.form", {}, list(value).map(one)), button("Add a note", () => set([...list(value), { text: "" }]), ".small")];
}
