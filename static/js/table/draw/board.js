/** Draws a view of the table. It knows nothing of where views come from. */

import { update } from "../../dom.js";
import { held } from "../offers.js";
import { seatAt, seating } from "../seating.js";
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

/**
 * @param {HTMLElement} board
 * @param {View} view
 * @param {number | null} newest The seat whose river ends in the newest discard.
 * @param {Attention} attention
 */
export function drawBoard(board, view, newest, { selected, pointed, asking } = IDLE) {
  const seats = seating(view);
  const active = ["opening", "last_tile", "over"].includes(view.hand.stage)
    ? null
    : view.hand.active;
  const tile = (view.you && held(view.you)[pointed ?? selected ?? -1]) ?? null;
  board.dataset.players = String(seats.length);
  update(
    board,
    seats.map((seat) => seatArea(seat, view.hand, seat.number === active)),
    seats.map((seat) => river(seat, seat.number === newest)),
    dial(view, seats, active),
    hand(view, seatAt(view, view.you?.seat ?? 0), selected),
    prompt(view, tile, asking),
  );
  if (tile) lightCopies(board, tile);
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
