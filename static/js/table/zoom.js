/**
 * Android's in-app browsers, WeChat among them, enlarge all text by the reader's setting, which a
 * table that fills the screen has no room for. Lengths in em may or may not grow with it, so a
 * ruler measures both, and the stylesheets undo each.
 */

import { find } from "../dom.js";

const RULER_PX = 100;

/** @param {HTMLElement} stage */
export function undoTextZoom(stage) {
  const ruler = find(".ruler", stage);
  new ResizeObserver(() => {
    const { offsetWidth: em, offsetHeight: line } = ruler;
    stage.style.setProperty("--em-zoom", String(em / RULER_PX));
    stage.style.setProperty("--letter-zoom", String(em / line));
  }).observe(ruler);
}
