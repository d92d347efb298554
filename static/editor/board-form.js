// Chooses a board from pictures, sets its size, or hands it over to be drawn on.
import { list } from "./data.js";
import { button, h } from "./dom.js";
import { form } from "./form.js";
import { drawingForm } from "./sheet.js";
import { planOf } from "./drawing.js";
import { fits, shownBoard } from "./shapes.js";
import { remember, ui, work } from "./work.js";

/** @param {Data} shape @param {Field} field @returns {Child} */
export function boardForm(shape, field) {
  const { "extra-lines": extra, ...plain } = field.value;
  const sized = list(shape.of).find((own) => fits(own, plain));
  const isDrawn = plain.shape === "drawn" || plain.shape === "plan";
  const set = (/** @type {Data} */ value) => {
    delete ui.memory.sheet;
    field.set(structuredClone(value));
  };
  const picture = (/** @type {Data} */ { says, value }) =>
    button([h("img", { loading: "lazy", src: `/edit/editor/board.svg?${new URLSearchParams({ value: JSON.stringify(value) })}`, alt: "" }), says], () => set(value));
  const isOwn = (/** @type {Data} */ board) => board.for.includes(work.file.family);
  const offered = list(work.forms.boards).filter((board) => ui.memory.allBoards || isOwn(board));
  const board = shownBoard();
  const canDrawOn = board && !isDrawn && board.style !== "tables" && plain.shape !== "rings";
  return [
    isDrawn && drawingForm(field),
    sized && form(sized, { ...field, key: `${field.key}~${plain.shape}`, value: plain, set: (value) => field.set({ ...value, ...(extra && { "extra-lines": extra }) }) }),
    canDrawOn && button("Draw on this board", () => set(drawable(board)), ".small"),
    h("h3", {}, "Or another board"),
    h("div.actions", {},
      button("Draw points and lines", () => set({ shape: "drawn", points: {}, lines: [], ...(work.file.family === "sowing" && { style: "holes" }) }), ".small"),
      button("Draw squares", () => set({ shape: "plan", rows: [] }), ".small")),
    h("div.gallery", { role: "group", "aria-label": "Common boards" }, offered.map(picture)),
    !ui.memory.allBoards && button("Show all the shapes", () => remember("allBoards", true), ".small"),
  ];
}

/** The same board, point by point. Its points keep their names. @param {Board} board */
function drawable({ places, lines, style }) {
  const isLattice = places.every(({ name, x, y }) => name === `${String.fromCharCode(97 + x)}${y + 1}`);
  const isPlain = lines.every((line) => new Set(line.map((name) => name[0])).size === 1 || new Set(line.map((name) => name.slice(1))).size === 1);
  if (style === "cells" && isLattice && isPlain) return planOf(places.map(({ x, y }) => [x, y]));
  const points = Object.fromEntries(places.map(({ name, x, y }) => [name, [x, y].map((own) => Number(own.toFixed(3)))]));
  return { shape: "drawn", points, lines, ...(style !== "points" && { style }) };
}
