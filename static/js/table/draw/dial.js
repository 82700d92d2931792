/** The middle of the table: the wall count, the winds, whose turn it is and the countdown. */

import { el } from "../../dom.js";
import { birdsName } from "../words.js";

/** @import { View } from "../protocol.js" */
/** @import { Seat } from "../seating.js" */

/**
 * @param {View} view
 * @param {Seat[]} seats
 * @param {number | null} active
 */
export function dial(view, seats, active) {
  const { hand, you } = view;
  const { deadline, seconds } = you?.decision ?? hand;
  return el(
    "div.dial",
    {},
    figure(gettext("Wall"), String(hand.wall)),
    el(
      "div.compass",
      {},
      seats.map(({ place, number, wind }) =>
        el(`span.${place}`, { class: number === active && "is-active" }, wind),
      ),
      el("b.countdown", {
        class: you?.decision ? "is-yours" : null,
        role: "timer",
        "data-deadline": deadline,
        "data-seconds": seconds,
      }),
    ),
    figure(birdsName(view), String(hand.options.birds)),
  );
}

/**
 * @param {string} label
 * @param {string} value
 */
function figure(label, value) {
  return el("p", {}, label, el("b", {}, value));
}
