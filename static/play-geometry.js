// Finds things on the board by where they are on screen.

/**
 * @param {Element} element
 * @returns {[number, number]}
 */
export function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/**
 * @param {Iterable<Element>} elements
 * @param {[number, number]} from
 * @param {[number, number]} [direction] looks only this way, and prefers what lies straight ahead
 * @returns {Element | undefined}
 */
export function nearest(elements, [x, y], direction) {
  const costs = [...elements].map((element) => {
    const [across, down] = [centre(element)[0] - x, centre(element)[1] - y];
    if (!direction) return { element, cost: Math.hypot(across, down) };
    const ahead = across * direction[0] + down * direction[1];
    const aside = Math.abs(across * direction[1] + down * direction[0]);
    return { element, cost: ahead > 1 ? ahead + 2 * aside : Infinity };
  });
  return costs.filter(({ cost }) => cost < Infinity).sort((one, other) => one.cost - other.cost)[0]?.element;
}
