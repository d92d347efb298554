// A source's variant of the game, which changes several rules together.
import { dig, entries, put, replaced } from "./data.js";
import { button, h, select } from "./dom.js";
import { fieldAt, heading, textAt, wordsOf } from "./entry.js";
import { faultsAt } from "./faults.js";
import { TOPICS, ruleNamed, titleOf, valueOf } from "./file.js";
import { form } from "./form.js";
import { family, firstValue } from "./shapes.js";
import { change, show, work } from "./work.js";

const CUSTOM = { type: "one", of: [{ is: "off", says: "It does not hold" }, { type: "steps", says: "It is another rule" }] };

/** @param {string[]} path */
export function variantPanel(path) {
  const variant = dig(work.file, path);
  if (!variant) return heading("This variant has been taken out");
  const { value: changed = {}, set } = fieldAt([...path, "set"]);
  const one = (/** @type {[string, Data]} */ [name]) => {
    const [rule, here] = [ruleNamed(name), [...path, "set", name]];
    return h("fieldset.item", { key: name },
      h("legend", {}, titleOf([rule ? "rules" : "custom", name])),
      form(rule?.shape ?? CUSTOM, { ...fieldAt(here), ...family().shown?.[name] }, true),
      faultsAt(here),
      button("Remove", () => set(replaced(changed, name, undefined)), ".small"));
  };
  const offered = [...work.view.declared.rules.map(({ name, title, topic }) => [name, title, TOPICS[topic]]), ...entries(work.file.custom).map(([name, own]) => [name, own.title, "Custom rules"])];
  const add = (/** @type {string} */ name) => {
    const rule = ruleNamed(name);
    set(replaced(changed, name, rule ? structuredClone(valueOf(name) ?? firstValue(rule.shape)) : "off"));
  };
  const remove = () => {
    change((file) => put(file, path, undefined));
    show({ name: "overview" });
  };
  return [
    heading(titleOf(path)),
    h("p.hint", {}, "Players can switch to this variant, which changes all these rules together."),
    wordsOf(path),
    textAt("Title", [...path, "title"]),
    variant.why !== undefined && textAt("Reason", [...path, "why"], { rows: 2 }),
    h("div.form", {}, entries(changed).map(one)),
    select([["", "Add a rule that it changes…"], ...offered.filter(([name]) => !(name in changed))], "", add, { "aria-label": "Add a rule that it changes" }),
    faultsAt(path, (fault) => !/\.(title|why|set\..+)$/.test(fault.path)),
    h("div.actions", {}, button("Take this variant out", remove, ".small")),
  ];
}
