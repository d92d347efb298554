// Puts a custom rule together from lists: when, if, then. Each part is shown as its sentence, with lists in its blanks.
import { capitalised, list, replaced } from "./data.js";
import { button, h, select, textBox } from "./dom.js";
import { faultsAt, plainHelp } from "./faults.js";
import { sidesInPlay } from "./file.js";
import { places } from "./shapes.js";
import { applied, firstTerm, partNamed, partsFor, readTerm, sortAt, within, writeTerm } from "./terms.js";
import { work } from "./work.js";

/** @typedef {import("./terms.js").Scope} Scope */

const MOST_STEPS = 3;
/** What each list is called, to those who cannot see the sentence around it. @type {Record<string, string>} */
const SORTS = { condition: "Condition", effect: "Effect", number: "Number", numeral: "Number", player: "Player", places: "Places", direction: "Direction", point: "Which place", word: "Kind of piece", tally: "Name of the tally", mark: "Name of the mark", phase: "Name of the phase" };
/** For parts whose own sentence is only a bracket or a blank. @type {Record<string, string>} */
const WORDED = { any: "any of these holds: {1}", all: "all of these hold: {1}", join: "together {1}", at: "the very place {1}", "holds-for": "for {1}, {2}", of: "as {1} sees them, {2}", for: "for {1}, {2}", player: "the side that is number {1}" };

/** @param {Part} event @returns {Scope} */
const scopeOf = (event) => ({ event, hasIt: false, isNested: false, mover: "the player" });

export const firstStep = () => ({ when: "choice", if: [writeTerm(firstTerm("condition", scopeOf(/** @type {Part} */ (partNamed("choice")))))], then: ["forbid"] });

/** @param {Part | undefined} part */
const helpOn = (part) => part && plainHelp(part.help) && h("p.hint", {}, plainHelp(part.help));

/** @param {Field} field */
export function stepsForm(field) {
  const steps = list(field.value);
  const events = work.view.declared.parts.filter((part) => part.gives === "event");
  const eventOf = (/** @type {number} */ index) => steps.slice(0, index + 1).map((step) => events.find((own) => own.name === step.when)).filter(Boolean).at(-1) ?? events[0];
  const one = (/** @type {Data} */ step, /** @type {number} */ index) => {
    const set = (/** @type {Data} */ own) => field.set(replaced(steps, index, own));
    const path = [...field.key.split("."), String(index)];
    const setEvent = (/** @type {string} */ when) => {
      // An effect that cannot follow the new event gives way to one that can.
      const scope = scopeOf(events.find((own) => own.name === when) ?? eventOf(index - 1));
      const kept = list(step.then).filter((text) => partsFor("effect", scope).some((part) => part.name === readTerm(text)?.name));
      set({ ...step, when, then: kept.length ? kept : [writeTerm(firstTerm("effect", scope))] });
    };
    const whens = [...events.map((own) => [own.name, capitalised(own.says)]), ...(index ? [["otherwise", "Otherwise"]] : [])];
    const terms = (/** @type {string} */ key, /** @type {string} */ sort) => termList({ key: [...path, key].join("."), value: list(step[key]), set: (own) => set(replaced(step, key, own.length ? own : undefined)) }, sort, scopeOf(eventOf(index)));
    return h("fieldset.item.step", {},
      h("legend", {}, steps.length > 1 ? `Step ${index + 1}` : "The rule"),
      h("div.clause", {}, h("b", {}, "When"), select(whens, step.when, setEvent, { "aria-label": "When" })),
      helpOn(eventOf(index)),
      terms("if", "condition"),
      terms("then", "effect"),
      steps.length > 1 && button("Remove this step", () => set(undefined), ".small"));
  };
  return [h("div.form", {}, steps.map(one)), steps.length < MOST_STEPS && button("Add a step", () => field.set([...steps, firstStep()]), ".small")];
}

/** @param {Field} field @param {string} sort @param {Scope} scope */
function termList(field, sort, scope) {
  const texts = list(field.value);
  const words = sort === "condition" ? ["If", "and"] : ["Then", "then"];
  const clause = (/** @type {string} */ text, /** @type {number} */ index) => {
    const term = readTerm(text);
    const set = (/** @type {Term} */ own) => field.set(replaced(texts, index, writeTerm(own)));
    return h("div.clause", {},
      h("b", {}, words[Math.min(index, 1)]),
      h("div", {}, term ? termForm(term, sort, scope, set) : button("This cannot be read. Set it afresh", () => set(firstTerm(sort, scope))), term && helpOn(partNamed(term.name)), faultsAt([...field.key.split("."), String(index)])),
      (sort === "condition" || texts.length > 1) && button("×", () => field.set(replaced(texts, index, undefined)), ".small", { "aria-label": `Remove ${sort} ${index + 1}` }));
  };
  return h("div.form", {}, texts.map(clause), button(sort === "condition" ? "Add a condition" : "Add an effect", () => field.set([...texts, writeTerm(firstTerm(sort, scope))]), ".small.indented", { key: "add" }));
}

/** A part's sentence at this event, with its blanks still open. @param {Part} part @param {Scope} scope */
function wording(part, { event, mover }) {
  /** @type {Record<string, string | null>} */
  const named = { mover, next: mover === "the player" ? "the opponent (the next player)" : "the one after that player", here: event.here, from: event.from, amount: event.amount };
  return (WORDED[part.name] ?? part.says).replace(/\{([a-z]+)\}/g, (_, key) => named[key] ?? "(not known at this moment)");
}

/** A part as a list offers it. Its blanks are named if another would read the same. @param {Part} part @param {Part[]} all @param {Scope} scope */
function listed(part, all, scope) {
  const bare = (/** @type {Part} */ own) => wording(own, scope).replace(/\{\d\}/g, "…");
  if (!all.some((other) => other !== part && bare(other) === bare(part))) return bare(part);
  const named = wording(part, scope).replace(/\{(\d)\}/g, (_, number) => `(${SORTS[sortAt(part, number - 1)].toLowerCase()})`);
  return part.repeats ? `${named} ${part.repeats} …` : named;
}

/** @param {Term} term @param {string} sort @param {Scope} scope @param {(term: Term) => void} set @returns {Child} */
function termForm(term, sort, scope, set) {
  const label = { "aria-label": SORTS[sort] };
  const setName = (/** @type {string} */ name) => set({ name, terms: [] });
  const figure = () => textBox(term.name, (text) => /^-?\d{1,4}$/.test(text) && setName(text), { type: "number", "aria-label": "Figure" });
  const among = (/** @type {string[][]} */ names) => select(names.some(([name]) => name === term.name) ? names : [[term.name, "Choose…"], ...names], term.name, setName, label);
  if (sort === "numeral") return figure();
  if (sort === "point") return among(places().map(({ name }) => [name, name]));
  if (sort === "word") return among(work.view.kinds.map(({ id, name }) => [id, name]));
  if (["tally", "mark", "phase"].includes(sort)) return textBox(term.name, (text) => /^\p{L}/u.test(text) && setName(text.trim().replace(/[^\p{L}\d]+/gu, "-")), { ...label, size: 10, maxlength: 24 });

  // A side is chosen by its name, and not by its number.
  const sides = sort === "player" ? sidesInPlay().map(({ name }, index) => [`player(${index + 1})`, name]) : [];
  const side = sides.find(([own]) => own === writeTerm(term))?.[0];
  const part = side ? undefined : partNamed(term.name);
  const all = [...new Set([...partsFor(sort, scope), ...(part ? [part] : [])])];
  const labels = new Map(all.map((own) => [own, listed(own, all, scope)]));
  // Two that still read alike mean the same at this event.
  const offered = all.filter((own) => own === [part, ...all].find((other) => other && labels.get(other) === labels.get(own)));
  const option = (/** @type {Part} */ own, /** @type {string} */ group) => [own.name, labels.get(own) ?? "", group];
  const common = list(work.forms.common).flatMap((name) => offered.filter((own) => own.name === name));
  const options = [
    ...(sort === "number" ? [["", "a figure"]] : part || side ? [] : [["", "Choose…"]]),
    ...sides,
    ...common.map((own) => option(own, "Often needed")),
    ...offered.filter((own) => !common.includes(own)).map((own) => option(own, "Others")),
  ];
  const choose = (/** @type {string} */ name) => {
    const chosen = partNamed(name);
    set(chosen ? applied(chosen, scope, term) : (name && readTerm(name)) || firstTerm(sort, scope));
  };
  const isWhole = part ? !part.takes.length : sort !== "number";
  const choice = select(options, side ?? part?.name ?? "", choose, { ...label, ...(!isWhole && { class: "handle", title: "Choose something else here" }) });
  if (isWhole) return h("span.leaf", {}, choice);
  if (!part) return h("span.term.figure", {}, choice, figure());

  const blank = (/** @type {number} */ index) => {
    const [own, inner] = [sortAt(part, index), within(part, index, scope)];
    return termForm(term.terms[index] ?? firstTerm(own, inner), own, inner, (chosen) => set({ ...term, terms: replaced(term.terms, index, chosen) }));
  };
  const last = part.takes.length - 1;
  const repeated = () => [
    term.terms.slice(last + 1).map((_, index) => [` ${part.repeats} `, blank(last + 1 + index)]),
    button(`${part.repeats}…`, () => set({ ...term, terms: [...term.terms, firstTerm(part.takes[last], within(part, last, scope))] }), ".small"),
    term.terms.length > part.takes.length && button("×", () => set({ ...term, terms: term.terms.slice(0, -1) }), ".small", { "aria-label": "Remove the last" }),
  ];
  const pieces = wording(part, scope).split(/\{(\d)\}/).map((own, index) => (index % 2 ? [blank(Number(own) - 1), Number(own) - 1 === last && part.repeats && repeated()] : own));
  return h("span.term", {}, choice, pieces);
}
