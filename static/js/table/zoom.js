/**
 * Android's in-app browsers, WeChat among them, multiply every font size by the reader's setting.
 * The table already fills the screen, so its stylesheets divide by `--text-zoom`.
 */

import { find } from "../dom.js";

const RULER_PX = 100;

/** @param {HTMLElement} stage */
export function undoTextZoom(stage) {
  const ruler = find(".ruler", stage);
  const measure = () => stage.style.setProperty("--text-zoom", `${ruler.offsetHeight / RULER_PX}`);
  new ResizeObserver(measure).observe(ruler);
}
