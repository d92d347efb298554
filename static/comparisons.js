// Lights up a rule's or clause's words in both texts, when they or its row are under the pointer or the focus.

/** @param {Event} event */
function light(event) {
  const row = event.target instanceof Element ? event.target.closest("[data-row]")?.getAttribute("data-row") : null;
  for (const element of document.querySelectorAll(".lit")) element.classList.remove("lit");
  if (!row) return;
  for (const element of document.querySelectorAll(`mark[data-row="${CSS.escape(row)}"]`)) element.classList.add("lit");
}

document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);

/** Not every browser opens a fold when a link leads into it. */
function unfold() {
  const target = document.getElementById(location.hash.slice(1));
  const fold = target?.closest("details:not([open])");
  if (!fold) return;
  fold.toggleAttribute("open");
  target?.scrollIntoView();
}

window.addEventListener("hashchange", unfold);
unfold();
