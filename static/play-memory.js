// Keeps the addresses of unfinished games in this browser, and offers them when the same ruleset is begun anew.

const MOST_GAMES = 3;

/** @typedef {{ seed: string, query: string, words: string }} Game */

/** @param {HTMLElement} page */
export function rememberGame(page) {
  const form = /** @type {HTMLFormElement} */ (page.querySelector("#position"));
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const [seed, words] = [fields.get("seed") ?? "", form.dataset.underWay];
  /** @type {Game[]} */
  let others;
  try {
    const kept = /** @type {Game[]} */ (JSON.parse(localStorage.getItem(location.pathname) ?? "[]"));
    // A position that the program found is nobody's game.
    const isFound = page.querySelector(".parting");
    others = kept.filter((game) => isFound || game.seed !== seed);
    const own = words && !isFound ? [{ seed, query: String(fields), words }] : [];
    localStorage.setItem(location.pathname, JSON.stringify([...own, ...others].slice(0, MOST_GAMES)));
  } catch {
    // Where storage is refused, links away from a game go on opening beside it.
    return;
  }
  for (const link of page.querySelectorAll("a[target]")) link.removeAttribute("target");
  if (others.length > 0 && !page.querySelector("#undo, #play-on")) form.before(offer(others));
}

/** @param {Game[]} games */
function offer(games) {
  const notice = Object.assign(document.createElement("div"), { className: "notice unfinished" });
  for (const { query, words } of games) {
    const link = Object.assign(document.createElement("a"), { href: `${location.pathname}?${query}`, textContent: "Return to your unfinished game" });
    notice.appendChild(document.createElement("p")).append(link, `: ${words}.`);
  }
  return notice;
}
