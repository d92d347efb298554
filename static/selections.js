// Carries ticks from page to page and from search to search, until they are added to a selection.
const TICKS = "ludarium-ticks";
const LAST_NAME = "ludarium-selection";

const added = document.querySelector("[data-added]");
if (added instanceof HTMLElement) {
  if (sessionStorage.getItem(`${TICKS}-sent`)) sessionStorage.removeItem(TICKS);
  sessionStorage.removeItem(`${TICKS}-sent`);
  sessionStorage.setItem(LAST_NAME, added.dataset.added ?? "");
}

/** @returns {Set<string>} */
const ticks = () => new Set(JSON.parse(sessionStorage.getItem(TICKS) ?? "[]"));

/** @param {HTMLFormElement} picker */
function carryTicks(picker) {
  const [add, untick] = [picker.querySelector("[value=ticked]"), picker.querySelector(".untick")];
  if (!(add instanceof HTMLButtonElement && untick instanceof HTMLElement)) return;
  const boxes = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[form=picker]")]);

  const show = () => {
    const all = ticks();
    for (const box of boxes) box.checked = all.has(box.value);
    const elsewhere = [...all].filter((id) => !boxes.some((box) => box.value === id));
    for (const old of picker.querySelectorAll("[name=id]")) old.remove();
    for (const value of elsewhere) picker.append(Object.assign(document.createElement("input"), { type: "hidden", name: "id", value }));
    add.textContent = `Add the ${all.size || ""} ticked${elsewhere.length ? ` (${elsewhere.length} on other pages)` : ""}`;
    add.disabled = untick.hidden = all.size === 0;
  };
  /** @param {Iterable<string>} ids */
  const keep = (ids) => {
    sessionStorage.setItem(TICKS, JSON.stringify([...ids]));
    show();
  };

  for (const box of boxes) {
    box.addEventListener("change", () => keep(box.checked ? ticks().add(box.value) : [...ticks()].filter((id) => id !== box.value)));
  }
  untick.addEventListener("click", () => keep([]));
  // They are forgotten only once the selection's page says that they have arrived.
  picker.addEventListener("submit", ({ submitter }) => sessionStorage.setItem(`${TICKS}-sent`, submitter === add ? "yes" : ""));
  addEventListener("pageshow", show);
  show();
}

// A link would drop notes that are not saved yet.
const members = document.querySelector(".members");
const warn = (/** @type {Event} */ event) => event.preventDefault();
members?.addEventListener("input", () => addEventListener("beforeunload", warn));
members?.closest("form")?.addEventListener("submit", () => removeEventListener("beforeunload", warn));

const picker = document.querySelector("form.picker");
if (picker instanceof HTMLFormElement) {
  const name = /** @type {HTMLInputElement} */ (picker.elements.namedItem("selection"));
  const last = sessionStorage.getItem(LAST_NAME);
  if (!name.value && last && [...(name.list?.options ?? [])].some(({ value }) => value === last)) name.value = last;
  carryTicks(picker);
}
