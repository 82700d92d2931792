/** Whom this browser does not want to hear from. Only the latest table's list is kept. */

const STORAGE_KEY = "zhaniao.muted";

/** Nicknames, and not seats, since a gold table's seats change hands. */
const muted = new Set(recall());

/** @param {string} name */
export function isMuted(name) {
  return muted.has(name);
}

/**
 * @param {string} name
 * @param {boolean} on
 */
export function setMuted(name, on) {
  if (on) muted.add(name);
  else muted.delete(name);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ [location.pathname]: [...muted] }));
  } catch {
    // Where storage is forbidden, the mute lasts as long as the page.
  }
}

/** @returns {string[]} */
function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}")[location.pathname] ?? [];
  } catch {
    return [];
  }
}
