// Narrows a published site's list of records by the query in its address. Not a module, so that it runs from disk.
"use strict";

/** @typedef {{id: string, text: string, years: number[] | null, points: {lat: number, lon: number}[], facets: Record<string, string[]>}} Entry */
/** @typedef {{words: string, holds: (entry: Entry) => boolean}} Condition */
/** @type {{facets: Record<string, [string, Record<string, string>]>, records: Entry[]}} */
const index = Reflect.get(window, "SEARCH_INDEX");
const query = new URLSearchParams(location.search);

/** Letters that no accent can be taken off. @type {Record<string, string>} */
const PLAIN = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", ς: "σ", ک: "ك", ی: "ي", ى: "ي", ة: "ه" };

/** Without case, accents and punctuation. The vowel signs of Indian scripts are kept. @param {string} text */
function fold(text) {
  const bare = text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|[\u00adʿʾ'’[\]]/gu, "");
  return bare.replace(/\p{L}/gu, (letter) => PLAIN[letter] ?? letter).replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
}

/** Counted astronomically, as the index is. @param {string} text */
function year(text) {
  const number = Math.abs(parseInt(text, 10));
  return /^-|bc/i.test(text) ? 1 - number : number;
}

/** @param {string} name @param {string} value @returns {Condition | undefined} */
function condition(name, value) {
  if (name === "q") {
    /** @type {string[][][]} */
    const [wanted, unwanted] = [[], []];
    const terms = value.match(/-?["“„][^"“”]*["“”]?|\S+/g) ?? [];
    terms.forEach((term, at) => {
      const phrase = fold(term);
      if (!phrase || (term === "OR" && terms.length > 1)) return;
      if (term.startsWith("-")) unwanted.push([` ${phrase} `, ` ${phrase}s `]);
      else if (terms[at - 1] === "OR" && wanted.length > 0) wanted[wanted.length - 1].push(phrase);
      else wanted.push([phrase]);
    });
    const holds = (/** @type {Entry} */ entry) => {
      const text = ` ${fold(entry.text)} `;
      const has = (/** @type {string[]} */ phrases) => phrases.some((phrase) => text.includes(phrase));
      return wanted.length + unwanted.length > 0 && wanted.every(has) && !unwanted.some(has);
    };
    return { words: `Words: ${value}`, holds };
  }
  if (name === "id") return { words: `Id: ${value}`, holds: ({ id }) => query.getAll("id").includes(id) };
  const within = Number(query.get("dates") === "within");
  if (name === "dates" && within) return { words: "Wholly within those years", holds: () => true };
  if (name === "from") return { words: `From ${value}`, holds: ({ years }) => years !== null && years[1 - within] >= year(value) };
  if (name === "to") return { words: `Until ${value}`, holds: ({ years }) => years !== null && years[within] <= year(value) };
  if (name === "bbox") {
    const [west, south, east, north] = value.split(",").map(Number);
    const isAcross = (/** @type {number} */ lon) => (west <= east ? west <= lon && lon <= east : west <= lon || lon <= east);
    return { words: `Within ${value}`, holds: ({ points }) => points.some(({ lat, lon }) => south <= lat && lat <= north && isAcross(lon)) };
  }
  const facet = name === "missing" ? value : name;
  if (!Object.hasOwn(index.facets, facet)) return undefined;
  const [label, values] = index.facets[facet];
  // Choices in one facet widen the search.
  // In the facet of rules, only those of one rule do, and a rule's name alone asks for any of its values.
  const group = (/** @type {string} */ key) => (facet === "rule" ? key.split(":")[0] : "");
  const chosen = query.getAll(facet).filter((key) => name === "missing" || group(key) === group(value));
  const orMissing = query.getAll("missing").includes(facet);
  return {
    words: `${label}: ${name === "missing" ? "not recorded" : Object.hasOwn(values, value) ? values[value] : value}`,
    holds: ({ facets }) => (facets[facet].length === 0 ? orMissing : facets[facet].some((key) => chosen.includes(key) || (facet === "rule" && chosen.includes(group(key))))),
  };
}

/** Shows a condition as a link that drops it, and keeps it for the next search.
 * @param {string} name @param {string} value @param {string} words */
function show(name, value, words) {
  const without = new URLSearchParams([...query].filter((pair) => pair[0] !== name || pair[1] !== value));
  const link = Object.assign(document.createElement("a"), { href: `?${without}`, textContent: `${words} ×`, ariaLabel: `Drop ${words}` });
  document.querySelector(".conditions")?.appendChild(document.createElement("li")).append(link);
  if (name === "q") document.querySelector("[name=q]")?.setAttribute("value", value);
  else document.querySelector("form")?.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
}

const conditions = [...query].flatMap(([name, value]) => {
  const found = value.trim() ? condition(name, value.trim()) : undefined;
  if (found) show(name, value, found.words);
  return found ?? [];
});
const matches = index.records.map((entry) => conditions.every(({ holds }) => holds(entry)));
document.querySelectorAll(".records tbody tr").forEach((row, position) => row.toggleAttribute("hidden", !matches[position]));
const count = matches.filter(Boolean).length;
document.querySelector(".total strong")?.replaceChildren(`${count} record${count === 1 ? "" : "s"}`);
document.getElementById("needs-script")?.remove();
