/** Numbers and translated sentences, in the page's language. */

const numbers = new Intl.NumberFormat(document.documentElement.lang);

/** @param {number} number */
export function amount(number) {
  return numbers.format(number).replace("-", "−");
}

/** @param {number} number */
export function signed(number) {
  return (number > 0 ? "+" : "") + amount(number || 0);
}

/**
 * @param {string} sentence With gaps such as `%(name)s`.
 * @param {Record<string, string | number>} values
 */
export function fill(sentence, values) {
  const texts = Object.entries(values).map(([gap, value]) => [
    gap,
    typeof value === "number" ? amount(value) : value,
  ]);
  return interpolate(sentence, Object.fromEntries(texts), true);
}
