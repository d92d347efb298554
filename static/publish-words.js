// Reads what was typed in a published site's search box, as src/text/fold does in the program. Not a module, so that it runs from disk.
"use strict";
{
  /** @typedef {[string, string][]} Pairs */
  /** @type {{letters: Record<string, string>, numbers: {regular: Pairs, endings: Pairs, words: Pairs, unpaired: string[]}}} */
  const { letters, numbers } = Reflect.get(window, "SEARCH_INDEX");
  const unpaired = new Set(numbers.unpaired);
  const APOSTROPHES = /['‘’\u02b9-\u02bf]/gu;
  const ALPHANUMERIC = /[\p{Alphabetic}\p{N}]/u;
  const ACCENT = /[\u0300-\u036f]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|[\ufe00-\ufe2f]|[\u0591-\u05c7]|[\u064b-\u065f]|\u0670|\u093c/u;
  const UNSPACED = /[\u0e00-\u0eff]|[\u1000-\u109f]|[\u1100-\u115f]|[\u1780-\u17ff]|[\u3005-\u9fff]|[\uf900-\ufaff]|[\u{20000}-\u{323af}]/u;

  /** @param {string} letter */
  const classify = (letter) => {
    if (letter.match(APOSTROPHES)) return "apostrophe";
    if ("[]()⟨⟩⟦⟧".includes(letter)) return "bracket";
    if ("\u00ad\u0640\u200c\u200d\u2060\ufeff".includes(letter)) return "invisible";
    if (/\p{M}/u.test(letter)) return "mark";
    if (!ALPHANUMERIC.test(letter)) return "gap";
    const [first] = letter.normalize("NFKD");
    if (/\u3099|\u309a|[\u1160-\u11ff]/u.test(first)) return "mark";
    return UNSPACED.test(first) ? "unspaced" : "letter";
  };

  /** @param {string} letter */
  const folded = (letter) =>
    [...letter.normalize("NFKD")]
      .flatMap((part) => [...part.toLowerCase()])
      .filter((part) => !ACCENT.test(part) && (ALPHANUMERIC.test(part) || /\p{M}/u.test(part)))
      .map((part) => letters[part] ?? part)
      .join("");

  /** Without case or accents. Scripts that have no spaces are cut into letters. @param {string} text */
  const wordsOf = (text) => {
    /** @type {string[]} */
    const words = [];
    let [word, wasUnspaced, isBracketed] = ["", false, false];
    const flush = () => {
      if (word) words.push(word);
      word = "";
    };
    for (const { 0: letter, index } of text.matchAll(/./gsu)) {
      const [kind, after] = [classify(letter), text.slice((index ?? 0) + letter.length)];
      isBracketed &&= word !== "";
      if (kind === "bracket") {
        const goesOn = /\p{Alphabetic}$/u.test(word) && /^(?!sic[)\]])\p{Lowercase}/u.test(after);
        if (goesOn && (letter !== ")" || isBracketed)) isBracketed ||= letter === "(";
        else flush();
      } else if (kind === "apostrophe") {
        if (/^[sS](?![\p{Alphabetic}\p{N}])/u.test(after) || /^[a-z0-9]$|qu$/.test(word)) flush();
      } else if (kind === "gap") flush();
      else if (kind === "mark") word &&= word + folded(letter);
      else if (kind !== "invisible") {
        if (wasUnspaced || kind === "unspaced") flush();
        wasUnspaced = kind === "unspaced";
        word += folded(letter);
      }
    }
    flush();
    return words;
  };

  /** A word's singular or plural. @param {string} word */
  const otherNumbers = (word) => {
    if (!/^[a-z]+$/.test(word)) return [];
    const swap = (/** @type {string} */ from, /** @type {string} */ to) => (word.endsWith(from) ? [word.slice(0, word.length - from.length) + to] : []);
    const swapped = (/** @type {Pairs} */ pairs) => pairs.flatMap(([one, many]) => [...swap(one, many), ...swap(many, one)]);
    return [
      ...swapped(numbers.regular).filter((form) => Math.min(form.length, word.length) >= 3 && !unpaired.has(`${word} ${form}`)),
      ...swapped(numbers.words.filter(([one, many]) => word === one || (word === many && one !== "die"))),
      ...swapped(numbers.endings),
    ];
  };

  /** The phrases that one term stands for. @param {string} text @param {boolean} isQuoted @param {boolean} starFollows */
  const formsOf = (text, isQuoted, starFollows) => {
    const [words, prefix] = [wordsOf(text), starFollows || text.trimEnd().endsWith("*")];
    if (words.length === 0) return [];
    const last = words.length - 1;
    const swap = (/** @type {number} */ at, /** @type {string[]} */ ...others) => [...words.slice(0, at), ...others, ...words.slice(at + 1)];
    const isOwner = (/** @type {string} */ word) => word.endsWith("s") && !/^[a-z0-9]?s$/.test(word);
    return [
      words,
      wordsOf(text.replace(APOSTROPHES, "")),
      ...words.flatMap((word, at) => (isOwner(word) && (at < last || !prefix) ? [swap(at, word.slice(0, -1), "s")] : [])),
      ...(isQuoted || prefix ? [] : otherNumbers(words[last])).map((word) => swap(last, word)),
    ].map((own) => ({ words: own, prefix }));
  };

  /** A record must have a phrase of each list in `wanted`, and none of `unwanted`. @param {string} typed */
  const parse = (typed) => {
    const parts = typed.split(/["“”„«»]/);
    const terms = parts.flatMap((part, at) =>
      at % 2 === 0
        ? (part.match(/\S+/g) ?? []).map((text) => ({ text, isQuoted: false, isUnwanted: /^[-−–]/.test(text), star: false }))
        : { text: part, isQuoted: true, isUnwanted: /(^|\s)[-−–]$/.test(parts[at - 1]), star: parts[at + 1]?.startsWith("*") ?? false });
    /** @type {ReturnType<typeof formsOf>[][]} */
    const [wanted, unwanted] = [[], []];
    let widens = false;
    for (const { text, isQuoted, isUnwanted, star } of terms) {
      const isOr = text === "OR" && !isQuoted && terms.length > 1;
      const forms = isOr ? [] : formsOf(text, isQuoted, star);
      widens ||= isOr;
      if (forms.length === 0) continue;
      if (isUnwanted) unwanted.push(forms);
      else if (widens && wanted.length > 0) wanted[wanted.length - 1].push(...forms);
      else wanted.push(forms);
      widens = false;
    }
    return { wanted: [...new Map(wanted.map((forms) => [JSON.stringify(forms), forms])).values()], unwanted: unwanted.flat() };
  };

  Reflect.set(window, "SEARCH_WORDS", { parse, wordsOf });
}
