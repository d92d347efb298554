// The fields that are filled by clicking on the board.
import { capitalised, entries, list, replaced } from "./data.js";
import { button, h, labelled, select, tick } from "./dom.js";
import { sidesInPlay, valueOf } from "./file.js";
import { family, places } from "./shapes.js";
import { remember, ui, work } from "./work.js";

/** Offers the board to a field. The first has it, until another is chosen. @param {Picker} picker */
function offer(picker) {
  ui.pickers.push(picker);
  const isActive = ui.memory.picker ? ui.memory.picker === picker.key : ui.pickers.length === 1;
  return button(isActive ? "Now click on the board" : "Choose on the board", () => {
    remember("picker", picker.key);
    /** @type {HTMLElement | null} */ (work.root.querySelector(".targets [tabindex='0']"))?.focus();
  }, ".small.picking", { "aria-pressed": String(isActive) });
}

/** The points that the family's rules of the start, or its marks, give. @returns {(Overlay & {rule: string})[]} */
export const pointsShown = () =>
  entries(family().shown).map(([rule, look]) => ({ ...look, rule, points: Array.isArray(valueOf(rule)) ? valueOf(rule) : [] }));

/** @param {Data} shape @param {Field} field */
export function pointsForm(shape, field) {
  const chosen = list(field.value);
  const atStart = `${field.key}<`;
  const stores = entries(shape.also).filter(([name]) => !(Number(name.split("-")[1]) > sidesInPlay().length));
  const pick = (/** @type {string[]} */ names) => {
    if (shape.path && ui.memory[atStart] && chosen.length) field.set(chosen[0] === names.at(-1) ? chosen.slice(1) : [names.at(-1), ...chosen]);
    else if (shape.path) field.set(chosen.at(-1) === names.at(-1) ? chosen.slice(0, -1) : [...chosen, names.at(-1)]);
    else if (shape.repeats) field.set([...chosen, ...names]);
    else if (names.every((name) => chosen.includes(name))) field.set(chosen.filter((name) => !names.includes(name)));
    else field.set([...new Set([...chosen, ...names])]);
  };
  const how = shape.path ? "Click in order. Click the last again to take it back." : "Click to choose. Shift-click takes in all from your last click.";
  const prompt = field.label ? `${field.label}. ${how}` : how;
  const chip = (/** @type {string} */ name, /** @type {number} */ index) =>
    button(`${shape.also?.[name] ?? name} ×`, () => field.set(replaced(chosen, index, undefined)), ".chip", { "aria-label": `Take out ${shape.also?.[name] ?? name}` });
  const others = pointsShown().filter((own) => own.side !== undefined && own.rule !== ui.panel.path?.[1]);
  const free = places().map(({ name }) => name).filter((name) => !others.some((own) => own.points.includes(name)));
  return h("fieldset.points", {},
    field.label && h("legend", {}, field.label),
    h("div.chips", {}, chosen.length ? chosen.map(chip) : h("span.hint", {}, shape.none ?? "None yet")),
    h("div.actions", {},
      offer({ key: field.key, prompt, pick, overlays: [{ points: chosen, side: field.side, cross: field.cross, path: shape.path }] }),
      shape.also && select([["", "Add a store…"], ...stores], "", (name) => pick([name]), { "aria-label": "Add a store", class: "more" }),
      field.side !== undefined && others.length > 0 && button("Fill every free point", () => field.set(free), ".small"),
      chosen.length > 0 && button("Clear", () => field.set([]), ".small")),
    shape.path && chosen.length > 0 && tick("Clicks add to the start, and not to the end", ui.memory[atStart] ?? false, (is) => remember(atStart, is)));
}

/** Points with a number of pieces on each. @param {Field} field @param {(name: string) => Child} count */
export function pilesForm(field, count) {
  const pick = (/** @type {string[]} */ names) => field.set(names.reduce((piles, name) => replaced(piles, name, name in piles ? undefined : 1), field.value));
  const overlays = entries(field.value).map(([name, height]) => ({ points: [name], side: field.side, label: String(height) }));
  const picker = { key: field.key, prompt: `${field.label}. Click each point that has pieces, and then give their numbers.`, pick, overlays };
  return h("fieldset.points", {}, h("legend", {}, field.label), h("div.parts", {}, Object.keys(field.value).map((name) => h("div.part.short", {}, count(name)))), offer(picker));
}

/** The points that lie the same way after a turn or a reflection about the board's middle, if all are on the board. @param {string[]} names @param {(x: number, y: number) => number[]} move */
function moved(names, move) {
  const [middleX, middleY] = /** @type {const} */ (["x", "y"]).map((axis) => (Math.min(...places().map((own) => own[axis])) + Math.max(...places().map((own) => own[axis]))) / 2);
  const all = names.map((name) => {
    const from = places().find((own) => own.name === name);
    if (!from) return name;
    const [x, y] = move(from.x - middleX, from.y - middleY);
    return places().find((own) => Math.hypot(own.x - middleX - x, own.y - middleY - y) < 0.05)?.name;
  });
  return all.includes(undefined) ? undefined : /** @type {string[]} */ (all);
}

/** Buttons that give the other sides the first side's points. @param {Field} field @param {number} count */
export function sameForOthers(field, count) {
  /** @type {[string, (x: number, y: number) => number[]][]} */
  const ways = [["the same", (x, y) => [x, y]], ["turned round", count > 2 ? (x, y) => [-y, x] : (x, y) => [-x, -y]]];
  if (count === 2) ways.push(["as in a mirror", (x, y) => [x, -y]]);
  const offered = ways.map(([words, move]) => {
    const all = [field.value[0] ?? []];
    while (all.length < count && all.at(-1)) all.push(moved(all.at(-1), move));
    return all[0].length > 0 && all.at(-1) && button(capitalised(words), () => field.set(all), ".small");
  });
  return offered.some(Boolean) && h("div.actions", {}, h("span.hint", {}, count > 2 ? "Give the others the first side’s:" : "Give the second side the first’s:"), offered);
}

/** Where a side's pieces stand at the start, as the board last showed it. @param {number} side */
function standing(side) {
  /** @type {Record<string, string[]>} */
  const points = {};
  if (places().some((place) => place.kind)) ui.memory.standing = places();
  for (const { name, side: own, kind } of list(ui.memory.standing)) if (own === side) (points[kind] ??= []).push(name);
  return points;
}

/** Pieces of several kinds, set out by clicking. @param {Field} field */
export function setupForm(field) {
  const layouts = list(field.value);
  const way = layouts.length > 1 ? "each" : layouts[0]?.mirrored ? "mirrored" : "turned";
  // Ranks in words become points at the first click.
  const pointsOf = (/** @type {number} */ side) => layouts[side]?.points ?? standing(side);
  const armies = (/** @type {string} */ own) => (own === "each" ? sidesInPlay() : [0]).map((_, side) => pointsOf(side));
  const write = (/** @type {string} */ own, /** @type {Data[]} */ all) => field.set(own === "each" ? all.map((points) => ({ points })) : { points: all[0], ...(own === "mirrored" && { mirrored: true }) });
  const offered = armies(way).flatMap((_, side) => work.view.kinds.map((kind) => ({ side, kind })));
  const inHand = Math.min(ui.memory[field.key] ?? 0, offered.length - 1);
  const { side, kind } = offered[inHand];
  const pick = (/** @type {string[]} */ names) => {
    const had = list(pointsOf(side)[kind.id]);
    const without = (/** @type {Data} */ points) => entries(points).map(([id, own]) => [id, list(own).filter((name) => !names.includes(name))]);
    const all = armies(way).map((points) => Object.fromEntries(without(points).filter(([, own]) => own.length)));
    if (!names.every((name) => had.includes(name))) all[side][kind.id] = [...list(all[side][kind.id]), ...names];
    write(way, all);
  };
  const initials = (/** @type {string} */ id) => capitalised(work.view.kinds.find((own) => own.id === id)?.name ?? id).slice(0, 2);
  const overlays = places().some((place) => place.kind) ? [] : armies(way).flatMap((points, own) => entries(points).map(([id, names]) => ({ points: list(names), side: own, label: initials(id) })));
  const piece = (/** @type {typeof offered[0]} */ own, /** @type {number} */ index) =>
    button(`${work.view.sides[own.side].name}: ${own.kind.name} (${list(pointsOf(own.side)[own.kind.id]).length})`, () => remember(field.key, index), ".chip", { "aria-pressed": String(index === inHand) });
  const ways = [["turned", "Stand the same way, seen from their own seats"], ["mirrored", "Stand as in a mirror, king facing king"], ["each", "Are set out one by one"]];
  return [
    labelled("The other sides", select(ways, way, (own) => write(own, armies(own)))),
    h("fieldset", {}, h("legend", {}, "The piece to place"), h("div.chips", {}, offered.map(piece))),
    offer({ key: field.key, prompt: `Click to place or lift: ${kind.name} of ${work.view.sides[side].name}. Shift-click fills a row.`, pick, overlays }),
  ];
}
