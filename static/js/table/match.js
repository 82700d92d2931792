/** Where a table stands in a friend match. */

import { fill } from "../text.js";

/** @import { Host } from "./protocol.js" */

/**
 * Whether this is a match among friends, as against a gold table or practice.
 * @param {Host} host
 */
export function isMatch({ hands }) {
  return Boolean(hands);
}

/** @param {Host} host */
export function isLastHand({ number = 0, hands }) {
  return number >= (hands ?? Infinity);
}

/**
 * Such as "Hand 3/8", or nothing at a gold table.
 * @param {Host} host
 */
export function progress({ number, hands }) {
  if (!number) return "";
  return hands
    ? fill(gettext("Hand %(number)s/%(hands)s"), { number, hands })
    : fill(gettext("Hand %(number)s"), { number });
}
