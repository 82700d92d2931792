/** This browser's share of each shuffle, kept so that the player can verify it later. */

/** @typedef {{hand: number, commitment: string, value: string}} Share */

const STORAGE_KEY = "zhaniao.shuffles";
const MOST_KEPT = 200;

/**
 * The random value for a hand. It is the same after a reload, since the first may have arrived.
 * @param {import("./protocol.js").Hand} hand
 */
export function valueFor({ id, commitment }) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    /** @type {Share[]} */
    const shares = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "[]");
    const kept = shares.find((share) => share.hand === id && share.commitment === commitment);
    if (kept) return kept.value;
    shares.push({ hand: id, commitment, value });
    localStorage.setItem(STORAGE_KEY, JSON.stringify(shares.slice(-MOST_KEPT)));
  } catch {
    // Storage may be full or forbidden, and the shuffle is as fair without it.
  }
  return value;
}
