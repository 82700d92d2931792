/** Pointing at, tapping and dragging the tiles in hand, by finger, mouse or keyboard. */

import { hit } from "../../dom.js";

/**
 * @typedef {object} TileListener
 * @property {(index: number | null) => void} point
 * @property {(index: number | null) => void} select
 * @property {(action: string) => void} act
 */

const TILE = ".concealed button";
/** In heights of the tile: how far a press may wander, and how far up it must go to discard. */
const WANDER = 0.2;
const THROW = 0.7;

/**
 * @param {HTMLElement} board
 * @param {TileListener} listener
 */
export function watchTiles(board, listener) {
  const wasDragged = watchDrags(board, listener);
  board.addEventListener("click", (event) => {
    if (hit(event, ".prompt button") || (event.detail > 0 && wasDragged())) return;
    const tile = hit(event, TILE);
    const again = tile?.getAttribute("aria-pressed") === "true";
    if (again && tile.dataset.discard) listener.act(tile.dataset.discard);
    else listener.select(again ? null : indexOf(tile));
  });
  board.addEventListener("pointerover", (event) => {
    listener.point(event.pointerType === "mouse" ? indexOf(hit(event, TILE)) : null);
  });
  board.addEventListener("focusin", (event) => {
    const tile = hit(event, `${TILE}:focus-visible`);
    if (tile) listener.point(indexOf(tile));
  });
}

/**
 * @param {HTMLElement} board
 * @param {TileListener} listener
 * @returns {() => boolean} Whether the latest press became a drag, and so is no tap.
 */
function watchDrags(board, listener) {
  /** @type {{tile: HTMLElement, action: string, start: PointerEvent} | null} */
  let drag = null;
  let dragged = false;

  board.addEventListener("pointerdown", (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    const tile = hit(start, TILE);
    drag = tile?.dataset.discard ? { tile, action: tile.dataset.discard, start } : null;
    dragged = false;
  });
  addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (pointerId !== drag?.start.pointerId) return;
    const [x, y] = [clientX - drag.start.clientX, clientY - drag.start.clientY];
    if (!dragged && Math.hypot(x, y) < WANDER * drag.tile.offsetHeight) return;
    if (!dragged) listener.select(indexOf(drag.tile));
    dragged = true;
    drag.tile.style.translate = `${x}px ${y}px`;
  });
  // Otherwise Chrome takes a quick drag for a fling, and swallows the next tap to stop it.
  board.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
    passive: false,
  });
  const drop = (/** @type {PointerEvent} */ { type, pointerId, clientY }) => {
    if (pointerId !== drag?.start.pointerId) return;
    const { tile, action, start } = drag;
    drag = null;
    tile.removeAttribute("style");
    const thrown = type === "pointerup" && start.clientY - clientY > THROW * tile.offsetHeight;
    if (thrown && tile.isConnected && tile.dataset.discard === action) listener.act(action);
  };
  addEventListener("pointerup", drop);
  addEventListener("pointercancel", drop);
  return () => dragged;
}

/** @param {HTMLElement | null} tile */
function indexOf(tile) {
  return tile ? Number(tile.dataset.index) : null;
}
