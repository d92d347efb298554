// Asks which rule some words state, with the likely ones first. Without words, it asks which rule is to be assumed.
import { counted, dig, isSame, list, overlaps, put } from "./data.js";
import { button, h, labelled, select, textBox, tick } from "./dom.js";
import { panelAt, plainHelp } from "./faults.js";
import { SECTIONS, TOPICS, allEntries, attach, groundsOf, isGuess, isReconstruction, keyOfText, missingRules, newPath, ownGuess, restOn, ruleNamed, saysOf, titleOf, usualReason, valueKey, valueOf, wordsAt } from "./file.js";
import { claimsIn, likely, numbersIn, recipes } from "./likely.js";
import { alternatives, choicesOf, firstValue, resolved } from "./shapes.js";
import { firstStep } from "./steps.js";
import { choose, isOpen, sentences } from "./texts.js";
import { change, remember, show, ui, work } from "./work.js";

const MOST_LIKELY = 5;
const ASIDE_REASONS = ["It gives no rule of play.", "It repeats a rule that is given elsewhere.", "Every game of this kind is played so."];
const FOOTINGS = [["stated", "State the rule for this game"], ["analogy", "Suggest it by analogy"], ["assumed", "Only bear on a guess of mine"]];

const footing = () => ui.memory.footing ?? (work.records.get(ui.record)?.game === work.file.game ? "stated" : "analogy");

/** Gives an entry a value on the selected words, or as an assumption. Gives the ground. @param {string[]} path @param {Data} value @param {Data} [head] its title and topic */
export function give(path, value, head) {
  let ground = "assumed";
  change((file) => {
    if (head) put(file, path, head);
    if (ui.words) ground = restOn(file, path, ui.words, path[0] === "unplayed" ? "stated" : footing());
    ownGuess(path);
    const own = dig(file, [...path, ground]) ?? {};
    if (ground === "assumed") own.why ??= usualReason();
    if (path[0] === "unplayed") own.says ??= value;
    else if (value !== undefined && !isSame(own[valueKey(path)], value)) Object.assign(own, { [valueKey(path)]: value, says: undefined, unplayable: undefined });
    put(file, [...path, ground], own);
  });
  return ground;
}

/** What a rule has on these words' text, what the words plainly give, or what it had. @param {Rule} rule @param {Words | null} words */
function knownValue(rule, words) {
  const own = words && work.file.rules?.[rule.name]?.[keyOfText(words)]?.value;
  const claimed = words && claimsIn(words).find((claim) => claim.rule === rule.name)?.value;
  const shape = resolved(rule.shape);
  const counts = shape.type === "one" && !alternatives(shape)[0].fields ? alternatives(shape)[0] : shape;
  // Of several numbers, there is no telling which are this rule's.
  const numbers = [...new Set(numbersIn(words ? wordsAt(words) : ""))];
  const isPlain = numbers.length === 1 && numbers[0] >= counts.range?.[0] && numbers[0] <= counts.range?.[1];
  return structuredClone(own ?? claimed ?? (isPlain ? (counts.type === "number" ? numbers[0] : numbers) : undefined) ?? valueOf(rule.name));
}

/** What a rule's form opens with. @param {Rule} rule @param {Words | null} [words] */
export const startingValue = (rule, words = ui.words) => knownValue(rule, words) ?? firstValue(rule.shape);

/** @param {string[]} path @param {Data} value @param {Data} [head] */
const giveAndOpen = (path, value, head) => show({ name: "entry", path, ground: give(path, value, head), isFresh: true });

/** Opens a rule's form. A value that the form had to make up is not put down to the words until it is confirmed. @param {Rule} rule */
function openForm(rule) {
  const [path, value] = [["rules", rule.name], startingValue(rule)];
  const isMadeUp = ui.words && knownValue(rule, ui.words) === undefined && resolved(rule.shape).type !== "board" && /\w/.test(JSON.stringify(value));
  if (isMadeUp) show({ name: "entry", path, isProposed: true });
  else giveAndOpen(path, value);
}

/** A recipe's steps, about the kind of piece that the words name, or else about one that the game has. @param {Data} steps */
function forThisGame(steps) {
  const { kinds } = work.view;
  const named = kinds.find(({ name }) => ui.words && wordsAt(ui.words).toLowerCase().includes(name.toLowerCase()));
  const own = (/** @type {string} */ id) => (named ?? kinds.find((kind) => kind.id === id || work.file.kinds?.[kind.id]?.picture === id) ?? kinds[0])?.id ?? id;
  return JSON.parse(JSON.stringify(steps).replace(/\bkind\(([\w-]+)\)/g, (_, id) => `kind(${own(id)})`));
}

/** What words that give the board tell of, and the ruleset lacks. @param {string} text */
export function unmet(text) {
  const board = JSON.stringify(valueOf("board") ?? "");
  return [
    /\bdiagonals\b/i.test(text) && !/"diagonals":true|alquerque|extra-lines|drawn|triangle|star|wheel/.test(board) && "These words tell of diagonals, and the board has none. Draw them, or use fewer words.",
    /\bmark(s|ed)\b/i.test(text) && ruleNamed("marks") && !list(valueOf("marks")).length && `These words tell of marks, and the board has none. Give them under “${ruleNamed("marks")?.title}”, or use fewer words.`,
  ].map((own) => own && h("p.notice.warning", {}, own));
}

/** @param {Rule} rule */
function offer(rule) {
  const path = ["rules", rule.name];
  const pick = (/** @type {Data} */ value) => {
    if (!ui.words || (isReconstruction() && footing() !== "stated")) return giveAndOpen(path, value);
    give(path, value);
    show(ui.panel);
  };
  const choices = choicesOf(rule).map((own) => button([own.says, " ", isSame(own.is, valueOf(rule.name)) && h("span.tag", {}, isGuess(path) ? "the guess" : "so far")], () => pick(own.is), ".answer"));
  const [given] = groundsOf(path).filter((ground) => "value" in work.file.rules[rule.name][ground]);
  return h("li", { key: rule.name },
    h("h4", {}, rule.title),
    choices.length > 0 ? choices : [
      ui.words && given && button(saysOf(path, given), () => pick(structuredClone(valueOf(rule.name))), ".answer"),
      button([given ? "Set it otherwise…" : "Set it…", " ", h("span.hint", {}, resolved(rule.shape).help ?? plainHelp(rule.help))], () => openForm(rule), ".answer", { "aria-label": `Set: ${rule.title}` }),
    ]);
}

/** @param {Data} recipe */
const offerRecipe = ({ says, topic, steps }) => button(`${says}…`, () => giveAndOpen(newPath("custom", says), forThisGame(steps), { title: says, topic }), ".answer");

export function chooser() {
  const { words } = ui;
  const search = ui.memory.search ?? "";
  const resting = words ? work.view.passages.filter((own) => own.covers && own.record === words.record && own.text === words.text && overlaps(words.span, own.span)) : [];
  const isGiven = (/** @type {Rule | undefined} */ rule) => !search && resting.some((own) => own.path.startsWith(`rules.${rule?.name}.`) && !dig(work.file, own.path.split("."))?.unplayable);
  const { asked } = ui.memory;
  const found = likely(words, search).filter((own) => !isGiven(own.rule) && (!asked || own.rule?.name !== asked));
  const ranked = [...(asked ? [{ rule: ruleNamed(asked), recipe: undefined }] : []), ...found].slice(0, search ? 2 * MOST_LIKELY : MOST_LIKELY);
  const unsettled = work.view.declared.rules.filter((rule) => isGuess(["rules", rule.name]) || missingRules().includes(rule));
  const chip = (/** @type {Rule} */ rule) => button(rule.title, () => (choicesOf(rule).length ? remember("asked", rule.name) : openForm(rule)), ".chip");
  const byTopic = (/** @type {string} */ topic) => {
    const rules = work.view.declared.rules.filter((rule) => rule.topic === topic);
    return rules.length > 0 && folded(TOPICS[topic] ?? topic, () => h("ul.offers", {}, rules.map(offer)));
  };
  return [
    h("div.toolbar", {}, h("h2", { tabindex: -1 }, words ? "Which rule?" : "Assume a rule"), h("div.actions", {}, button("All rules", () => show({ name: "overview" }), ".small"), words && nextButton(words))),
    words && [h("blockquote", { dir: "auto" }, wordsAt(words)), narrowing(words)],
    words && isReconstruction() && labelled("These words", select(FOOTINGS, footing(), (own) => remember("footing", own))),
    h("div", {}, resting.length > 0 && [h("h3", {}, "They give so far"), h("ul.entries", {}, [...new Set(resting.map((own) => own.path.split(".").slice(0, 3).join(".")))].map(given))]),
    h("div.form", {}, unmet(resting.filter((own) => own.path.startsWith("rules.board.")).map(wordsAt).join(" "))),
    words && !isReconstruction() && agreements(words),
    unsettled.length > 0 && h("div.chips", { role: "group", "aria-label": "Still to be settled" }, h("h3", {}, "Still to be settled"), unsettled.map(chip)),
    h("div.toolbar", {}, h("h3", {}, search ? "Found" : resting.length ? "Do they also give" : words ? "Likely rules" : "Rules"), textBox(search, (text) => remember("search", text), { type: "search", placeholder: "Search the rules", "aria-label": "Search the rules" })),
    h("ul.offers", {}, ranked.map(({ rule, recipe }) => (rule ? offer(rule) : h("li", {}, h("h4", {}, "A custom rule"), offerRecipe(recipe))))),
    search && !ranked.length && h("p.hint", {}, "No rule has these words. Look through the topics, or make a custom rule."),
    h("h3", {}, "Every rule, by topic"),
    work.view.declared.topics.map(byTopic),
    h("h3", {}, "If none of them fits"),
    otherWays(words),
  ];
}

/** A disclosure whose contents are made only while it is open. @param {string} summary @param {() => Child} contents */
const folded = (summary, contents) =>
  h("details", { key: summary, ontoggle: (/** @type {Data} */ event) => remember(summary, event.target.open) }, h("summary", {}, summary), ui.memory[summary] && contents());

/** What only the other text gives so far. It serves for a text in any language. @param {Words} words */
function agreements(words) {
  const [own, other, name] = words.text === "description" ? ["described", "quoted", "quotation"] : ["quoted", "described", "description"];
  const valueAt = (/** @type {string[]} */ path) => dig(work.file, [...path, other, valueKey(path)]);
  const paths = allEntries().filter((path) => valueAt(path) !== undefined && !dig(work.file, [...path, own]));
  const agree = (/** @type {string[]} */ path) => button([h("span.hint", {}, titleOf(path), ": "), saysOf(path, other)], () => give(path, structuredClone(valueAt(path))), ".answer", { key: path.join(".") });
  return paths.length > 0 && folded(`They agree with the ${name} on…`, () => h("div.form", {}, paths.map(agree)));
}

/** @param {Words} words */
function nextButton(words) {
  const all = sentences();
  const next = all[all.map((own) => own.text === words.text && own.span[0] < words.span[1]).lastIndexOf(true) + 1];
  return next ? button("Next sentence →", () => choose(next), ".small.primary") : button("That was the last →", () => show({ name: "overview" }), ".small.primary");
}

/** For those who cannot drag a pointer over words. @param {Words} words */
function narrowing(words) {
  const all = [...wordsAt(words).matchAll(/\S+/g)];
  const narrow = (/** @type {number} */ end) => (/** @type {string} */ index) => {
    const { 0: word, index: at } = all[Number(index)];
    ui.words = { ...words, span: end ? [words.span[0], words.span[0] + at + word.length] : [words.span[0] + at, words.span[1]] };
    remember("search", "");
  };
  const options = all.map(([word], index) => [String(index), word]);
  return folded("Use fewer of these words", () => h("div.row", {}, labelled("From", select(options, "0", narrow(0))), labelled("To", select(options, String(all.length - 1), narrow(1)))));
}

/** @param {string} dotted */
function given(dotted) {
  const [section, name, ground] = dotted.split(".");
  const [title, panel] = panelAt(dotted);
  const aside = section === "aside" && list(work.file.aside)[Number(name)];
  const says = ground === "notes" ? "A note on this rule" : SECTIONS.includes(section) ? saysOf([section, name], ground) : aside ? aside.why : section === "variants" ? "A variant" : "A figure";
  return h("li", {}, button([h("b", {}, aside ? "Set aside" : title), (section === "unplayed" || dig(work.file, [section, name, ground])?.unplayable) && h("span.tags", {}, h("span.tag.guess", {}, "not played")), h("span", {}, says)], () => show(panel), ".entry"));
}

/** @param {Words | null} words */
function otherWays(words) {
  const blank = () => giveAndOpen(newPath("custom", "own rule"), [firstStep()], { title: "A rule of this game", topic: "movement" });
  const made = SECTIONS.slice(1).flatMap((section) => Object.keys(work.file[section] ?? {}).map((name) => [section, name]));
  const extend = (/** @type {string[]} */ path) => {
    const own = dig(work.file, [...path, groundsOf(path)[0]]);
    giveAndOpen(path, structuredClone(own?.steps ?? own?.says));
  };
  const custom = folded("Put a custom rule together", () => h("div.form", {}, button("Start from nothing…", blank, ".answer"), h("p.hint", {}, "Or start from the nearest of these, and change it:"), recipes().map(offerRecipe)));
  if (!words) return custom;
  const open = sentences().filter((own) => own.text === words.text && isOpen(own) && !overlaps(words.span, own.span));
  const setAside = (/** @type {string} */ why) => {
    change((file) => {
      const own = {};
      for (const each of [words, ...(ui.memory.allOpen ? open : [])]) attach(own, each);
      file.aside = [...list(file.aside), { why, [keyOfText(words)]: own }];
    });
    show(ui.panel);
  };
  const addVariant = () => {
    const path = newPath("variants", "other way");
    change((file) => {
      const own = {};
      attach(own, words);
      put(file, path, { title: "Another way to play", [keyOfText(words)]: own, set: {} });
    });
    show({ name: "variant", path });
  };
  const unplayed = () => giveAndOpen(newPath("unplayed", "not played"), "", { title: "A rule that is not played", topic: "movement", why: "" });
  const reason = (ui.memory.reason ?? "").trim();
  return [
    custom,
    made.length > 0 && folded("They belong to a rule that I have made", () => h("div.form", {}, made.map((path) => button(dig(work.file, path).title, () => extend(path), ".answer")))),
    !isReconstruction() && folded("Set them aside", () => h("div.form", {},
      open.length > 0 && tick(`With the ${counted(open.length, "other sentence")} of the ${words.text} without a rule`, ui.memory.allOpen ?? false, (is) => remember("allOpen", is)),
      ASIDE_REASONS.map((why) => button(why, () => setAside(why), ".answer")),
      h("div.row", {}, labelled("Another reason", textBox(ui.memory.reason, (text) => remember("reason", text))), button("Set aside", () => setAside(reason), "", { disabled: !reason })))),
    h("div.actions", {}, !isReconstruction() && button("They give a variant of the game…", addVariant, ".small"), button("They give a rule that cannot be played…", unplayed, ".small")),
  ];
}
