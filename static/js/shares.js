/** What this browser noted before each deal, so that the player can verify it later. */

/** @typedef {{hand: number, commitment: string, value: string}} Share */

const STORAGE_KEY = "zhaniao.shuffles";
const MOST_KEPT = 200;

/** @param {number} hand */
export function sharesOf(hand) {
  return kept().filter((share) => share.hand === hand);
}

/** @param {Share} share */
export function keep(share) {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...kept(), share].slice(-MOST_KEPT)));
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
