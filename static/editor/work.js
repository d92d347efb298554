// The work in hand, and its keeping on the server. Each edit shows at once, and is sent as soon as the one before is answered.

const MOST_UNDONE = 200;
const root = /** @type {HTMLElement} */ (document.getElementById("editor"));

export const work = {
  root,
  address: root.dataset.address,
  /** The ruleset's file, with the edits that the server has not yet seen. @type {Data} */
  file: {},
  /** What the server last made of it. */
  view: /** @type {View} */ ({}),
  /** `rules/forms.toml`. @type {Data} */
  forms: {},
  /** @type {Map<string, Evidence>} */
  records: new Map(),
  curator: "",
  /** @type {string[]} */
  past: [],
  isSending: false,
  isUnsent: false,
  /** Why the last edit was not kept. */
  trouble: "",
};

/** What is chosen on the page, and is no part of the work. */
export const ui = {
  /** @type {Panel} */
  panel: { name: "overview" },
  /** Counts the panels opened, so that none inherits the controls of the last. */
  opened: 0,
  /** @type {Words | null} */
  words: null,
  /** The record whose texts are shown. */
  record: "",
  /** What the open panel's controls remember, by their keys. @type {Record<string, Data>} */
  memory: {},
  /** Gathered while the panel is drawn, for the board. @type {Picker[]} */
  pickers: [],
  /** Takes the board's place while one is being drawn. @type {Child} */
  sheet: null,
};

let token = "";
/** @type {Element | null} */
let lastTypedIn = null;
let sent = Promise.resolve();

export const redraw = () => void root.dispatchEvent(new Event("redraw"));

/** @param {Panel} panel */
export function show(panel) {
  Object.assign(ui, { panel, memory: {}, opened: ui.opened + 1 });
  if (panel.name !== "chooser" && panel.name !== "entry") ui.words = null;
  redraw();
  const heading = /** @type {HTMLElement} */ (root.querySelector(".panel h2"));
  heading.closest(".panel")?.scrollTo(0, 0);
  heading.focus();
}

/** @param {string} key @param {Data} value */
export function remember(key, value) {
  ui.memory[key] = value;
  redraw();
}

/** @param {string} address */
export async function fetchJson(address) {
  const response = await fetch(address);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** @param {string} id */
export async function loadRecord(id) {
  if (!work.records.has(id)) work.records.set(id, await fetchJson(`/edit/editor/record.json?${new URLSearchParams({ id, family: work.file.family })}`));
}

export async function load() {
  const state = await fetchJson(`${work.address}/state.json`);
  token = state.token;
  Object.assign(work, { view: state, file: structuredClone(state.file), curator: state.curator, isUnsent: false });
  // The check tells of a record that cannot be had.
  await Promise.allSettled(work.view.records.map(loadRecord));
}

/** @param {(file: Data) => void} edit */
export function change(edit) {
  const before = JSON.stringify(work.file);
  edit(work.file);
  if (JSON.stringify(work.file) !== before) {
    // All that is typed into one box is undone together.
    const box = document.activeElement?.matches("textarea, input:not([type=checkbox], [type=radio])") ? document.activeElement : null;
    if (!box || box !== lastTypedIn) work.past = [...work.past.slice(-MOST_UNDONE), before];
    lastTypedIn = box;
    send();
  }
  redraw();
}

export function undo() {
  work.file = JSON.parse(work.past.pop() ?? JSON.stringify(work.file));
  lastTypedIn = null;
  send();
  redraw();
}

/** Whether the server has every edit, once it has answered. */
export async function isKept() {
  await sent;
  return !work.isUnsent;
}

/**
 * Gives the answer, which has an `error` if it is a refusal. Throws if the server did not take the request up.
 * @param {string} name @param {Record<string, string>} fields
 */
export async function post(name, fields) {
  const response = await fetch(`${work.address}/${name}`, { method: "POST", body: new URLSearchParams({ token, ...fields }) });
  if (response.status >= 500) throw new Error(response.statusText);
  return response.json();
}

function send() {
  work.isUnsent = true;
  if (work.isSending) return;
  work.isSending = true;
  sent = sendAll().finally(() => {
    work.isSending = false;
    redraw();
  });
}

async function sendAll() {
  while (work.isUnsent) {
    const file = JSON.stringify(work.file);
    try {
      const answer = await post("state.json", { version: String(work.view.version), file });
      work.trouble = answer.error ?? "";
      if (answer.error) {
        Object.assign(work, { past: [], isUnsent: false });
        return await load().catch(() => {});
      }
      work.view = answer;
      work.isUnsent = JSON.stringify(work.file) !== file;
    } catch {
      work.trouble = "Your last steps are not kept yet, since Ludarium did not answer or was restarted. Leave this window open.";
      return;
    }
  }
}

/** After a restart the token is another, and an edit may have been kept without an answer. */
export async function sendAgain() {
  try {
    const state = await fetchJson(`${work.address}/state.json`);
    token = state.token;
    if (state.version === work.view.version + 1 && work.past.concat(JSON.stringify(work.file)).includes(JSON.stringify(state.file))) work.view = state;
    send();
  } catch (error) {
    if (!(error instanceof TypeError)) work.trouble = /** @type {Error} */ (error).message;
  }
  redraw();
}
