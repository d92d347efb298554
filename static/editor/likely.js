// Ranks a family's rules, and the custom rules on offer, by how likely it is that some words state them.
import { list, overlaps } from "./data.js";
import { isGuess, kindOfRule, missingRules, wordsAt } from "./file.js";
import { choicesOf } from "./shapes.js";
import { work } from "./work.js";

const FILLERS = new Set("a an the of to in on is are be it its and or that this with as at by for their they has have which when if may can from one player players piece pieces".split(" "));
/** Words that texts and rules use for one thing. The first stands for all. */
const ALIKE = ["captur tak remov eat kill hit", "hop jump leap", "start begin initial stand", "point spot spac squar hol intersection", "win won victory", "throw roll thrown", "dic die cowri stick shell", "backward back retreat", "block unabl cannot surround", "anticlockwis counterclockwis anti", "must compulsory forc obligatory", "lin row", "counter seed", "last final", "fall land", "enter entry"].map((group) => group.split(" "));
/** Words that tell of a figure, and of no play on it, most likely give the board. */
const [FIGURE, PLAY] = [/\b(line|triangle|circle|rectangle)s?\b/i, /\b(piece|player|m[ae]n|counter|win|mov|captur)/i];
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** @param {string} text */
function stems(text) {
  const words = (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !FILLERS.has(word));
  const cut = words.map((word) => (word.length > 3 ? word.replace(/(ing|ed|es|s|e)$/, "").replace(/([pnt])\1$/, "$1") : word));
  return new Set(cut.map((stem) => ALIKE.find((group) => group.includes(stem))?.[0] ?? stem));
}

/** The numbers in some words, in figures or in English. @param {string} text */
export function numbersIn(text) {
  const all = text.toLowerCase().replace(/\bone player\b/g, "").matchAll(new RegExp(`\\b(?:(\\d+)|(${TENS.join("|")})(?:[- ](${NUMBERS.slice(1, 10).join("|")}))?|(${NUMBERS.join("|")}))\\b`, "g"));
  return [...all].map(([, figures, tens, units, small]) => (figures ? Number(figures) : tens ? 20 + 10 * TENS.indexOf(tens) + Math.max(0, NUMBERS.indexOf(units)) : NUMBERS.indexOf(small)));
}

/** What the program's reader found in these words. @param {Words} words */
export const claimsIn = (words) => work.records.get(words.record)?.[words.text].claims.filter((claim) => overlaps(words.span, claim.span)) ?? [];

export const recipes = () => list(work.forms.recipes).filter((recipe) => recipe.for.includes(work.file.family));

/** Each with a score above nothing, the best first. @param {Words | null} words @param {string} search takes the words' place @returns {{rule?: Rule, recipe?: Data}[]} */
export function likely(words, search) {
  const said = (/** @type {Rule} */ rule) => `${choicesOf(rule).map((own) => own.says).join(" ")} ${rule.shape.sentence ?? ""} ${list(rule.shape.of).map((own) => own.says).join(" ")}`;
  const all = [
    ...work.view.declared.rules.map((rule) => ({ rule, recipe: undefined, fields: [stems(rule.title), stems(said(rule)), stems(`${rule.name} ${choicesOf(rule).map((own) => own.is).join(" ")} ${rule.help} ${rule.cues}`)] })),
    ...recipes().map((recipe) => ({ rule: undefined, recipe, fields: [new Set(), stems(recipe.says), new Set()] })),
  ];
  const wanted = [...stems(search || (words ? wordsAt(words) : ""))];
  // A word counts for less in a rule that has many.
  const weightIn = (/** @type {typeof all[0]} */ { fields }, /** @type {string} */ stem) => {
    const weights = [3, Math.min(2.5, 7 / Math.sqrt(fields[1].size)), Math.min(1.5, 8 / Math.sqrt(fields[2].size))];
    return weights.find((_, index) => fields[index].has(stem) || (search && [...fields[index]].some((other) => other.startsWith(stem)))) ?? 0;
  };
  const rarity = wanted.map((stem) => Math.log(1 + all.length / (1 + all.filter((own) => weightIn(own, stem)).length)));
  const guessedHere = work.view.passages.filter((own) => !own.covers && own.text === words?.text && overlaps(words.span, own.span));
  const claimed = words && !search ? [...claimsIn(words).map((claim) => claim.rule), ...guessedHere.map((own) => own.path.split(".")[1])] : [];
  const missing = missingRules();
  // A kind of piece is often named a little before the words that give its move.
  const around = stems(search || (words ? wordsAt({ ...words, span: [Math.max(0, words.span[0] - 30), words.span[1]] }) : ""));
  const namesAKind = work.view.kinds.length > 1 && work.view.kinds.some(({ name }) => [...stems(name)].every((stem) => around.has(stem)));
  if (words && !search && FIGURE.test(wordsAt(words)) && !PLAY.test(wordsAt(words))) claimed.push("board");
  const score = (/** @type {typeof all[0]} */ own) => {
    const shared = wanted.reduce((sum, stem, index) => sum + weightIn(own, stem) * rarity[index], 0);
    if (!own.rule) return shared * (namesAKind && JSON.stringify(own.recipe.steps).includes("kind(") ? 2.7 : 0.9);
    // A text more often gives what every game needs, and above all what is still open.
    const isOpen = missing.includes(own.rule) || isGuess(["rules", own.rule.name]);
    const kind = kindOfRule(own.rule.name);
    const isNamed = kind && [...stems(kind.name)].every((stem) => around.has(stem));
    return shared * (!kind || work.view.kinds.length < 2 ? 1 : isNamed ? 3 : 0.4) * (isOpen ? 1.8 : own.rule.usual === null ? 1.2 : 1) + (claimed.includes(own.rule.name) ? 100 : 0);
  };
  return all.map((own) => ({ ...own, score: score(own) })).filter((own) => own.score > 0).sort((one, other) => other.score - one.score);
}
