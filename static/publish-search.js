// Narrows and orders a published site's list of records by the query in its address, as src/archive/catalogue does in the program.
"use strict";

/** A record's folded words, and for each facet the positions of its values. `shared` is the position of its game's words.
 * @typedef {{id: string, names: string, texts: string, shared: number, years: number[] | null, ends: boolean[], points: number[][], values: number[][]}} Entry */
/** Each value has a key, a label, and the names by which a search finds it.
 * @typedef {{name: string, label: string, values: [string, string, string[]][]}} Facet */
/** @typedef {{words: string[], prefix: boolean}} Phrase */
/** @typedef {(entry: Entry) => boolean} Test */
/** @type {{records: Entry[], shared: string[], facets: Facet[], orders: Record<string, number[]>, cited: {address: string, text: string}}} */
const index = Reflect.get(window, "SEARCH_INDEX");
/** @type {{parse: (typed: string) => {wanted: Phrase[][], unwanted: Phrase[]}, wordsOf: (text: string) => string[]}} */
const { parse, wordsOf } = Reflect.get(window, "SEARCH_WORDS");
/** An address with more could not be opened in the program. */
const MOST_CITED = 150;

const cited = new URLSearchParams(index.cited.address.split("?")[1]);
const asked = [...new URLSearchParams(location.search)].map(([name, value]) => [name, value.trim()]).filter(([, value]) => value);
const query = new URLSearchParams(String(new URLSearchParams(asked)) === String(cited) ? [] : asked);
const search = parse(query.getAll("q").join(" "));

/** @param {string} text @param {Phrase[]} phrases */
const has = (text, phrases) => phrases.some(({ words, prefix }) => ` ${text}`.includes(` ${words.join(" ")}${prefix ? "" : " "}`));

/** How many of the first terms spell these words. @param {string[]} words @param {Phrase[][]} terms @returns {number | undefined} */
function speltBy(words, [forms, ...later]) {
  if (words.length === 0) return 0;
  for (const form of forms ?? []) {
    const count = form.words.every((word, at) => word === words[at]) ? speltBy(words.slice(form.words.length), later) : undefined;
    if (count !== undefined) return count + 1;
  }
  return undefined;
}

/** For each term, the places whose whole name it helps to spell, as positions of a facet and a value. @param {Phrase[][]} terms */
function placesNamed(terms) {
  const named = index.facets.flatMap(({ values }, facet) => values.flatMap(([, , names], value) =>
    names.flatMap((name) => terms.map((_, first) => ({ place: [facet, value], first, count: speltBy(name.split(" "), terms.slice(first)) ?? 0 })))));
  const covers = (/** @type {(typeof named)[0]} */ { first, count }, /** @type {number} */ term) => first <= term && term < first + count;
  const spelt = named.filter(({ count }) => count > 0);
  // "New Mexico" does not ask for Mexico.
  const longest = spelt.filter((own) => !spelt.some((other) => other.count > own.count && covers(other, own.first)));
  return terms.map((_, term) => longest.filter((own) => covers(own, term)).map(({ place }) => place));
}

const places = placesNamed(search.wanted);
const [unwantedPlaces] = placesNamed([search.unwanted]);
/** @param {Entry} entry @param {number[][]} among */
const liesIn = (entry, among) => among.some(([facet, value]) => entry.values[facet].includes(value));

/** @type {Test} */
function answers(entry) {
  const text = entry.names + entry.texts + index.shared[entry.shared];
  const isWanted = search.wanted.every((phrases, at) => has(text, phrases) || liesIn(entry, places[at]));
  return search.wanted.length + search.unwanted.length > 0 && isWanted && !has(text, search.unwanted) && !liesIn(entry, unwantedPlaces);
}

/** Those that the search names come first. @type {Test} */
const isNamed = (entry) =>
  search.wanted.every((phrases) => has(entry.names, phrases)) || (places.every((own) => String(own) === String(places[0])) && liesIn(entry, places[0]));

/** Its first and last year, counted astronomically. @param {string} text */
function span(text) {
  const plain = text.toLowerCase().replace(/,(?=\d{3})|\s|\.(?!\d)/g, "").replace("−", "-");
  const [, sign, digits, era] = /^(-|ad)?([1-9]\d{0,5})(bce?|ce|ad)?$/.exec(plain) ?? [];
  if (/^\d+[1-9]0s$/.test(plain)) return [parseInt(plain, 10), parseInt(plain, 10) + 9];
  return digits ? Array(2).fill(sign === "-" || era?.startsWith("bc") ? 1 - Number(digits) : Number(digits)) : undefined;
}

/** @param {string} name @param {string} value @returns {[string, Test] | undefined} */
function choice(name, value) {
  const at = index.facets.findIndex((facet) => facet.name === (name === "missing" ? value : name));
  if (at < 0) return undefined;
  const { name: facet, label, values } = index.facets[at];
  // Choices in one facet widen the search. Among rules, only those of one rule do, and its name alone asks for any of its values.
  const group = (/** @type {string} */ key) => (facet === "rule" ? key.split(":")[0] : "");
  const meant = (/** @type {string} */ given) => {
    const exact = values.filter(([key]) => key === given || group(key) === given);
    return exact.length > 0 ? exact : values.filter((own) => wordsOf(own[1]).join("") === wordsOf(given).join(""));
  };
  const chosen = query.getAll(facet).filter((key) => name === "missing" || group(key) === group(value)).flatMap(meant);
  const orMissing = query.getAll("missing").includes(facet);
  const words = name === "missing" ? "not recorded" : (values.find(([key]) => key === value)?.[1] ?? value);
  return [`${label}: ${words}`, (entry) => (entry.values[at].length === 0 ? orMissing : entry.values[at].some((own) => chosen.includes(values[own])))];
}

/** In words and as a test, unless this copy cannot answer it. @param {string} name @param {string} value @returns {[string, Test] | undefined} */
function condition(name, value) {
  const isWithin = query.get("dates") === "within";
  if (name === "q") return [`Words: ${value}`, answers];
  if (name === "id") return [`Id: ${value}`, ({ id }) => query.getAll("id").includes(id)];
  if (name === "dates") return [isWithin ? "Wholly within those years" : "Overlapping those years", () => true];
  if (name === "from" || name === "to") {
    const [bounds, end] = [span(value), Number(name === "to")];
    /** @type {Test} */
    const holds = ({ years, ends }) => {
      if (!bounds || !years || (isWithin && !ends[end])) return false;
      const year = years[isWithin ? end : 1 - end];
      return end ? year <= bounds[1] : year >= bounds[0];
    };
    return bounds && [`${end ? "Until" : "From"} ${value}`, holds];
  }
  if (name === "bbox") {
    const [west, south, east, north] = value.split(",").map(Number);
    const isAcross = (/** @type {number} */ lon) => (west <= east ? west <= lon && lon <= east : west <= lon || lon <= east);
    return [`Within ${value}`, ({ points }) => points.some(([lat, lon]) => south <= lat && lat <= north && isAcross(lon))];
  }
  return choice(name, value);
}

/** Why a parameter was passed over. @param {string} name @param {string} value */
function warn(name, value) {
  const reasons = new Map([
    ["as_of", `This address cites the archive as of change ${value}. This copy is of change ${cited.get("as_of")}, and may differ.`],
    ["members", "This address cites a list of records that only the Ludarium program can read. Those below may be others."],
  ]);
  const advice = name === "from" || name === "to" ? " Write a year such as 1850 or 500 BCE." : "";
  const textContent = reasons.get(name) ?? `This copy cannot search by ${name} “${value}”, and has passed it over.${advice}`;
  document.querySelector(".conditions")?.before(Object.assign(document.createElement("p"), { className: "notice warning", textContent }));
}

/** Shows a condition as a link that drops it. @param {string} name @param {string} value @param {string} words */
function show(name, value, words) {
  const without = new URLSearchParams([...query].filter((pair) => pair[0] !== name || pair[1] !== value));
  const link = Object.assign(document.createElement("a"), { href: `?${without}`, textContent: `${words} ×`, ariaLabel: `Drop ${words}` });
  document.querySelector(".conditions")?.appendChild(document.createElement("li")).append(link);
}

/** Keeps it for the next search, in its own control if that can hold it. @param {string} name @param {string} value */
function keep(name, value) {
  const control = /** @type {HTMLInputElement | null} */ (document.querySelector(`form [name="${CSS.escape(name)}"]`));
  if (control?.value === "" && Object.assign(control, { value }).value === value) return;
  document.querySelector("form")?.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

/** By their ids, so that the address gives the same records here and in the program. @param {Entry[]} found @param {string} words */
function cite(found, words) {
  const ids = String(new URLSearchParams(found.map(({ id }) => ["id", id])));
  const text = index.cited.text.replace(/[\ue000\ue001]/g, (blank) => (blank === "\ue000" ? words : ids));
  const tooMany = `An address can name at most ${MOST_CITED} records. Narrow the search, or cite all records.`;
  document.querySelector("#cite-found .citation")?.replaceChildren(found.length > MOST_CITED ? tooMany : text);
  document.getElementById("cite-found")?.removeAttribute("hidden");
}

const conditions = [...query].flatMap(([name, value]) => {
  if (name === "sort") keep(name, value);
  if (["sort", "colour", "page", "all"].includes(name) || (name === "as_of" && [cited.get(name), cited.get(name)?.split("-")[0]].includes(value))) return [];
  const found = condition(name, value);
  if (found) show(name, value, found[0]);
  else warn(name, value);
  if (found || name === "from" || name === "to") keep(name, value);
  return found ? [found] : [];
});
const sort = Object.keys(index.orders).find((own) => own === query.get("sort")) ?? "relevance";
const matches = index.orders[sort].filter((at) => conditions.every(([, holds]) => holds(index.records[at])));
const first = new Set(sort === "relevance" && search.wanted.length > 0 ? matches.filter((at) => isNamed(index.records[at])) : []);
const [rows, shown] = [document.querySelectorAll(".records tbody tr"), document.createElement("tbody")];
new Set([...first, ...matches]).forEach((at) => shown.append(rows[at]));
document.querySelector(".records tbody")?.replaceWith(shown);
document.querySelector(".total strong")?.replaceChildren(`${matches.length} record${matches.length === 1 ? "" : "s"}`);
if (conditions.length > 0 && matches.length > 0) cite(matches.map((at) => index.records[at]), conditions.map(([words]) => words).join("; "));
document.getElementById("needs-script")?.remove();
