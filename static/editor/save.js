// Shows what saving would change, and asks for the reason.
import { counted, list } from "./data.js";
import { button, h, labelled, textBox, tick } from "./dom.js";
import { faultList } from "./faults.js";
import { allEntries, isGuess, isReconstruction, textsOf } from "./file.js";
import { textAt } from "./entry.js";
import { isPartlyPlayed, sentences } from "./texts.js";
import { change, isKept, post, remember, show, ui, work } from "./work.js";

/** @param {Event} event */
async function save(event) {
  event.preventDefault();
  remember("isSaving", true);
  try {
    if (!(await isKept())) throw new Error("unsent");
    const answer = await post("save.json", { version: String(work.view.version), by: ui.memory.by ?? work.curator, why: ui.memory.why ?? "" });
    if (answer.address) return location.assign(answer.address);
    ui.memory.refusal = answer.error;
  } catch {
    Object.assign(work, { isUnsent: true, trouble: "Nothing was saved, since Ludarium did not answer or was restarted. Leave this window open." });
  }
  remember("isSaving", false);
}

export function savePanel() {
  const { view, file, records } = work;
  const record = isReconstruction() ? undefined : records.get(file.evidence);
  const examined = list(file.examined ?? ["description", "quotation"]);
  const read = (/** @type {TextName} */ text) =>
    tick(`I have read the ${text} through, and checked the rules that rest on it`, examined.includes(text), (is) => change((own) => (own.examined = is ? [...examined, text] : examined.filter((other) => other !== text))));
  const guesses = allEntries().filter(isGuess).length;
  const left = [view.uncovered.length && `${counted(view.uncovered.length, "sentence")} without a rule`, guesses && `${counted(guesses, "rule")} that the program guessed`].filter(Boolean);
  const partly = sentences().filter(isPartlyPlayed).length;
  const isUnread = view.isDraft && !examined.length;
  return [
    h("div.toolbar", {}, h("h2", { tabindex: -1 }, "Save the ruleset"), button("Back", () => show({ name: "overview" }), ".small")),
    view.faults.length > 0 && faultList(),
    left.length > 0 && h("p.notice.warning", {}, `This leaves ${left.join(" and ")}. You can save all the same, and readers will be told.`),
    partly > 0 && h("p.notice.warning", {}, `The draft plays ${counted(partly, "sentence")} only in part. Check the shaded words, since readers will not be told of them.`),
    h("form.form", { onsubmit: save },
      isReconstruction() && textAt("Title", ["title"]),
      record && h("div.form", {}, textsOf(record).map(read), h("p.hint", {}, "Only a text that has been read through is ever called silent on a rule.")),
      !view.isDraft && file.labelled !== undefined && textAt("Who read the rules out of the texts", ["labelled"], { rows: 2 }),
      labelled("Your name", textBox(ui.memory.by ?? work.curator, (text) => remember("by", text), { required: true, autocomplete: "name" })),
      labelled("Reason", textBox(ui.memory.why, (text) => remember("why", text), { required: true, placeholder: view.isNew ? "such as: A first reading of this record" : "" })),
      ui.memory.refusal && h("p.fault", { role: "alert" }, ui.memory.refusal),
      h("div.actions", {}, h("button.primary", { disabled: view.faults.length > 0 || isUnread || ui.memory.isSaving }, "Save it in the archive"), isUnread && h("span.hint", {}, "First tick what you have read."))),
    h("h3", {}, view.isNew ? "What will be saved" : "What has changed"),
    view.difference.length ? h("ul.difference", {}, view.difference.map((line) => h("li", { dir: "auto" }, line))) : h("p.hint", {}, view.plays ? "No rule has changed." : "This will show once the rules make a game."),
  ];
}
