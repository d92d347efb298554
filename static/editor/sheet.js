// The sheet on which a board is drawn: points and lines, or squares.
import { entries, list, replaced } from "./data.js";
import { button, h, labelled, select, tick } from "./dom.js";
import { addLine, addPoint, crossings, cutLine, distance, gridName, planOf, removePoint, squaresOf } from "./drawing.js";
import { targets } from "./targets.js";
import { redraw, remember, ui } from "./work.js";

const UNIT = 60;
const INK = "#5a4a30";
/** Each tool's name and what to do with it. @type {Record<string, string[]>} */
const TOOLS = {
  line: ["Line", "Click where the line starts, and then where it ends."],
  bent: ["Bent line", "Click each point of the line in order, and the last one twice. Pieces can hop along all of it."],
  point: ["Point", "Click where a piece can stand."],
  erase: ["Rubber", "Click a point, or the middle of a stretch of line, to rub it out."],
};

/** The fields beside the sheet. The sheet itself takes the board's place. @param {Field} field */
export function drawingForm(field) {
  const isPlan = field.value.shape === "plan";
  const drawn = isPlan ? squaresOf(list(field.value.rows)) : entries(field.value.points).map(([, at]) => at);
  // The sheet keeps its size while one draws, so that nothing moves under the pointer.
  const edge = (/** @type {number} */ axis) => (drawn.length ? [Math.floor(Math.min(...drawn.map((at) => at[axis]))) - 2, Math.ceil(Math.max(...drawn.map((at) => at[axis]))) + 2] : [0, isPlan ? 11 : 8]);
  const sheet = (ui.memory.sheet ??= { across: edge(0), up: edge(1), tool: "line", marksCrossings: true, isFine: false, begun: [] });
  const set = (/** @type {Data} */ changes) => remember("sheet", { ...sheet, begun: [], ...changes });
  const wider = (/** @type {number[]} */ [low, high]) => [low - (low < 0 ? 1 : 0), high + 2];
  const larger = button("A larger sheet", () => set({ across: wider(sheet.across), up: wider(sheet.up) }), ".small");
  if (isPlan) {
    ui.sheet = [h("div.toolbar", {}, h("h2", {}, "Draw the squares"), larger), h("p.prompt", {}, "Click to add or take away a square. Shift-click fills all from your last click."), squares(field, sheet)];
    return null;
  }
  const tool = (/** @type {[string, string[]]} */ [name, [words]]) => button(words, () => set({ tool: name }), ".chip", { "aria-pressed": String(name === sheet.tool) });
  ui.sheet = [h("div.toolbar", {}, h("div.chips", { role: "group", "aria-label": "Tools" }, Object.entries(TOOLS).map(tool))), h("p.prompt", {}, TOOLS[sheet.tool][1]), lines(field, sheet)];
  const styles = [["points", "Points"], ["cells", "Squares"], ["holes", "Holes"]];
  return [
    tick("Put a point wherever a new line crosses another", sheet.marksCrossings, (marksCrossings) => set({ marksCrossings })),
    tick("A finer grid to draw on", sheet.isFine, (isFine) => set({ isFine })),
    larger,
    labelled("The places are shown as", select(styles, field.value.style ?? "points", (style) => field.set(replaced(field.value, "style", style)))),
  ];
}

/** @param {number[]} at */
const inPicture = ([x, y]) => [x * UNIT, -y * UNIT];

/** @param {Data} sheet @param {number} step */
function grid({ across, up }, step) {
  const run = (/** @type {number[]} */ [low, high]) => Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  return run(up).flatMap((y) => run(across).map((x) => [x, y]));
}

/** @param {string} name @param {number[]} place @param {number} size @returns {Target} */
function target(name, place, size) {
  const [x, y] = inPicture(place);
  return { name, at: [x, y], area: [x - size / 2, y - size / 2, size, size] };
}

/** @param {number[]} at */
const spoken = (at) => gridName(at) ?? `${Number((at[0] + 1).toFixed(2))} across, ${Number((at[1] + 1).toFixed(2))} up`;

/** @param {Data} sheet @param {Child[]} children */
function paper({ across, up }, ...children) {
  const [x, y, width, height] = [across[0] - 0.7, -up[1] - 0.7, across[1] - across[0] + 1.4, up[1] - up[0] + 1.4].map((own) => own * UNIT);
  return h("div.picture", {}, h("svg", { viewBox: `${x} ${y} ${width} ${height}`, role: "group", "aria-label": "The sheet", "stroke-linecap": "round" }, h("rect", { x, y, width, height, rx: 10, fill: "#efe2c2" }), children));
}

/** @param {Field} field @param {Data} sheet */
function squares(field, sheet) {
  const [all, filled] = [grid(sheet, 1), squaresOf(list(field.value.rows))];
  const outline = (/** @type {number[][]} */ own) => own.map((at) => `M${inPicture(at)}m-30 -30h60v60h-60z`).join("");
  const pick = (/** @type {string[]} */ names) => {
    const kept = filled.filter((at) => !names.includes(spoken(at)));
    const next = filled.length - kept.length === names.length ? kept : [...kept, ...all.filter((at) => names.includes(spoken(at)))];
    // A square beyond the left or the lower edge moves the plan, and the sheet goes with it.
    const [left, bottom] = [0, 1].map((axis) => Math.min(0, ...next.map((at) => at[axis])));
    const last = all.find((at) => spoken(at) === names.at(-1)) ?? [0, 0];
    ui.memory.clicked = ui.memory.focused = spoken([last[0] - left, last[1] - bottom]);
    Object.assign(sheet, { across: list(sheet.across).map((own) => own - left), up: list(sheet.up).map((own) => own - bottom) });
    field.set({ ...field.value, ...planOf(next) });
  };
  return paper(sheet,
    h("path", { d: outline(all), fill: "none", stroke: "#cdbb91" }),
    h("path", { d: outline(filled), fill: "#fbf4e0", stroke: INK, "stroke-width": 2 }),
    targets(all.map((at) => target(spoken(at), at, UNIT)), filled.map(spoken), pick));
}

/** @param {Field} field @param {Data} sheet */
function lines(field, sheet) {
  const { "extra-lines": extra, ...value } = structuredClone(field.value);
  const points = value.points ?? {};
  /** @type {import("./drawing.js").Drawing} */
  const drawing = { points, lines: [...list(value.lines), ...list(extra)].map((line) => list(line).filter((name) => name in points)) };
  const step = sheet.isFine ? 0.5 : 1;
  /** @type {Map<string, {at: number[], size: number, erase?: () => void}>} */
  const spots = new Map();
  const offer = (/** @type {string} */ name, /** @type {number[]} */ at, /** @type {number} */ size) => [...spots.values()].some((own) => distance(own.at, at) < 0.12) || spots.set(name, { at, size });
  for (const [name, at] of Object.entries(drawing.points)) spots.set(`Point ${name}`, { at, size: 30, erase: () => removePoint(drawing, name) });
  if (sheet.tool === "erase") {
    drawing.lines.forEach((line, index) => line.slice(1).forEach((to, after) => {
      const at = [0, 1].map((axis) => 0.45 * points[line[after]][axis] + 0.55 * points[to][axis]);
      spots.set(`Line from ${line[after]} to ${to}`, { at, size: 26, erase: () => cutLine(drawing, index, after) });
    }));
  } else {
    for (const at of crossings(drawing)) offer(spoken(at), at, 24);
    for (const at of grid(sheet, step)) offer(spoken(at), at, UNIT * step * 0.9);
  }
  const pick = (/** @type {string[]} */ names) => {
    const { at, erase } = /** @type {Data} */ (spots.get(/** @type {string} */ (names.at(-1))));
    if (sheet.tool === "erase") erase();
    else if (sheet.tool === "point") addPoint(drawing, at);
    else if (!extend(drawing, sheet, at)) return redraw();
    field.set({ ...value, ...drawing });
  };
  const dots = (/** @type {number[][]} */ all, /** @type {string} */ stroke, /** @type {number} */ width) => h("path", { d: all.map((at) => `M${inPicture(at)}h0`).join(""), stroke, "stroke-width": width });
  const route = (/** @type {number[][]} */ all) => (all.length ? `M${all.map(inPicture).join("L")}` : "");
  // A place keeps its key when it becomes a point, so that the keyboard's focus stays. The small ones lie on top.
  const keyed = [...spots].sort(([, one], [, other]) => other.size - one.size);
  const nameOf = new Map(keyed.map(([name, { at }]) => [spoken(at), name]));
  const shown = [...nameOf].map(([key, name]) => target(key, /** @type {Data} */ (spots.get(name)).at, /** @type {Data} */ (spots.get(name)).size));
  return paper(sheet,
    dots(grid(sheet, step), "#b9a678", 4),
    h("path", { d: drawing.lines.map((line) => route(line.map((name) => points[name]))).join(""), fill: "none", stroke: INK, "stroke-width": 2.2 }),
    dots(Object.values(drawing.points), INK, 14),
    h("path", { d: route(sheet.begun), fill: "none", stroke: "#1d4f7c", "stroke-width": 3 }),
    dots(sheet.begun, "#1d4f7c", 20),
    targets(shown, list(sheet.begun).map(spoken), (keys) => pick(keys.map((key) => nameOf.get(key) ?? "")), (key) => nameOf.get(key) ?? key));
}

/** Takes the next click of a line. Gives whether that finished one. @param {import("./drawing.js").Drawing} drawing @param {Data} sheet @param {number[]} at */
function extend(drawing, sheet, at) {
  const begun = list(sheet.begun);
  const again = begun.findIndex((own) => distance(own, at) < 0.01);
  const closes = again === 0 && begun.length > 2;
  if (again < 0 && (sheet.tool === "bent" || !begun.length)) {
    sheet.begun = [...begun, at];
    return false;
  }
  sheet.begun = [];
  if (again < 0) addLine(drawing, begun[0], at, sheet.marksCrossings);
  else if (begun.length > 1) drawing.lines.push([...begun, ...(closes ? [at] : [])].map((own) => addPoint(drawing, own)));
  return true;
}
