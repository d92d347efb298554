// A record's texts, in which words are selected. Those that a rule rests on are underlined, and open sentences marked.
import { capitalised, counted, overlaps } from "./data.js";
import { h, rove } from "./dom.js";
import { isReconstruction, isWithin, textsOf } from "./file.js";
import { recordChooser } from "./records.js";
import { show, ui, work } from "./work.js";

/** @param {Words} words */
export function choose(words) {
  ui.words = words;
  show({ name: "chooser" });
  work.root.querySelector(".texts .selected")?.scrollIntoView({ block: "nearest" });
}

/** Every sentence of the record that is shown. @returns {Words[]} */
export function sentences() {
  const record = work.records.get(ui.record);
  return record ? textsOf(record).flatMap((text) => record[text].sentences.map((span) => ({ record: record.id, text, span }))) : [];
}

/** @param {Words} words */
export const isOpen = (words) => work.view.uncovered.some((own) => own.text === words.text && overlaps(words.span, own.span));

/** @param {Words} words */
export const isPartlyPlayed = (words) => work.view.unread.some((own) => own.text === words.text && overlaps(words.span, own.span));

export function textsPane() {
  const record = work.records.get(ui.record);
  return [
    isReconstruction() && recordChooser(),
    record ? textsOf(record).map((text) => textSection(record, text)) : !isReconstruction() && h("p.hint", {}, "This ruleset has no record in the archive, so there are no texts to show."),
    record && !textsOf(record).length && h("p.hint", {}, "This record has neither a description nor a quotation."),
    record && h("p.hint.key", {}, h("span.covered", {}, "Gives a rule"), " ", !isReconstruction() && [h("span.open", {}, "Has no rule yet"), " ", h("span.aside", {}, "Set aside")]),
  ];
}

/** @param {Evidence} record @param {TextName} name */
function textSection(record, name) {
  const { text, sentences: spans } = record[name];
  const isHere = (/** @type {{record: string, text: string}} */ own) => own.record === record.id && own.text === name;
  const passages = work.view.passages.filter((own) => isHere(own) && own.covers);
  const selected = ui.words && isHere(ui.words) ? ui.words.span : null;
  const unread = work.view.unread.filter((own) => own.text === name);
  const cuts = [...[...passages, ...unread].flatMap((own) => own.span ?? []), ...(selected ?? [])];
  const runs = (/** @type {Span} */ [start, end]) =>
    [...new Set([start, ...cuts.filter((cut) => cut > start && cut < end), end])].sort((one, other) => one - other).flatMap((to, index, all) => {
      const span = /** @type {Span} */ ([all[index - 1], to]);
      const over = passages.filter((own) => overlaps(span, own.span));
      const classes = [
        over.length && (over.every((own) => isWithin(own.path, ["aside"])) ? "aside" : "covered"),
        unread.some((own) => overlaps(span, own.span)) && "open",
        over.some((own) => ui.panel.path && isWithin(own.path, ui.panel.path)) && "lit",
        overlaps(span, selected) && "selected",
      ];
      return index ? [h(["span", ...classes.filter(Boolean)].join("."), {}, text.slice(...span))] : [];
    });
  const stop = Math.max(0, spans.findIndex((span) => overlaps(span, selected)));
  const sentence = (/** @type {Span} */ span, /** @type {number} */ index) => {
    const words = { record: record.id, text: name, span };
    const attributes = { role: "button", tabindex: index === stop ? 0 : -1, "aria-description": isOpen(words) ? "Has no rule yet" : isPartlyPlayed(words) && "Played only in part", onclick: () => isDragging || choose(words) };
    return [text.slice(spans[index - 1]?.[1] ?? 0, span[0]), h(`span.sentence${isOpen(words) ? ".open" : ""}`, attributes, runs(span))];
  };
  const neighbour = (/** @type {HTMLElement} */ from, /** @type {number} */ across, /** @type {number} */ down) =>
    /** @type {HTMLElement} */ (across + down > 0 ? from.nextElementSibling : from.previousElementSibling);
  const open = work.view.uncovered.filter((own) => own.text === name).length;
  const partly = spans.filter((span) => isPartlyPlayed({ record: record.id, text: name, span })).length;
  const left = [open && `${counted(open, "sentence")} without a rule`, partly && `${counted(partly, "sentence")} played only in part`].filter(Boolean).join(", ");
  return h("section", { key: `${record.id} ${name}` },
    h("div.toolbar", {}, h("h2", {}, capitalised(name)), !isReconstruction() && h("span.hint", {}, left || "Each sentence has a rule or is set aside, but may say more")),
    h("div.text", { dir: "auto", "data-text": name, onkeydown: (/** @type {KeyboardEvent} */ event) => rove(event, neighbour) }, spans.map(sentence), text.slice(spans.at(-1)?.[1] ?? 0)));
}

/** The click that ends a selection does not also choose the whole sentence. */
let isDragging = false;

/** @type {PointerEvent | undefined} */
let press;

/** @param {PointerEvent} event */
export const notePress = (event) => void (press = event);

/** Takes up what the pointer has selected in a text, widened to whole words. @param {PointerEvent} event */
export function takeSelection(event) {
  const selection = getSelection();
  // Chromium now and then ends a drag with nothing selected.
  if (press?.pointerType === "mouse" && selection?.isCollapsed && /** @type {Element} */ (press.target).closest(".text") && Math.hypot(event.x - press.x, event.y - press.y) > 8) {
    const [from, to] = [press, event].map(({ x, y }) => document.caretPositionFromPoint?.(x, y));
    if (from && to) selection.setBaseAndExtent(from.offsetNode, from.offset, to.offsetNode, to.offset);
  }
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0);
  const box = /** @type {HTMLElement | null | undefined} */ (range.startContainer.parentElement?.closest(".text"));
  if (!box) return;
  const offset = (/** @type {Node} */ node, /** @type {number} */ within) => {
    const before = new Range();
    before.selectNodeContents(box);
    if (box.contains(node)) before.setEnd(node, within);
    return before.toString().length;
  };
  const text = box.textContent ?? "";
  let [start, end] = [offset(range.startContainer, range.startOffset), offset(range.endContainer, range.endOffset)];
  const isLetter = (/** @type {number} */ at) => /[\p{L}\p{N}\p{M}\p{Cs}-]/u.test(text[at] ?? "") && !/\p{Ideographic}/u.test(text[at]);
  while (start < end && /\s/.test(text[start])) start++;
  while (start < end && /\s/.test(text[end - 1])) end--;
  if (start === end) return;
  while (isLetter(start) && isLetter(start - 1)) start--;
  while (isLetter(end - 1) && isLetter(end)) end++;
  selection.removeAllRanges();
  isDragging = true;
  setTimeout(() => (isDragging = false));
  choose({ record: ui.record, text: /** @type {TextName} */ (box.dataset.text), span: [start, end] });
}
