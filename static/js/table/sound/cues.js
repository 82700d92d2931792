/** What can be heard of the change from one view to the next. */

import { call, play, speak } from "./speaker.js";

/** @import { TableEvent, Tile, View } from "../protocol.js" */

/** Tiles are called in Mandarin at any table, whatever the page's language. */
const RANKS = "一二三四五六七八九";
/** @type {Record<string, string>} */
const SUITS = { m: "万", s: "条", p: "筒" };

/**
 * @param {View} before
 * @param {View} view
 */
export function soundOut(before, { hand, events }) {
  const sameHand = before.hand.id === hand.id;
  if (hand.roll && !(sameHand && before.hand.roll)) play("dice");
  if (!sameHand) return;
  for (const event of events) hear(event, before);
  if (hand.result?.way && !before.hand.result) {
    call(hand.result.payer === null ? "self_draw" : "win");
  }
}

/**
 * @param {TableEvent} event
 * @param {View} before
 */
function hear({ kind, tiles }, before) {
  if (kind === "discard") {
    play("click");
    speak(tiles.map(spoken).join());
  } else if (kind === "turn_up") {
    play("dice");
  } else if (kind === "chow" || kind === "pung") {
    call(kind);
  } else if (kind.endsWith("kong") && before.hand.stage !== "robbed_kong") {
    call("kong");
  }
}

/** @param {Tile} tile */
function spoken(tile) {
  return RANKS.charAt(Number(tile.charAt(0)) - 1) + SUITS[tile.charAt(1)];
}
