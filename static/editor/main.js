// The editor of rulesets: the texts, the rule in hand and the board, side by side.
import { boardPane } from "./board.js";
import { chooser } from "./chooser.js";
import { button, h, morphChildren } from "./dom.js";
import { entryPanel } from "./entry.js";
import { isReconstruction } from "./file.js";
import { namesPanel } from "./names.js";
import { overview } from "./overview.js";
import { findRecords } from "./records.js";
import { savePanel } from "./save.js";
import { notePress, takeSelection, textsPane } from "./texts.js";
import { variantPanel } from "./variant.js";
import { fetchJson, isKept, load, redraw, sendAgain, show, ui, undo, work } from "./work.js";

const PANELS = { overview, chooser, entry: entryPanel, names: namesPanel, variant: variantPanel, save: savePanel };

async function tryIt() {
  if (!(await isKept())) return;
  if (work.view.plays) location.assign(`${work.address}/trial`);
  else /** @type {HTMLElement | null} */ (work.root.querySelector(".to-mend button"))?.click();
}

function header() {
  const record = isReconstruction() ? undefined : work.records.get(ui.record);
  return h("header.toolbar", {},
    h("div.title", {}, h("h1", { dir: "auto" }, work.file.game), record ? h("a", { href: record.address }, record.id) : h("span", { dir: "auto" }, work.file.title)),
    h("div.actions", {},
      h("span.hint.kept", {}, work.isSending ? "Keeping…" : work.isUnsent ? "Not kept" : "Kept as unfinished work"),
      button("Undo", undo, "", { disabled: !work.past.length }),
      button("Try it", tryIt, "", { "aria-disabled": String(!work.view.plays), title: work.view.plays ? "Play a trial game" : "First mend what is listed under the board" }),
      button("Save…", () => show({ name: "save" }), ".primary")));
}

function draw() {
  Object.assign(ui, { pickers: [], sheet: null });
  // The panel comes first, since its fields say what the board is for.
  const panel = PANELS[ui.panel.name](ui.panel.path ?? []);
  const again = work.isUnsent && [" After a restart, ", h("a", { href: "/edit", target: "_blank" }, "give the new secret"), " first. ", button("Try again", sendAgain, ".small")];
  const hadFocus = document.activeElement?.closest(".panel, .stage");
  morphChildren(work.root, [
    header(),
    h("div", { role: "alert" }, work.trouble && h("p.notice.error", {}, work.trouble, again)),
    h(`div.panes${ui.sheet || ui.pickers.length ? ".on-board" : ""}${ui.panel.path?.[0] === "custom" ? ".on-steps" : ""}`, { "aria-busy": String(work.isSending) },
      h("section.texts", { "aria-label": "The texts", tabindex: -1 }, textsPane()),
      h("section.panel", { "aria-label": "The rules", tabindex: -1 }, h("div.form", { key: String(ui.opened) }, panel)),
      h("section.stage", { "aria-label": "The board", tabindex: 0 }, boardPane())),
  ]);
  // A control that has done its work and gone leaves the keyboard nearby.
  if (hadFocus instanceof HTMLElement && document.activeElement === document.body) (/** @type {HTMLElement | null} */ (hadFocus.querySelector(".targets [tabindex='0']")) ?? hadFocus).focus({ preventScroll: true });
}

try {
  [work.forms] = await Promise.all([fetchJson("/edit/editor/forms.json"), load()]);
  ui.record = work.view.records[0] ?? "";
  work.root.addEventListener("redraw", draw);
  document.addEventListener("pointerdown", notePress);
  document.addEventListener("pointerup", takeSelection);
  document.addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches("textarea, input:not([type=checkbox], [type=radio])");
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping) undo();
  });
  addEventListener("beforeunload", (event) => work.isUnsent && event.preventDefault());
  redraw();
  if (isReconstruction()) findRecords();
} catch (error) {
  work.root.append(h("p.notice.error", { role: "alert" }, `The work could not be opened. ${/** @type {Error} */ (error).message}`));
}
