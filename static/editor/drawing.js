// The geometry of a board that is being drawn. A line lists every point on it, since pieces hop and line up along lines.

/** @typedef {{points: Record<string, number[]>, lines: string[][]}} Drawing */

const NEAR = 0.02;

/** @param {number[]} one @param {number[]} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** How far to the left of the line from one end to the other. @param {number[]} at @param {number[]} from @param {number[]} to */
const offset = (at, from, to) => ((to[0] - from[0]) * (at[1] - from[1]) - (to[1] - from[1]) * (at[0] - from[0])) / distance(from, to);

/** @param {number[]} at @param {number[]} from @param {number[]} to */
const liesOn = (at, from, to) => Math.abs(offset(at, from, to)) < NEAR && Math.max(distance(from, at), distance(at, to)) < distance(from, to) + NEAR;

/** @param {Drawing} drawing */
const segments = ({ points, lines }) => lines.flatMap((line) => line.slice(1).map((name, index) => [points[line[index]], points[name]]));

/** @param {number[][]} one @param {number[][]} other */
function crossing([from, to], other) {
  const [near, far] = [from, to].map((end) => offset(end, other[0], other[1]));
  const at = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * near) / (near - far));
  return Math.abs(near - far) > NEAR && liesOn(at, from, to) && liesOn(at, other[0], other[1]) ? [at] : [];
}

/** Where lines cross, whether or not there is a point. @param {Drawing} drawing */
export const crossings = (drawing) => segments(drawing).flatMap((one, index, all) => all.slice(0, index).flatMap((other) => crossing(one, other)));

/** As in chess, where the point lies on the grid. @param {number[]} at */
export const gridName = ([x, y]) => (Number.isInteger(x) && Number.isInteger(y) && x >= 0 && x < 26 && y >= 0 ? `${String.fromCharCode(97 + x)}${y + 1}` : undefined);

/** Gives the name of the point there, which joins any line that runs through it. @param {Drawing} drawing @param {number[]} exact */
export function addPoint({ points, lines }, exact) {
  const at = exact.map((own) => Number(own.toFixed(3)));
  const known = Object.keys(points).find((name) => distance(points[name], at) < 3 * NEAR);
  if (known) return known;
  let name = gridName(at) ?? "x1";
  for (let number = 1; name in points; number++) name = `x${number}`;
  points[name] = at;
  for (const line of lines) {
    const before = line.findIndex((own, index) => index > 0 && liesOn(at, points[line[index - 1]], points[own]));
    if (before > 0) line.splice(before, 0, name);
  }
  return name;
}

/** A straight line, which becomes one with any that it runs on from. @param {Drawing} drawing @param {number[]} from @param {number[]} to @param {boolean} marksCrossings */
export function addLine(drawing, from, to, marksCrossings) {
  const { points } = drawing;
  const found = marksCrossings ? segments(drawing).flatMap((other) => crossing([from, to], other)) : [];
  for (const at of [from, to, ...found]) addPoint(drawing, at);
  const own = Object.keys(points).filter((name) => liesOn(points[name], from, to));
  const joins = (/** @type {string[]} */ line) => line.some((name) => own.includes(name)) && line.every((name) => Math.abs(offset(points[name], from, to)) < NEAR);
  const along = (/** @type {string} */ name) => (points[name][0] - from[0]) * (to[0] - from[0]) + (points[name][1] - from[1]) * (to[1] - from[1]);
  const whole = [...new Set([...own, ...drawing.lines.filter(joins).flat()])].sort((one, other) => along(one) - along(other));
  drawing.lines = [...drawing.lines.filter((line) => !joins(line)), whole];
}

/** @param {Drawing} drawing @param {string} name */
export function removePoint(drawing, name) {
  delete drawing.points[name];
  const without = (/** @type {string[]} */ line) => {
    const rest = [...new Set(line)].filter((own) => own !== name);
    return line[0] === line.at(-1) && rest.length > 2 ? [...rest, rest[0]] : rest;
  };
  drawing.lines = drawing.lines.map(without).filter((line) => line.length > 1);
}

/** Takes out the stretch between two neighbours on a line. @param {Drawing} drawing @param {number} line @param {number} after the index of the first */
export function cutLine(drawing, line, after) {
  const own = drawing.lines[line];
  const [head, tail] = [own.slice(0, after + 1), own.slice(after + 1)];
  const parts = own[0] === own.at(-1) ? [[...tail, ...head.slice(1)]] : [head, tail];
  drawing.lines.splice(line, 1, ...parts.filter((part) => part.length > 1));
}

/** The squares of a plan, from 0 at the bottom left. @param {string[]} rows */
export const squaresOf = (rows) => rows.flatMap((row, index) => [...row].flatMap((sign, x) => (sign === "#" ? [[x, rows.length - 1 - index]] : [])));

/** Squares keep their places, and so their names, unless one lies to the left of or below the first. @param {number[][]} squares */
export function planOf(squares) {
  const [left, bottom] = [0, 1].map((axis) => Math.min(0, ...squares.map((at) => at[axis])));
  const [right, top] = [0, 1].map((axis) => Math.max(-1, ...squares.map((at) => at[axis])));
  const sign = (/** @type {number} */ x, /** @type {number} */ y) => (squares.some((at) => at[0] === x && at[1] === y) ? "#" : ".");
  return { shape: "plan", rows: Array.from({ length: top - bottom + 1 }, (_, row) => Array.from({ length: right - left + 1 }, (_, x) => sign(left + x, top - row)).join("")) };
}
