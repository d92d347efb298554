// Makes elements, and brings the page in line with a new drawing of it without disturbing focus or scrolling.

const SVG_TAGS = new Set(["svg", "g", "circle", "rect", "path", "text", "title"]);
/** @type {WeakMap<Node, Record<string, Data>>} What was set on an element as a property. */
const properties = new WeakMap();

/**
 * `h("p.quiet", {title: "…"}, "Words")`. A child that is false leaves a gap, so that its neighbours keep their places.
 * @param {string} selector @param {Record<string, Data>} attributes @param {Child[]} children
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = SVG_TAGS.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  /** @type {Record<string, Data>} */
  const own = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on") || name === "value" || name === "checked") own[name] = value;
    else if (value !== false && value != null) element.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  properties.set(element, own);
  return /** @type {HTMLElement} */ (Object.assign(element, own));
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child == null || child === "") return [document.createComment("")];
  return [child instanceof Node ? child : String(child)];
}

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/** @param {Element} parent @param {Node[]} wanted */
export function morphChildren(parent, wanted) {
  let next = parent.firstChild;
  for (const node of wanted) {
    const key = keyOf(node);
    let match = next;
    while (key && match && keyOf(match) !== key) match = match.nextSibling;
    if (match?.nodeName === node.nodeName && keyOf(match) === key) {
      while (match.previousSibling && next !== match) {
        const gone = next;
        next = gone?.nextSibling ?? null;
        gone?.remove();
      }
      next = match.nextSibling;
      morph(match, node);
    } else if (next && !(keyOf(next) && wanted.some((own) => keyOf(own) === keyOf(/** @type {Node} */ (next))))) {
      const gone = next;
      next = gone.nextSibling;
      gone.replaceWith(node);
    } else {
      parent.insertBefore(node, next);
    }
  }
  while (next) {
    const gone = next;
    next = gone.nextSibling;
    gone.remove();
  }
}

/** @param {Node} old @param {Node} fresh */
function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  // Whether a disclosure is open is the reader's affair.
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, [...fresh.childNodes]);
  const own = { ...properties.get(fresh) };
  for (const name of Object.keys(properties.get(old) ?? {})) if (name.startsWith("on")) own[name] ??= null;
  properties.set(old, { ...own });
  if (old === document.activeElement && old.matches("input, textarea")) delete own.value;
  Object.assign(old, own);
}

/** @param {Child} words @param {() => void} act @param {string} [classes] such as ".primary" @param {Record<string, Data>} [attributes] */
export const button = (words, act, classes = "", attributes = {}) => h(`button${classes}`, { type: "button", onclick: () => act(), ...attributes }, words);

/** @param {Child} words @param {Child} control */
export const labelled = (words, control) => h("label.field", {}, h("span", {}, words), control);

/** @param {Child} words @param {boolean} checked @param {(checked: boolean) => void} set */
export const tick = (words, checked, set) =>
  h("label.tick", {}, h("input", { type: "checkbox", checked, onchange: (/** @type {Data} */ event) => set(event.target.checked) }), h("span", {}, words));

/**
 * Each option is its value and its words, and perhaps the heading of its group.
 * @param {string[][]} options @param {string} value @param {(value: string) => void} set @param {Record<string, Data>} [attributes]
 */
export function select(options, value, set, attributes = {}) {
  const of = (/** @type {string | undefined} */ group) => options.filter((own) => own[2] === group).map(([name, words]) => h("option", { value: name }, words));
  const groups = [...new Set(options.map((own) => own[2]))].map((label) => (label ? h("optgroup", { label }, of(label)) : of(label)));
  return h("select", { ...attributes, value, onchange: (/** @type {Data} */ event) => set(event.target.value) }, groups);
}

/** @param {Data} value @param {(text: string) => void} set @param {Record<string, Data>} [attributes] with `rows` for a long text */
export const textBox = (value, set, attributes = {}) =>
  h(attributes.rows ? "textarea" : "input", { dir: "auto", ...attributes, value: value ?? "", oninput: (/** @type {Data} */ event) => set(event.target.value) });

/**
 * Makes a group of things one stop for the Tab key.
 * @param {KeyboardEvent} event @param {(from: HTMLElement, across: number, down: number) => HTMLElement | undefined} neighbour
 */
export function rove(event, neighbour) {
  const from = /** @type {HTMLElement} */ (event.target);
  const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (way) neighbour(from, way[0], way[1])?.focus();
  else if (event.key === "Enter" || event.key === " ") from.dispatchEvent(new MouseEvent("click", { bubbles: true, shiftKey: event.shiftKey }));
  else return;
  event.preventDefault();
}
