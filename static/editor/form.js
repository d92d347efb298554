// The form for a value of any shape.
import { boardForm } from "./board-form.js";
import { capitalised, entries, isSame, isTable, list, replaced } from "./data.js";
import { button, h, labelled, select, textBox, tick } from "./dom.js";
import { sidesInPlay } from "./file.js";
import { pilesForm, pointsForm, sameForOthers, setupForm } from "./points.js";
import { alternatives, fieldsOf, firstValue, fits, isOptional, kindsFor, places, resolved } from "./shapes.js";
import { stepsForm } from "./steps.js";
import { remember, ui, work } from "./work.js";

/** More alternatives than this are a list to open, and not a row each. */
const MOST_IN_SIGHT = 7;

/** @param {Data} unresolved @param {Field} field @param {boolean} [isWhole] it is a rule's whole value @returns {Child} */
export function form(unresolved, field, isWhole = false) {
  const shape = resolved(unresolved);
  if (!fits(shape, field.value)) {
    const words = field.value === undefined ? "No value is given yet. " : "This value is written in a way that has no form here. It is kept as it is. ";
    return h("p.notice", {}, words, button("Set it afresh", () => field.set(firstValue(shape))));
  }
  if (!shape.type) return null;
  return h("div.form", { key: field.key }, FORMS[shape.type](shape, field, isWhole), shape.help && h("p.hint", {}, shape.help));
}

/** A part of a list or a table. @param {Field} field @param {Data} whole @param {string | number} key @param {string} [label] @returns {Field} */
const part = (field, whole, key, label) => ({ ...field, key: `${field.key}.${key}`, label, value: whole[key], set: (value) => field.set(replaced(whole, key, value)) });

/** @param {string | undefined} legend @param {Child[]} children */
const group = (legend, ...children) => h("fieldset", {}, legend && h("legend", {}, legend), children);

/** @param {Data} shape @param {Field} field @param {boolean} isWhole */
function one(shape, field, isWhole) {
  const all = alternatives(shape);
  // An empty list may fit several, so the one that was chosen stands while it fits.
  const chosen = [ui.memory[field.key], ...all.keys()].find((index) => all[index] && fits(all[index], field.value));
  const choose = (/** @type {number} */ index) => {
    const value = firstValue(all[index]);
    if (isTable(value) && all[index].fields) for (const [key, own] of fieldsOf(all[index])) if (isOptional(own) && field.value?.[key] !== undefined && fits(own, field.value[key])) value[key] = field.value[key];
    ui.memory[field.key] = index;
    field.set(value);
  };
  const inner = form(all[chosen], { ...field, key: `${field.key}~${chosen}`, label: undefined });
  if (!isWhole || all.length > MOST_IN_SIGHT) {
    const choice = select(all.map((own, index) => [String(index), own.says]), String(chosen), (index) => choose(Number(index)), { "aria-label": field.label ?? "Choice" });
    return [field.label ? labelled(field.label, choice) : choice, inner];
  }
  const radio = (/** @type {Data} */ own, /** @type {number} */ index) =>
    h("label.tick", {}, h("input", { type: "radio", name: field.key, checked: index === chosen, onchange: () => choose(index) }), h("span", {}, own.says));
  return all.map((own, index) => [radio(own, index), index === chosen && inner && h("div.within", {}, inner)]);
}

/** A box whose text is kept only while it makes sense. @param {Data} shape @param {Field} field @param {(numbers: number[]) => Data} read gives nothing for too many or too few */
function figures(shape, field, read) {
  const [least, most] = shape.range;
  const isSingle = shape.type === "number";
  const take = (/** @type {string} */ text) => {
    const numbers = text.split(/[\s,;]+|\band\b|\bor\b/).filter(Boolean).map(Number);
    const value = numbers.every((own) => Number.isInteger(own) && own >= least && own <= most) ? read(numbers) : undefined;
    const isLeftOut = !text.trim() && shape.optional;
    remember(`${field.key}!`, value === undefined && !isLeftOut ? text : undefined);
    if (value !== undefined || isLeftOut) field.set(isLeftOut ? undefined : value);
  };
  const wrong = ui.memory[`${field.key}!`];
  const name = field.label ?? shape.says ?? (isSingle ? "Number" : "Numbers");
  const own = isSingle ? { type: "number", min: least, max: most } : { placeholder: shape.none ? "none" : "", class: "figures" };
  const box = textBox(wrong ?? list(field.value).join(", "), take, { ...own, "aria-label": name, "aria-invalid": wrong !== undefined && "true" });
  const [before, after] = shape.sentence?.split("{}") ?? [];
  return [
    shape.sentence ? h("p.blank", {}, before, box, after) : field.label ? labelled(field.label, box) : box,
    wrong !== undefined && h("p.fault", { role: "alert" }, `Give ${isSingle ? "a whole number" : "whole numbers"} from ${least} to ${most}.`),
    !isSingle && h("p.hint", {}, "Put commas between the numbers."),
  ];
}

/** @param {[string, string][]} names @param {Field} field */
function ticks(names, field) {
  const on = list(field.value);
  const toggle = (/** @type {string} */ name) => (/** @type {boolean} */ wanted) => field.set(wanted ? [...on, name] : on.filter((own) => own !== name));
  const unknown = on.filter((name) => !names.some(([own]) => own === name)).map((name) => [name, name]);
  return group(field.label, h("div.ticks", {}, [...names, ...unknown].map(([name, words]) => tick(words, on.includes(name), toggle(name)))));
}

/** @param {Data} shape @param {Field} field */
function fields(shape, field) {
  const all = fieldsOf(shape).filter(([, own]) => own.type);
  const isHidden = (/** @type {[string, Data]} */ [key, own]) => own.detail && !(key in field.value);
  const shown = all.map(([key, own]) => {
    if (isHidden([key, own])) return null;
    const inner = part(field, field.value, key, own.says);
    const usual = own.usual ?? (own.type === "flag" ? false : own.type === "number" ? undefined : []);
    const set = (/** @type {Data} */ value) => inner.set(isOptional(own) && !own.detail && isSame(value, usual) ? undefined : value);
    const control = own.type === "number" ? FORMS.number(own, { ...inner, set }, false) : form(own, { ...inner, value: inner.value ?? usual, set });
    return h(own.type === "number" ? "div.part.short" : "div.part", { key: inner.key }, control, own.detail && button("Remove", () => inner.set(undefined), ".small", { "aria-label": `Remove: ${own.says}` }));
  });
  const hidden = all.filter(isHidden);
  const add = (/** @type {string} */ key) => field.set(replaced(field.value, key, firstValue(shape.fields[key])));
  return h("div.parts", {}, shown, hidden.length > 0 && select([["", "Add a detail…"], ...hidden.map(([key, own]) => [key, own.says])], "", add, { "aria-label": "Add a detail", class: "more" }));
}

/** @param {Data} shape @param {Field} field */
function items(shape, field) {
  const all = list(field.value);
  const item = (/** @type {Data} */ _, /** @type {number} */ index) => {
    const name = `${shape.item} ${index + 1}`;
    const inner = part(field, all, index, undefined);
    return h("fieldset.item", {}, h("legend", {}, name), form(shape.of, inner), button("Remove", () => inner.set(undefined), ".small", { "aria-label": `Remove ${name}` }));
  };
  return [h("div.form", {}, all.map(item)), button(`Add ${/^[AEIOU]/.test(shape.item) ? "an" : "a"} ${shape.item.toLowerCase()}`, () => field.set([...all, firstValue(shape.of)]), ".small")];
}

/** @param {Data} shape @param {Field} field */
function sides(shape, field) {
  const count = Math.max(sidesInPlay().length, field.value.length);
  const all = Array.from({ length: count }, (_, side) => field.value[side] ?? firstValue(shape.of));
  const own = (/** @type {Data} */ _, /** @type {number} */ side) => {
    const name = work.view.sides[side]?.name ?? `Side ${side + 1}`;
    const isSpare = side >= sidesInPlay().length && side === count - 1;
    return h("div.item", {}, form(shape.of, { ...part(field, all, side, name), side }), isSpare && button(`Remove ${name}`, () => field.set(all.slice(0, -1)), ".small"));
  };
  return [all.map(own), resolved(shape.of).type === "points" && sameForOthers(field, count)];
}

/** @param {Data} shape @param {Field} field */
function table(shape, field) {
  if (shape.keys === "point") return pilesForm(field, (name) => form(shape.of, part(field, field.value, name, `Pieces on ${name}`)));
  if (shape.keys === "kind") {
    const strays = Object.keys(field.value).filter((id) => !work.view.kinds.some((kind) => kind.id === id));
    const count = (/** @type {string[]} */ [id, name]) => h("div.part.short", {}, FORMS.number({ ...shape.of, optional: true }, part(field, field.value, id, capitalised(name)), false));
    return group(field.label, h("div.parts", {}, [...kindsFor({}), ...strays.map((id) => [id, id])].map(count)));
  }
  const numbers = Array.from({ length: Math.max(25, places().length + 1) }, (_, number) => String(number));
  const free = numbers.filter((number) => !(number in field.value));
  const row = (/** @type {[string, Data]} */ [key, value]) => {
    const move = (/** @type {string} */ to) => field.set(replaced(replaced(field.value, key, undefined), to, value));
    const inner = part(field, field.value, key, resolved(shape.of).says);
    const keys = numbers.filter((own) => own === key || free.includes(own)).map((own) => [own, own]);
    return h("div.row", {}, labelled(shape.key, select(keys, key, move)), form(shape.of, inner), button("Remove", () => inner.set(undefined), ".small", { "aria-label": `Remove: ${shape.key} ${key}` }));
  };
  const next = free.find((own) => Object.keys(field.value).every((key) => Number(own) > Number(key)) && own !== "0") ?? free[0];
  return group(field.label, h("div.form", {}, entries(field.value).map(row)), button("Add another", () => field.set(replaced(field.value, next, firstValue(shape.of))), ".small"));
}

/** @param {string[][]} names @param {Field} field */
function oneOf(names, field) {
  const choice = select(names.some(([name]) => name === field.value) ? names : [[field.value, "Choose…"], ...names], field.value, field.set, { "aria-label": field.label ?? "Which" });
  return field.label ? labelled(field.label, choice) : choice;
}

/** @type {Record<string, (shape: Data, field: Field, isWhole: boolean) => Child>} */
const FORMS = {
  one,
  fields,
  sides,
  table,
  list: items,
  flag: (_, field) => tick(field.label, field.value, field.set),
  number: (shape, field) => figures(shape, field, (numbers) => (numbers.length === 1 ? numbers[0] : undefined)),
  numbers: (shape, field) => figures(shape, field, (numbers) => numbers),
  several: (shape, field) => ticks(entries(shape.of), field),
  kinds: (shape, field) => ticks(kindsFor(shape), { ...field, label: field.label ?? shape.says }),
  kind: (shape, field) => oneOf(kindsFor(shape), field),
  point: (_, field) => oneOf(places().map(({ name }) => [name, name]), field),
  points: (shape, field) => pointsForm(shape, field),
  setup: (_, field) => setupForm(field),
  board: (shape, field) => boardForm(shape, field),
  steps: (_, field) => stepsForm(field),
};
