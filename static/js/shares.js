/** What this browser noted before each deal, so that the player can verify it later. */

/**
 * @typedef {object} Share
 * @property {number} hand
 * @property {string} commitment
 * @property {string} value
 * @property {{seat: number, tiles: string[]}} [dealt] Unless the browser missed the deal.
 */

const STORAGE_KEY = "zhaniao.shuffles";
const MOST_KEPT = 200;

/** @param {number} hand */
export function sharesOf(hand) {
  return kept().filter((share) => share.hand === hand);
}

/** @param {Share} share It replaces the one with its value, if there is one. */
export function keep(share) {
  const others = kept().filter(({ value }) => value !== share.value);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...others, share].slice(-MOST_KEPT)));
  } catch {
    // Storage may be full or forbidden, and the shuffle is as fair without it.
  }
}

/** @returns {Share[]} */
function kept() {
  try {
    return [...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]")];
  } catch {
    return [];
  }
}
