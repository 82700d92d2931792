/** A finished hand, as the server lays it out, and the view of it that the watcher has chosen. */

import { held } from "../table/offers.js";

/** @import { Hand, TableEvent, View, You } from "../table/protocol.js" */
/**
 * @typedef {object} Frame
 * @property {Hand} hand
 * @property {You[]} you By seat.
 * @property {TableEvent[][]} events By seat.
 * @property {string} caption
 *
 * @typedef {object} Film
 * @property {Frame[]} frames One for the deal, and one after each action.
 * @property {string[]} names
 * @property {number | null} own The watcher's seat, if they played.
 *
 * @typedef {object} Angle
 * @property {number} move How many actions have been taken.
 * @property {number} seat
 * @property {boolean} open Whether the others' tiles lie face up.
 */

/**
 * @param {Film} film
 * @param {Angle} angle
 * @returns {View}
 */
export function viewOf({ frames, names }, { move, seat, open }) {
  const { hand, you, events } = frames[move];
  const players = hand.players.map((player, number) => ({
    ...player,
    name: names[number],
    shown: open || hand.result ? held(you[number]) : undefined,
  }));
  const seats = players.map(({ name, bot }) => ({ name, bot, present: true, ready: false }));
  return {
    type: "view",
    now: 0,
    table: { id: 0, host: { kind: "replay" }, seats },
    hand: { ...hand, players, deadline: null, seconds: null },
    you: { ...you[seat], decision: null },
    events: events[seat],
  };
}

/**
 * The angle that an address asks for, brought within the hand.
 * @param {Film} film
 * @param {URLSearchParams} query
 * @returns {Angle}
 */
export function angleIn({ frames, names, own }, query) {
  const whole = (/** @type {string} */ name) =>
    Number.parseInt(query.get(name)?.normalize("NFKC") ?? "", 10);
  return {
    move: Math.min(Math.max(whole("move") || 0, 0), frames.length - 1),
    seat: whole("seat") in names ? whole("seat") : (own ?? 0),
    open: whole("open") === 1,
  };
}

/**
 * @param {string} address
 * @param {Angle} angle
 */
export function linkTo(address, { move, seat, open }) {
  const url = new URL(address, location.href);
  url.searchParams.set("seat", String(seat));
  url.searchParams.set("move", String(move));
  if (open) url.searchParams.set("open", "1");
  return url.href;
}
