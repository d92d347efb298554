// Shows an experiment's progress and result in place. Without this script, its link leads to a page that reloads itself.

const PAUSE_MS = 2000;

/** @param {HTMLElement} section */
async function follow(section) {
  // The experiment's own page may ask for one stage.
  const address = location.pathname.startsWith("/experiments/") ? location.href : (section.dataset.address ?? "");
  const response = await fetch(address).catch(() => undefined);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const next = page.querySelector(".experiment");
  if (!(next instanceof HTMLElement)) {
    // The experiment's own page says what went wrong.
    location.assign(address);
    return;
  }
  const progress = next.querySelector(".progress");
  const shown = section.querySelector(".progress");
  if (progress && shown && next.dataset.stage === section.dataset.stage) {
    // The figures are the same, so what the reader has opened stays open.
    shown.replaceWith(progress);
    setTimeout(follow, PAUSE_MS, section);
    return;
  }
  for (const { id } of section.querySelectorAll("details[open]")) next.querySelector(`#${id}`)?.setAttribute("open", "");
  section.replaceWith(next);
  if (progress) setTimeout(follow, PAUSE_MS, next);
}

for (const section of document.querySelectorAll(".experiment")) {
  if (!(section instanceof HTMLElement)) continue;
  if (section.querySelector(".progress")) void follow(section);
  section.querySelector("[data-start]")?.addEventListener("click", (event) => {
    event.preventDefault();
    void follow(section);
  });
}
