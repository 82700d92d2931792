/** Draws a view of the table. It knows nothing of where views come from. */

import { el, update } from "../../dom.js";
import { held } from "../offers.js";
import { seatAt, seating } from "../seating.js";
import { isOn } from "../settings.js";
import { dial } from "./dial.js";
import { hand } from "./hand.js";
import { prompt } from "./prompt.js";
import { river, seatArea } from "./seats.js";
import { lightCopies } from "./tiles.js";

/** @import { View } from "../protocol.js" */

/**
 * What the player is in the middle of.
 * @typedef {object} Attention
 * @property {number | null} selected The place in the hand of the raised tile.
 * @property {number | null} pointed That of the tile under the mouse or the keyboard's focus.
 * @property {string | null} asking The question that is open.
 */

/** @type {Attention} */
export const IDLE = { selected: null, pointed: null, asking: null };

/** @type {WeakMap<Element, string>} What each seat's part was last drawn from. */
const looks = new WeakMap();

/**
 * @param {HTMLElement} board
 * @param {View} view
 * @param {number | null} newest The seat whose river ends in the newest discard.
 * @param {Attention} attention
 */
export function drawBoard(board, view, newest, attention) {
  const seats = seating(view);
  const active = ["opening", "last_tile", "over"].includes(view.hand.stage)
    ? null
    : view.hand.active;
  if (board.dataset.players !== String(seats.length)) board.replaceChildren();
  board.dataset.players = String(seats.length);
  for (const seat of seats) {
    const { multiplier } = view.hand;
    const [isActive, hasNewest] = [seat.number === active, seat.number === newest];
    // Tiles are slow to build, and most seats are as they were.
    const look = JSON.stringify([seat, multiplier, isActive, hasNewest, isOn("tile_digits")]);
    const part = partOf(board, `seat-${seat.number}`);
    if (looks.get(part) === look) continue;
    looks.set(part, look);
    update(part, seatArea(seat, view.hand, isActive), river(seat, hasNewest));
  }
  update(partOf(board, "middle"), dial(view, seats, active));
  drawAttention(board, view, attention);
}

/**
 * Draw only what a tap can change, so that it shows at once on a slow phone.
 * @param {HTMLElement} board
 * @param {View} view
 * @param {Attention} attention
 */
export function drawAttention(board, view, { selected, pointed, asking }) {
  const tile = (view.you && held(view.you)[pointed ?? selected ?? -1]) ?? null;
  update(
    partOf(board, "own"),
    hand(view, seatAt(view, view.you?.seat ?? 0), selected),
    prompt(view, tile, asking),
  );
  lightCopies(board, tile);
}

/**
 * Whose river ends in the newest discard, given whose did before this view.
 * @param {View} view
 * @param {number | null} before
 */
export function newestDiscarder({ hand, events }, before) {
  if (hand.stage === "discard") return hand.active;
  if (hand.stage !== "turn") return null;
  return events.reduce((newest, { kind, seat }) => {
    if (kind === "discard") return seat;
    return kind === "draw" || kind === "denied" ? newest : null;
  }, before);
}

/**
 * @param {HTMLElement} board
 * @param {string} name
 */
function partOf(board, name) {
  const part = board.querySelector(`[data-part=${name}]`);
  return part ?? board.appendChild(el("div", { "data-part": name }));
}
