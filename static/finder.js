// Keeps what is typed in the search form in step with the links around it, and with the page that is shown.
const form = /** @type {HTMLFormElement} */ (document.querySelector("form.search"));
const sent = new FormData(form);

// On a phone, open options would push the results off the screen.
if (matchMedia("(max-width: 34rem)").matches) form.querySelector("details")?.removeAttribute("open");

// Going back, a browser would leave the later search in the boxes.
addEventListener("pageshow", (event) => event.persisted && form.reset());

// Words and years that were typed but not sent go along with a choice of facet or of view.
document.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest(".facets a, .conditions a, .results .tabs a");
  if (!(link instanceof HTMLAnchorElement)) return;
  const address = new URL(link.href);
  for (const [name, value] of new FormData(form)) {
    if (!sent.getAll(name).includes(value)) address.searchParams.set(name, String(value));
  }
  link.href = address.href;
});
