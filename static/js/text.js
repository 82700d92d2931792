/** Numbers and translated sentences, in the page's language. */

const numbers = new Intl.NumberFormat(document.documentElement.lang);
const rounded = new Intl.NumberFormat(document.documentElement.lang, {
  notation: "compact",
  maximumSignificantDigits: 4,
});

/** @param {number} number */
export function amount(number) {
  return numbers.format(number).replace("-", "−");
}

/**
 * An amount for a small place: from a million up it is rounded, as in 1235万.
 * @param {number} number
 */
export function brief(number) {
  return number < 1e6 ? amount(number) : rounded.format(number);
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
