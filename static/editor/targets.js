// Places on a picture that take a click, or Enter once the arrow keys have led there.
import { h, rove } from "./dom.js";
import { ui } from "./work.js";

/** @param {Target[]} all @param {string[]} chosen @param {(names: string[]) => void} pick @param {(name: string) => string} [label] */
export function targets(all, chosen, pick, label = (name) => name) {
  const named = (/** @type {string | undefined} */ name) => all.find((own) => own.name === name);
  const stop = named(ui.memory.focused) ?? all[0];
  const click = (/** @type {Target} */ target, /** @type {MouseEvent} */ event) => {
    const corner = (event.shiftKey && named(ui.memory.clicked)) || target;
    const isBetween = (/** @type {Target} */ own) => [0, 1].every((axis) => (own.at[axis] - corner.at[axis]) * (own.at[axis] - target.at[axis]) <= 0);
    ui.memory.clicked = ui.memory.focused = target.name;
    pick([...all.filter((own) => own !== target && isBetween(own)), target].map((own) => own.name));
  };
  /** The nearest that way, with a step aside counting for more than one ahead. @param {HTMLElement} from @param {number} across @param {number} down */
  const neighbour = (from, across, down) => {
    const others = /** @type {HTMLElement[]} */ ([...(from.parentElement?.children ?? [])]);
    const [x, y] = all[others.indexOf(from)].at;
    const costs = all.map(({ at }) => {
      const ahead = (at[0] - x) * across + (at[1] - y) * down;
      return ahead > 0 ? ahead + 3 * Math.abs((at[0] - x) * down + (at[1] - y) * across) : Infinity;
    });
    const best = Math.min(...costs);
    return best < Infinity ? others[costs.indexOf(best)] : undefined;
  };
  const one = (/** @type {Target} */ target) => {
    const [x, y, width, height] = target.area;
    const state = { role: "button", "aria-label": label(target.name), "aria-pressed": String(chosen.includes(target.name)), tabindex: target === stop ? 0 : -1 };
    return h("rect", { key: target.name, x, y, width, height, rx: 12, ...state, onclick: (/** @type {MouseEvent} */ event) => click(target, event) }, h("title", {}, label(target.name)));
  };
  return h("g.targets", { key: "targets", onkeydown: (/** @type {KeyboardEvent} */ event) => rove(event, neighbour) }, all.map(one));
}
