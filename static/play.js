// Makes play smoother. The server decides everything, and each control is a plain link or form:
// this only fetches the next page in place, keeps the focus, and shows the computer's moves one by one.

const PAUSE_MS = 650;
const BUSY_PAUSE_MS = 3000;
const PLAYABLE = ".controls a:not(.refused), a.tray:not(.refused)";
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const game = /** @type {HTMLElement} */ (document.getElementById("game"));
const announcer = /** @type {HTMLElement} */ (document.getElementById("announcer"));
let pending = new AbortController();
let shownQuery = location.search;
let timer = 0;
let formsUnderWay = 0;

/**
 * @param {string} address
 * @param {{ remember?: boolean }} [options] whether the Back button should return to the present position
 */
async function show(address, { remember = true } = {}) {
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
      timer = setTimeout(() => show(address, { remember }), BUSY_PAUSE_MS);
      return;
    }
    const next = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("game");
    if (!next) return location.assign(address);
    if (response.ok) history[remember ? "pushState" : "replaceState"](null, "", response.url);
    shownQuery = location.search;
    replaceGame(next);
    if (url.hash) document.getElementById(url.hash.slice(1))?.setAttribute("open", "");
    if (plays && response.ok) letComputerPlay();
  } catch {
    // The browser's own page says best that the server cannot be reached.
    if (!signal.aborted) location.assign(address);
  } finally {
    if (!signal.aborted) game.removeAttribute("aria-busy");
  }
}

function letComputerPlay() {
  const address = document.getElementById("computer")?.getAttribute("href");
  if (!address) return;
  game.classList.add("thinking");
  const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : PAUSE_MS;
  timer = setTimeout(() => show(address, { remember: false }), pause);
}

/** @param {HTMLElement} next */
function replaceGame(next) {
  const focused = game.contains(document.activeElement) ? document.activeElement : null;
  const place = focused && centre(focused);
  for (const details of game.querySelectorAll("details:not([data-few])")) {
    next.querySelector(`#${details.id}:not([data-few])`)?.toggleAttribute("open", details.hasAttribute("open"));
  }
  game.classList.remove("thinking");
  const left = document.getElementById("long-board")?.scrollLeft;
  game.replaceChildren(...next.childNodes);
  document.getElementById("long-board")?.scrollTo({ left });
  announcer.textContent = [...game.querySelectorAll(".told, #status")].map((part) => part.textContent).reverse().join(" ");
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
    nearest(".controls .target, a.tray.target", place) ??
    nearest(PLAYABLE, place) ??
    game.querySelector(".doing .primary:not(#computer)") ??
    document.getElementById("status")
  );
}

/** @param {Element | null | undefined} element */
function focus(element) {
  if (element instanceof HTMLElement || element instanceof SVGElement) element.focus({ preventScroll: true });
}

/**
 * @param {Element} element
 * @returns {[number, number]}
 */
function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/**
 * @param {string} selector
 * @param {[number, number]} from
 * @param {[number, number]} [direction] looks only this way, and prefers what lies straight ahead
 */
function nearest(selector, [x, y], direction) {
  const costs = [...game.querySelectorAll(selector)].map((element) => {
    const [across, down] = [centre(element)[0] - x, centre(element)[1] - y];
    if (!direction) return { element, cost: Math.hypot(across, down) };
    const ahead = across * direction[0] + down * direction[1];
    const aside = Math.abs(across * direction[1] + down * direction[0]);
    return { element, cost: ahead > 1 ? ahead + 2 * aside : Infinity };
  });
  return costs.filter(({ cost }) => cost < Infinity).sort((one, other) => one.cost - other.cost)[0]?.element;
}

game.addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
  if (!address || event.ctrlKey || event.metaKey || event.shiftKey || !address.startsWith(`${location.pathname}?`)) return;
  event.preventDefault();
  // The links still have the old settings, and following one would undo the change.
  if (formsUnderWay > 0) return;
  show(address, { remember: !new URLSearchParams(location.search).has("from") });
});

game.addEventListener("submit", (event) => {
  if (!(event.target instanceof HTMLFormElement)) return;
  event.preventDefault();
  const fields = [...new FormData(event.target, event.submitter)].map(([name, value]) => [name, String(value)]);
  formsUnderWay += 1;
  show(`${location.pathname}?${new URLSearchParams(fields)}`).finally(() => (formsUnderWay -= 1));
});

game.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) target.form?.requestSubmit(target.form.querySelector("button"));
});

game.addEventListener("keydown", (event) => {
  if (!(event.target instanceof Element) || !event.target.matches(PLAYABLE)) return;
  const direction = DIRECTIONS[event.key];
  const pressed = { " ": event.target, Escape: game.querySelector("a.selected") }[event.key];
  if (direction) focus(nearest(PLAYABLE, centre(event.target), direction));
  else if (pressed) pressed.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  else return;
  event.preventDefault();
});

addEventListener("popstate", () => {
  if (location.search !== shownQuery) show(location.href, { remember: false });
});

game.classList.add("scripted");
