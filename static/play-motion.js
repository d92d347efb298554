// Plays the latest moves on the old picture, which lies over the new one meanwhile and lets every touch through.

import { nearest } from "./play-geometry.js";

const MOVE_MS = 380;
const DROP_MS = 170;
/** A long relay is sown faster. */
const LONGEST_SOWING_MS = 3500;
const MOST_SEEDS = 19;
const GOLDEN_ANGLE = 2.4;

/**
 * @typedef {[number, number]} At
 * @typedef {{ step: number, fill: string, from: At | null, by: At[], to: At | null, leaves: boolean, taken: At[] }} Move
 *   `from` or `to` is null off the board, `by` has the corners of a curved way, and `leaves` says that no piece of this colour stays behind
 * @typedef {{ step: number, counts: [number, number, number][] }} Sowing each hole that changes, with its new count
 */

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {Element | null} old
 * @param {Element | null} board
 * @param {number} seen how many steps the old picture shows
 */
export async function animate(old, board, seen) {
  if (prefersStillness() || !old || !(board instanceof SVGSVGElement)) return;
  const all = /** @type {(Move | Sowing)[]} */ (JSON.parse(board.dataset.motion ?? "[]"));
  const beats = all.filter(({ step }) => step > seen);
  if (beats.length === 0) return;
  for (const stale of old.querySelectorAll(".motion, .controls, .last-move, .capture")) stale.remove();
  const layer = draw(board, "g", { class: "motion", "aria-hidden": "true" });
  layer.append(...old.childNodes);
  for (const beat of beats) {
    if (layer.isConnected) await ("counts" in beat ? sow(layer, beat) : move(layer, beat));
  }
  layer.remove();
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, name, attributes) {
  const element = /** @type {SVGGraphicsElement} */ (document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, String(value));
  return parent.appendChild(element);
}

/**
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
async function run(element, frames, duration) {
  await element.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" }).finished;
}

/**
 * @param {SVGGraphicsElement} layer
 * @param {string} selector
 * @param {At} at
 */
function find(layer, selector, [x, y]) {
  const onScreen = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM() ?? undefined);
  return nearest(layer.querySelectorAll(selector), [onScreen.x, onScreen.y]);
}

/**
 * @param {SVGGraphicsElement} layer
 * @param {Move} beat
 */
async function move(layer, { fill, from, by, to, leaves, taken }) {
  const victims = taken.flatMap((at) => find(layer, to ? `.piece:not([fill="${fill}"])` : ".piece", at) ?? []);
  const start = from ?? to;
  if (start) {
    const carrier = draw(layer, "g", {});
    const piece = leaves && find(layer, `.piece[fill="${fill}"]`, start);
    if (piece) carrier.append(piece);
    else draw(carrier, "circle", { class: "piece", cx: start[0], cy: start[1], r: 20, fill, stroke: "#2b2419" });
    const way = from && to ? { translate: [from, ...by, to].map(([x, y]) => `${x - from[0]}px ${y - from[1]}px`) } : { opacity: to ? [0, 1] : [1, 0] };
    await run(carrier, way, MOVE_MS);
  }
  await Promise.all(victims.map((victim) => run(victim, { opacity: [1, 0] }, MOVE_MS / 2)));
}

/**
 * @param {SVGGraphicsElement} layer
 * @param {Sowing} beat
 */
async function sow(layer, { counts }) {
  for (const [x, y, count] of counts) {
    if (!layer.isConnected) return;
    for (const stale of layer.querySelectorAll(`[data-hole="${x} ${y}"]`)) stale.remove();
    const heap = draw(layer, "g", { "data-hole": `${x} ${y}` });
    const shown = Math.min(count, MOST_SEEDS);
    const seeds = Array.from({ length: shown }, (_, index) => {
      const reach = Math.min(5.6, 17 / Math.sqrt(shown)) * Math.sqrt(index + 0.4);
      return `M${x + reach * Math.cos(GOLDEN_ANGLE * index)} ${y + reach * Math.sin(GOLDEN_ANGLE * index)}h0`;
    });
    draw(heap, "path", { class: "seeds", d: seeds.join(""), stroke: "#5b3f22", "stroke-width": 7 });
    if (count > 0) {
      const label = draw(heap, "g", { class: "count" });
      draw(label, "circle", { cx: x + 21, cy: y + 21, r: 11, fill: "#fffaf0", stroke: "#8a7448" });
      draw(label, "text", { x: x + 21, y: y + 21, dy: "0.35em", fill: "#2b2419", "font-size": 14 }).textContent = String(count);
    }
    const hand = draw(heap, "circle", { cx: x, cy: y, r: 30, fill: "#f0b429" });
    await run(hand, { opacity: [0.8, 0] }, Math.min(DROP_MS, LONGEST_SOWING_MS / counts.length));
  }
}
