// The shapes of values, as `rules/forms.toml` declares them: which one a value has, and a value to begin with.
import { entries, isSame, isTable, list } from "./data.js";
import { sidesInPlay } from "./file.js";
import { ui, work } from "./work.js";

export const family = () => work.forms.families[work.file.family];

/** With what it takes from the form that it uses. @param {Data} shape @returns {Data} */
export function resolved(shape) {
  const named = (/** @type {string} */ name) => resolved(family().forms?.[name] ?? work.forms.forms[name]);
  const { use, with: more, ...own } = shape;
  const whole = use ? { ...named(use), ...own } : own;
  return more ? { ...whole, fields: { ...whole.fields, ...named(more).fields } } : whole;
}

/** A choice within a choice, with no words of its own, only adds to the list. @param {Data} shape @returns {Data[]} */
export const alternatives = (shape) => list(shape.of).map(resolved).flatMap((own) => (own.type === "one" && !own.says ? alternatives(own) : [own]));

/** @param {Data} shape @returns {[string, Data][]} */
export const fieldsOf = (shape) => entries(shape.fields).map(([key, own]) => [key, resolved(own)]);

/** @param {Data} field */
export const isOptional = (field) => field.optional || field.detail || field.type === "flag" || "usual" in field;

/** The kinds of piece and any other words that may stand for one, each with its name. @param {Data} shape @returns {[string, string][]} */
export const kindsFor = (shape) => [...work.view.kinds.map((kind) => /** @type {[string, string]} */ ([kind.id, kind.name])), ...entries(shape.also)];

/** That of the reading whose value is being set. */
export const shownBoard = () => work.view.boards[ui.panel.ground ?? ""] ?? work.view.boards.described;

export const places = () => shownBoard()?.places ?? [];

/** Only a `strict` shape must tell points from other words. @param {Data} name @param {Data} shape */
const isPoint = (name, shape) => typeof name === "string" && (!shape.strict || /\d/.test(name) || places().some((place) => place.name === name));

/** Whether the shape's form can show all of the value. @param {Data} unresolved @param {Data} value @returns {boolean} */
export function fits(unresolved, value) {
  const shape = resolved(unresolved);
  const all = (/** @type {(item: Data) => boolean} */ test, single = shape.single) => (single || Array.isArray(value)) && list(value).every(test);
  switch (shape.type) {
    case "one": return alternatives(shape).some((own) => fits(own, value));
    case "flag": return typeof value === "boolean";
    case "number": return Number.isInteger(value);
    case "numbers": return all(Number.isInteger);
    case "several": return all((name) => name in shape.of);
    case "point": return isPoint(value, shape);
    case "points": return all((name) => isPoint(name, shape));
    case "kind": return typeof value === "string";
    case "kinds": return all((name) => typeof name === "string" && name !== "by-file", true);
    case "list": case "sides": return all((item) => fits(shape.of, item));
    case "table": return isTable(value) && entries(value).every(([key, item]) => (shape.keys === "number") === /^\d+$/.test(key) && fits(shape.of, item));
    case "fields": return isTable(value) && Object.keys(value).every((key) => key in shape.fields) && fieldsOf(shape).every(([key, own]) => (key in value ? fits(own, value[key]) : isOptional(own)));
    case "board": return isTable(value);
    case "setup": case "steps": return all(isTable, true);
    default: return isSame(shape.is, value);
  }
}

/** @param {Data} unresolved @returns {Data} */
export function firstValue(unresolved) {
  const shape = resolved(unresolved);
  if ("first" in shape) return structuredClone(shape.first);
  switch (shape.type) {
    case "one": return firstValue(alternatives(shape)[0]);
    case "flag": return true;
    case "number": return Math.min(Math.max(1, shape.range[0]), shape.range[1]);
    case "numbers": case "several": case "points": case "steps": return [];
    case "point": return places()[0]?.name ?? "a1";
    case "kind": return work.view.kinds[0].id;
    case "kinds": return [work.view.kinds[0].id];
    case "list": return [firstValue(shape.of)];
    case "sides": return sidesInPlay().map(() => firstValue(shape.of));
    case "table": return {};
    case "fields": return Object.fromEntries(fieldsOf(shape).filter(([, own]) => !isOptional(own)).map(([key, own]) => [key, firstValue(own)]));
    case "board": return structuredClone(family().board);
    case "setup": return { points: {} };
    default: return structuredClone(shape.is);
  }
}

/** The values of a rule that is a plain choice between sentences, or else none. @param {Rule} rule @returns {Data[]} */
export function choicesOf(rule) {
  const shape = resolved(rule.shape);
  return shape.type === "one" && alternatives(shape).every((own) => "is" in own) ? alternatives(shape) : [];
}
