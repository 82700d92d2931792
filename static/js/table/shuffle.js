/** This browser's share of each shuffle. */

import { keep, sharesOf } from "../shares.js";
import { held } from "./offers.js";

/**
 * The random value for a hand. It is the same after a reload, since the first may have arrived.
 * @param {import("./protocol.js").Hand} hand
 */
export function valueFor({ id, commitment }) {
  const sent = sharesOf(id).find((share) => share.commitment === commitment);
  if (sent) return sent.value;
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  keep({ hand: id, commitment, value });
  return value;
}

/**
 * Note the tiles as they are dealt, so that no record can later claim others.
 * @param {import("./protocol.js").View} view
 */
export function noteDeal({ hand, you }) {
  const isUntouched = hand.players.every(({ river, melds }) => !river.length && !melds.length);
  if (!you || hand.stage !== "turn" || !isUntouched) return;
  const share = sharesOf(hand.id).find(({ commitment }) => commitment === hand.commitment);
  if (share && !share.dealt) keep({ ...share, dealt: { seat: you.seat, tiles: held(you) } });
}
