// Small helps for values of which a file may give one or a list, or nothing.

/** @param {Data} value @returns {Data[]} */
export const list = (value) => (value === undefined || value === null || value === false ? [] : Array.isArray(value) ? value : [value]);

/** @param {Data} value */
export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {Data} value @returns {[string, Data][]} */
export const entries = (value) => (isTable(value) ? Object.entries(value) : []);

/** @param {Data} one @param {Data} other */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Data} value @param {string[]} path @returns {Data} */
export const dig = (value, path) => path.reduce((own, key) => own?.[key], value);

/** Makes the tables on the way. Undefined takes the value out, and any list or table that this leaves empty. @param {Data} table @param {string[]} path @param {Data} value */
export function put(table, [key, ...rest], value) {
  if (rest.length) {
    if (typeof table[key] !== "object") table[key] = {};
    put(table[key], rest, value);
    value = Object.keys(table[key]).length ? table[key] : undefined;
  }
  if (value !== undefined) table[key] = value;
  else if (Array.isArray(table)) table.splice(Number(key), 1);
  else delete table[key];
}

/** A copy of a list or a table with one item replaced, or taken out by undefined. @param {Data} value @param {string | number} key @param {Data} item */
export function replaced(value, key, item) {
  const copy = structuredClone(value);
  put(copy, [String(key)], item);
  return copy;
}

/** A name of small letters, digits and hyphens that is not yet taken. @param {string} words @param {string[]} taken */
export function freeName(words, taken) {
  const plain = words.normalize("NFD").toLowerCase().replace(/\p{M}/gu, "").replace(/[^a-z0-9]+/g, "-");
  const stem = plain.replace(/^[^a-z]+/, "").slice(0, 20).replace(/-$/, "") || "unnamed";
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}-${number}`;
  return name;
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Span} one @param {Span | null} other */
export const overlaps = (one, other) => other !== null && one[0] < other[1] && other[0] < one[1];
