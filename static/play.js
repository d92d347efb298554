// Makes play smoother. The server decides everything, and each control is a plain link or form:
// this only fetches the next page in place, keeps the focus, and shows the computer's moves one by one.

import { nearest, centre } from "./play-geometry.js";
import { rememberGame } from "./play-memory.js";
import { animate, prefersStillness } from "./play-motion.js";

const PAUSE_MS = 450;
const BUSY_PAUSE_MS = 3000;
const PLAYABLE = ".controls button[class], button.tray";
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const game = /** @type {HTMLElement} */ (document.getElementById("game"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
let pending = new AbortController();
let shownQuery = location.search;
let timer = 0;
/** The controls on screen are out of date until the answer to the last one has come. */
let awaitsAnswer = false;
let usedKeyboard = false;

const movesShown = () => Number(document.getElementById("position")?.dataset.shown);

/**
 * @param {string} address
 * @param {{ remember?: boolean, scroll?: boolean }} [options] whether the Back button should return to the
 *   present position, and whether to bring the board into view
 */
async function show(address, { remember = true, scroll = false } = {}) {
  pending.abort();
  clearTimeout(timer);
  const { signal } = (pending = new AbortController());
  const url = new URL(address, location.href);
  const plays = url.searchParams.has("move") || url.searchParams.has("go");
  if (plays) url.searchParams.set("wait", "1");
  game.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal });
    if (response.status === 503) {
      announcer.textContent = "The archive is busy. Trying again.";
      timer = setTimeout(() => show(address, { remember, scroll }), BUSY_PAUSE_MS);
      return;
    }
    const next = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("game");
    if (!next) return location.assign(address);
    if (response.redirected || (response.ok && !plays)) history[remember ? "pushState" : "replaceState"](null, "", response.url);
    shownQuery = location.search;
    const [board, before] = [game.querySelector(".field .board"), movesShown()];
    replaceGame(next);
    if (scroll) document.getElementById("status")?.scrollIntoView({ block: "nearest" });
    const goesOn = plays || movesShown() === before + 1;
    letComputerPlay(signal, goesOn ? animate(board, game.querySelector(".field .board"), before) : undefined);
  } catch {
    // The browser's own page says best that the server cannot be reached.
    if (!signal.aborted) location.assign(address);
  } finally {
    if (!signal.aborted) game.removeAttribute("aria-busy");
  }
}

/**
 * @param {AbortSignal} signal
 * @param {Promise<void>} [motion] of the last move, to be seen first
 */
async function letComputerPlay(signal, motion) {
  const button = document.getElementById("computer");
  // These would be gone before they were read.
  if (!(button instanceof HTMLButtonElement) || !button.form || game.querySelector(".parting, .refusal")) return;
  const address = addressOf(button.form, button);
  game.classList.add("thinking");
  button.textContent = "The computer is playing…";
  await motion;
  if (!signal.aborted) timer = setTimeout(() => show(address, { remember: false }), prefersStillness() ? 0 : PAUSE_MS);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function addressOf(form, button) {
  const fields = [...new FormData(form, button)].map(([name, value]) => [name, String(value)]);
  return `${location.pathname}?${new URLSearchParams(fields)}`;
}

/**
 * Something that the person asked for.
 * @param {string} address
 * @param {Element | null} control
 */
async function act(address, control) {
  if (awaitsAnswer) return;
  awaitsAnswer = true;
  const asked = new URLSearchParams(location.search);
  const isBoardInView = (game.querySelector(".field")?.getBoundingClientRect().top ?? 0) >= 0;
  const scroll = !control?.closest(".opponent") && !(isBoardInView && control?.closest("#history, #stages"));
  await show(address, { remember: !asked.has("from") && !asked.has("to"), scroll });
  awaitsAnswer = false;
}

/** @param {HTMLElement} next */
function replaceGame(next) {
  const focused = game.contains(document.activeElement) ? document.activeElement : null;
  const place = focused && centre(focused);
  for (const details of game.querySelectorAll("details[id]:not([data-fleeting])")) {
    next.querySelector(`#${details.id}`)?.toggleAttribute("open", details.hasAttribute("open"));
  }
  next.querySelector("[autofocus]")?.removeAttribute("autofocus");
  game.classList.remove("thinking");
  const { scrollLeft: left, scrollTop: top } = document.getElementById("window") ?? {};
  game.replaceChildren(...next.childNodes);
  document.getElementById("window")?.scrollTo({ left, top });
  rememberGame(game);
  const told = [".doing .told", ".totals", ".latest > .told:not(.totals), .turns > :first-child", "#status"];
  announcer.textContent = told.flatMap((parts) => [...game.querySelectorAll(parts)].map((part) => part.textContent)).join(" ");
  if (focused && place) focus(nextFocus(focused.id, place));
}

/**
 * The control that was just used, if it is still of use; otherwise the next thing to do.
 * @param {string} id
 * @param {[number, number]} place
 */
function nextFocus(id, place) {
  const same = id && id !== "status" ? document.getElementById(id) : null;
  if (same && !same.matches(":disabled")) return same;
  return (
    nearest(game.querySelectorAll("button.target"), place) ??
    nearest(game.querySelectorAll("button:is(.movable, .selected)"), place) ??
    game.querySelector(".doing :is(.choice, button.primary:not(#computer))") ??
    document.getElementById("status")
  );
}

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

game.addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest("a, button") : null;
  const address = control?.getAttribute("href");
  const isOwn = control instanceof HTMLButtonElement || address?.startsWith(`${location.pathname}?`);
  if (!control || !isOwn || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // The second half of a double click would fall on whatever the first has put there.
  const isEcho = event.detail > 1 && !control.matches("[data-repeats], #undo");
  if (address || isEcho) event.preventDefault();
  if (address && !isEcho) act(address, control);
});

game.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement) || event.target.method === "post") return;
  event.preventDefault();
  act(addressOf(event.target, event.submitter), event.submitter);
});

// An arrow key changes a closed list at once, so the keyboard confirms with the button.
game.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && !usedKeyboard) target.form?.requestSubmit(target.form.querySelector("button"));
});

game.addEventListener("pointerdown", () => (usedKeyboard = false));

game.addEventListener("keydown", (event) => {
  usedKeyboard = true;
  if (!(event.target instanceof Element) || !event.target.matches(PLAYABLE)) return;
  const direction = DIRECTIONS[event.key];
  const selected = game.querySelector("button.selected");
  if (direction) focus(nearest(game.querySelectorAll(PLAYABLE), centre(event.target), direction));
  else if (event.key === "Escape" && selected instanceof HTMLElement) selected.click();
  else return;
  event.preventDefault();
});

addEventListener("popstate", () => {
  if (location.search !== shownQuery) show(location.href, { remember: false });
});

game.classList.add("scripted");
rememberGame(game);
letComputerPlay(pending.signal);
