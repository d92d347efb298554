// The conditions and effects of custom rules as trees: read from a file's text, written back, and begun.
import { places } from "./shapes.js";
import { work } from "./work.js";

/** By rising strength, as the program reads them. @type {Record<string, string>[]} */
const SIGNS = [
  { "<=": "at-most", "≤": "at-most", ">=": "at-least", "≥": "at-least", "!=": "unequal", "≠": "unequal", "==": "equal", "=": "equal", "<": "less", ">": "more" },
  { "+": "plus", "-": "minus", "−": "minus" },
  { "*": "times", "×": "times", "/": "divided" },
];
/** What to begin with, for each sort: the first of these that can be used. @type {Record<string, string[]>} */
const FIRST = { condition: ["in"], player: ["mover"], places: ["here", "from", "own"], effect: ["forbid", "stay", "again", "throw-again", "win"] };

/** @typedef {{event: Part, hasIt: boolean, isNested: boolean, mover: string}} Scope */

/** @param {string} name */
export const partNamed = (name) => work.view.declared.parts.find((part) => part.name === name.toLowerCase());

/** Nothing, if the text is not well formed. @param {string} text @returns {Term | undefined} */
export function readTerm(text) {
  let rest = String(text).trim();
  const eat = (/** @type {string} */ sign) => rest.startsWith(sign) && ((rest = rest.slice(sign.length).trimStart()), true);
  /** @param {number} level @returns {Term} */
  function operation(level) {
    if (level === SIGNS.length) return operand();
    let term = operation(level + 1);
    for (let sign; (sign = Object.keys(SIGNS[level]).find(eat)); ) term = { name: SIGNS[level][sign], terms: [term, operation(level + 1)] };
    return term;
  }
  /** @returns {Term} */
  function operand() {
    const name = rest.match(/^(-?\d[\p{L}\d]*|\p{L}[\p{L}\d-]*)/u)?.[0] ?? "";
    eat(name);
    const terms = [];
    if (eat("(") && !eat(")")) {
      do terms.push(operation(0));
      while (eat(","));
      if (!eat(")")) throw new SyntaxError(text);
    }
    if (!name && terms.length !== 1) throw new SyntaxError(text);
    return name ? { name, terms } : terms[0];
  }
  try {
    const term = operation(0);
    return rest ? undefined : term;
  } catch {
    return undefined;
  }
}

/** @param {Term} term @returns {string} */
export function writeTerm({ name, terms }) {
  const signOf = (/** @type {Term} */ own) => own.terms.length === 2 && partNamed(own.name)?.sign;
  const sign = signOf({ name, terms });
  if (sign) return terms.map((own) => (signOf(own) ? `(${writeTerm(own)})` : writeTerm(own))).join(` ${sign} `);
  return terms.length ? `${name}(${terms.map(writeTerm).join(", ")})` : name;
}

/** The parts of a sort that can stand here. @param {string} sort @param {Scope} scope */
export const partsFor = (sort, { event, hasIt, isNested }) =>
  work.view.declared.parts.filter((part) => {
    if (part.gives !== sort || (part.name === "it" && !hasIt) || (part.asks && (isNested || !event.waits))) return false;
    if (part.name === "here" || part.name === "from" || part.name === "amount") return event[part.name] !== null;
    return part.only.length ? part.only.includes(event.name) : sort !== "effect" || !(event.name === "choice" || event.judges);
  });

/** @param {Part} part @param {number} index */
export const sortAt = (part, index) => part.takes[Math.min(index, part.takes.length - 1)];

/** @param {Part} part @param {number} index @param {Scope} scope @returns {Scope} */
export const within = (part, index, scope) => ({ ...scope, isNested: true, hasIt: scope.hasIt || (index > 0 && part.binds === "it"), mover: index > 0 && part.binds === "mover" ? "that player" : scope.mover });

/** @param {string} sort @param {Scope} scope @returns {Term} */
export function firstTerm(sort, scope) {
  const name = { number: "1", numeral: "1", point: places()[0]?.name ?? "a1", word: work.view.kinds[0]?.id, tally: "count", mark: "marked", phase: "later" }[sort];
  if (name) return { name, terms: [] };
  const offered = partsFor(sort, scope);
  const term = applied(FIRST[sort]?.map((own) => offered.find((part) => part.name === own)).find(Boolean) ?? offered[0], scope);
  // At an event without a place, that would ask whether the player's places are the player's.
  if (term.name === "in" && term.terms[0].name === "own") return applied(/** @type {Part} */ (partNamed("equal")), scope);
  return term.name === "in" ? { name: "in", terms: [term.terms[0], { name: "own", terms: [] }] } : term;
}

/** A part with its blanks filled, from what stood there before as far as that fits. @param {Part} part @param {Scope} scope @param {Term} [before] @returns {Term} */
export function applied(part, scope, before) {
  const old = before && partNamed(before.name);
  const spare = (before?.terms ?? []).map((term, index) => ({ term, sort: old && sortAt(old, index) }));
  // "Not", "together" and their like go round what stood there.
  const goesRound = old && ["condition", "places"].includes(part.gives) && part.takes.includes(part.gives) && (!old.takes.includes(part.gives) || (part.name === "join" && old !== part));
  if (before && goesRound) spare.unshift({ term: before, sort: part.gives });
  const take = (/** @type {string} */ sort, /** @type {number} */ index) => {
    const at = spare.findIndex((own) => own.sort === sort);
    if (at < 0 && sort === "number" && part.gives === "condition" && !index && part.sign) return { name: scope.event.amount === null ? "turn" : "amount", terms: [] };
    return at < 0 ? firstTerm(sort, within(part, index, scope)) : spare.splice(at, 1)[0].term;
  };
  return { name: part.name, terms: part.takes.map(take) };
}
