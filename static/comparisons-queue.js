// Works the audit by single keys. Each only presses a link or a button that is on the page.

const rows = [...document.querySelectorAll(".findings .finding")].filter((row) => row instanceof HTMLElement);

/** What each key presses in the row that has the focus. @type {Record<string, string>} */
const CONTROLS = { o: ".whose a", c: "button[value=confirmed]", d: "button[value=dismissed]", r: "a.reasoned" };

/** @param {Element | null | undefined} control */
function press(control) {
  if (control instanceof HTMLElement) control.click();
}

/** @param {number} from -1 if no row has the focus. @param {number} step */
function move(from, step) {
  const inView = rows.find((row) => row.getBoundingClientRect().top >= 0) ?? rows.at(-1);
  const row = from < 0 ? inView : rows[from + step];
  if (row) {
    row.focus({ preventScroll: true });
    row.scrollIntoView({ block: "nearest" });
    return;
  }
  const page = document.querySelector(`.pager a[rel=${step > 0 ? "next" : "prev"}]`);
  if (page instanceof HTMLAnchorElement) location.assign(`${page.href}#${step > 0 ? "first" : "last"}`);
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, at] = [event.key.toLowerCase(), rows.findIndex((row) => row.contains(document.activeElement))];
  if (key === "j" || key === "k") move(at, key === "j" ? 1 : -1);
  // A key that is held down must not rule on findings that nobody has read.
  else if (event.repeat) return;
  else if (key === "u") press(rows[at]?.querySelector("button[name=review]") ?? document.querySelector(".stored button"));
  else if (CONTROLS[key]) press(rows[at]?.querySelector(CONTROLS[key]));
});

if (location.hash === "#first") rows[0]?.focus();
if (location.hash === "#last") rows.at(-1)?.focus();
for (const help of document.querySelectorAll("[data-keys]")) help.toggleAttribute("hidden");
