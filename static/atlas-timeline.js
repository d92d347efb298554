// Dragging across the timeline's columns keeps their years. Not a module, so that it also runs from disk.
"use strict";

const columns = [...document.querySelectorAll(".atlas .columns a")];
/** @type {number | undefined} */
let pressed;

/** The position of the column nearest to a pointer. @param {PointerEvent} event */
function columnUnder(event) {
  const distances = columns.map((column) => {
    const { left, right } = column.getBoundingClientRect();
    return Math.max(left - event.clientX, event.clientX - right);
  });
  return distances.indexOf(Math.min(...distances));
}

/** @param {PointerEvent} event */
function dragged(event) {
  if (pressed === undefined) return [];
  const reached = columnUnder(event);
  return columns.slice(Math.min(pressed, reached), Math.max(pressed, reached) + 1);
}

/** @param {Element[]} chosen */
function highlight(chosen) {
  for (const column of columns) column.classList.toggle("chosen", chosen.includes(column));
}

function release() {
  pressed = undefined;
  highlight([]);
}

/** @param {Element} column */
const addressOf = (column) => new URL(column.getAttribute("href") ?? "", location.href);

columns.forEach((column, position) => {
  column.addEventListener("pointerdown", (event) => {
    if (event instanceof PointerEvent && event.button === 0) pressed = position;
  });
  column.addEventListener("dragstart", (event) => event.preventDefault());
});
document.addEventListener("pointermove", (event) => pressed !== undefined && highlight(dragged(event)));
document.addEventListener("pointercancel", release);
document.addEventListener("pointerup", (event) => {
  const chosen = dragged(event);
  release();
  // One column is an ordinary link.
  if (chosen.length < 2) return;
  const address = addressOf(chosen[0]);
  address.searchParams.set("to", addressOf(chosen[chosen.length - 1]).searchParams.get("to") ?? "");
  location.assign(address);
});
document.getElementById("drag-hint")?.removeAttribute("hidden");
