/** Tiles, melds and dice. */

import { el, find } from "../../dom.js";
import { isOn } from "../settings.js";
import { tileName } from "../words.js";

/** @import { Meld, Tile } from "../protocol.js" */

const SPRITE = find("[data-sprite]").dataset.sprite;

/**
 * @param {Tile} tile
 * @param {string | false} classes
 */
export function face(tile, classes = false) {
  return el(
    "svg.tile",
    { class: classes, role: "img", "aria-label": tileName(tile), "data-tile": tile },
    el("use", { href: `${SPRITE}#${tile}` }),
    isOn("tile_digits") && el("text", { y: ".8em" }, tile.charAt(0)),
  );
}

export function back() {
  return el("svg.tile.is-back", { "aria-hidden": "true" });
}

/** @param {Tile[]} tiles */
export function row(tiles) {
  return el(
    "span.meld",
    {},
    tiles.map((tile) => face(tile)),
  );
}

/** @param {Meld} meld */
export function meld({ kind, tiles }) {
  const hidden = kind === "concealed_kong" ? 3 : 0;
  return el(
    "span.meld",
    { class: tiles.length === 4 && "kong" },
    tiles.map((tile, index) => (index < hidden ? back() : face(tile))),
  );
}

/** @param {number[]} roll */
export function dice(roll) {
  return roll.map((pips) => el("i.die", { role: "img", "aria-label": pips, "data-pips": pips }));
}

/**
 * Light a tile's copies in the rivers, the melds and the hand, if any lies on the table.
 * @param {Element} board
 * @param {Tile | null} tile
 */
export function lightCopies(board, tile) {
  const isOnTable = board.querySelector(`:is(.river, .melds) [data-tile="${tile}"]`) !== null;
  for (const other of board.querySelectorAll(":is(.river, .melds, .concealed) [data-tile]")) {
    other.classList.toggle("is-lit", isOnTable && other.getAttribute("data-tile") === tile);
  }
}
