/** The table on screen. Live play and replays alike feed it one view after another. */

import { find, update } from "../dom.js";
import { drawAttention, drawBoard, IDLE, newestDiscarder } from "./draw/board.js";
import { actOut } from "./draw/motion.js";
import { tell } from "./draw/notices.js";
import { options, rate } from "./draw/terms.js";
import { soundOut } from "./sound/cues.js";

/** @import { View } from "./protocol.js" */

export class Scene {
  /** @type {View | null} */
  #view = null;
  /** @type {number | null} */
  #newestDiscarder = null;

  /**
   * Draw the next view, and act out how it came about.
   * @param {View} view
   */
  show(view, attention = IDLE) {
    const before = this.#view;
    this.#view = view;
    this.#newestDiscarder = newestDiscarder(view, this.#newestDiscarder);
    drawBoard(find(".board"), view, this.#newestDiscarder, attention);
    update(find(".terms .rate"), rate(view));
    update(find(".options"), options(view));
    if (before) {
      actOut(before, view);
      soundOut(before, view);
    }
    tell(before, view);
  }

  redraw(attention = IDLE) {
    if (this.#view) drawAttention(find(".board"), this.#view, attention);
  }
}
