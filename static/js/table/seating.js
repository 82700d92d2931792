/** Who sits where, as the viewer sees it. */

import { botName, windName } from "./words.js";

/** @import { Player, View } from "./protocol.js" */
/** @typedef {ReturnType<typeof seating>[number]} Seat */

/** @type {Record<number, {places: string[], winds: number[]}>} */
const LAYOUTS = {
  2: { places: ["me", "top"], winds: [0, 1] },
  3: { places: ["me", "right", "left"], winds: [0, 1, 3] },
  4: { places: ["me", "right", "top", "left"], winds: [0, 1, 2, 3] },
};

/**
 * Every player in seat order. An onlooker sits behind seat 0.
 * @param {View} view
 */
export function seating({ table, hand, you }) {
  const count = hand.players.length;
  const layout = LAYOUTS[count];
  return hand.players.map((player, number) => ({
    ...player,
    number,
    name: player.name ?? botName(number),
    place: layout?.places[(number - (you?.seat ?? 0) + count) % count] ?? "me",
    wind: windName(layout?.winds[number] ?? 0),
    title: table.host.titles?.[number]?.[document.documentElement.lang],
    isYou: number === you?.seat,
    /** Whether the viewer may mute or report them. */
    isOther: Boolean(you) && !player.bot && number !== you?.seat && table.host.kind !== "replay",
    isDealer: number === hand.dealer,
    isAway: !player.bot && !table.seats[number]?.present,
    isReady: !player.bot && Boolean(table.seats[number]?.ready),
    /** Won or lost in this hand: gold if there is any, or else points. */
    net: player.gain ?? player.points,
    gold: goldOf(player),
    /** The running score of a match for points. */
    score: (table.host.scores?.[number] ?? 0) + player.points,
  }));
}

/**
 * @param {View} view
 * @param {number} number
 */
export function seatAt(view, number) {
  return /** @type {Seat} */ (seating(view)[number]);
}

/** @param {Player} player */
function goldOf({ stake, gain }) {
  return stake === null ? null : stake + (gain ?? 0);
}
