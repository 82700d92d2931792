/** The arrow keys move along the hand, and between it and the buttons above it. */

import { hit } from "../../dom.js";

const TILES = ".concealed button";
const BUTTONS = ".prompt button, .pick";

/** @param {HTMLElement} table */
export function watchKeys(table) {
  const all = (/** @type {string} */ selector) => [...table.querySelectorAll(selector)];
  addEventListener("keydown", (event) => {
    if (event.altKey || hit(event, "dialog, .sheet")) return;
    const row = all(hit(event, BUTTONS) || !all(TILES).length ? BUTTONS : TILES);
    const from = row.indexOf(/** @type {Element} */ (event.target));
    const next = {
      ArrowLeft: row.at(Math.max(from, 0) - 1),
      ArrowRight: row.at((from + 1) % row.length),
      ArrowUp: all(BUTTONS).at(0),
      ArrowDown: all(TILES).at(-1),
    }[event.key];
    if (next instanceof HTMLElement) next.focus();
  });
}
