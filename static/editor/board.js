// The live board, with what is being chosen drawn over it.
import { put } from "./data.js";
import { button, h } from "./dom.js";
import { faultList } from "./faults.js";
import { pointsShown } from "./points.js";
import { shownBoard } from "./shapes.js";
import { targets } from "./targets.js";
import { change, ui, work } from "./work.js";

const PLAIN = { fill: "#1d4f7c", ink: "#fff", line: "#1d4f7c" };

export function boardPane() {
  if (ui.sheet) return ui.sheet;
  const board = shownBoard();
  if (!board) return [h("p.hint", {}, "The board will show here once it is chosen."), faultList()];
  const picker = ui.pickers.find((own) => own.key === ui.memory.picker) ?? ui.pickers[0];
  const svg = /** @type {Element} */ (new DOMParser().parseFromString(board.svg, "image/svg+xml").firstElementChild);
  // Until the rules make a game, the server draws no pieces.
  const others = board.isStart ? [] : pointsShown().filter((own) => !picker || own.rule !== ui.panel.path?.[1]);
  const waiting = ui.pickers.flatMap((own) => (own === picker ? [] : own.overlays.filter((overlay) => !overlay.path)));
  const overlays = [...others, ...waiting, ...(picker?.overlays ?? [])];
  svg.append(h("g.overlay", {}, overlays.map((own) => overlay(own, board))));
  if (picker) {
    const chosen = picker.overlays.flatMap((own) => own.points);
    svg.setAttribute("role", "group");
    svg.append(targets(board.places, chosen, picker.pick));
  }
  const turn = () => change((file) => put(file, ["turned"], ((file.turned ?? 0) + 90) % 360 || undefined));
  return [
    h("div.toolbar", {},
      h("h2", {}, board.isStart ? "The start of the game" : "The board"),
      board.style !== "tables" && button("Turn the board ↻", turn, ".small", { title: "To lie as the source draws it" })),
    picker && h("p.prompt", {}, picker.prompt),
    h("div.picture", {}, svg),
    board.trays.length > 0 && h("p.hint", {}, board.trays.join(" · ")),
    faultList(),
  ];
}

/** @param {Overlay} own @param {Board} board */
function overlay({ points, side, cross, path, label }, board) {
  const look = work.view.sides[side ?? -1] ?? PLAIN;
  const spots = points.flatMap((name) => board.places.filter((place) => place.name === name)).map((place) => place.at);
  const disc = (/** @type {number[]} */ [x, y], /** @type {number} */ r, /** @type {string | number | undefined} */ words) => [
    h("circle", { cx: x, cy: y, r, fill: look.fill, stroke: "#2b2419", "stroke-width": 1.4 }),
    words !== undefined && h("text", { x, y, dy: "0.35em", fill: look.ink, "font-size": r, "font-weight": 600 }, words),
  ];
  if (path) return [spots.length > 0 && h("path", { d: `M${spots.join("L")}`, fill: "none", stroke: look.line, "stroke-width": 6, opacity: 0.7 }), spots.map((at, index) => disc(at, 17, index + 1))];
  if (cross) return spots.map((at) => h("path", { d: `M${at}m-22 -22l44 44m0 -44l-44 44`, stroke: PLAIN.line, "stroke-width": 4 }));
  if (side === undefined) return spots.map(([x, y]) => h("circle", { cx: x, cy: y, r: 25, fill: PLAIN.fill, "fill-opacity": 0.2, stroke: PLAIN.line, "stroke-width": 4 }));
  const height = (/** @type {number[]} */ at) => spots.filter((other) => other === at).length;
  return spots.map((at) => disc(at, 20, label ?? (height(at) > 1 ? height(at) : undefined)));
}
