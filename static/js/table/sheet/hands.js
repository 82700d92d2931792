/** The tiles on the result sheet: the winning hands, the birds and everybody else's hands. */

import { el } from "../../dom.js";
import { fill } from "../../text.js";
import { face, meld, row } from "../draw/tiles.js";
import { seatAt, seating } from "../seating.js";
import { birdsName, VERBS, worthText } from "../words.js";

/** @import { Result, Tile, View } from "../protocol.js" */
/** @import { Seat } from "../seating.js" */

/**
 * @param {View} view
 * @param {Result} result
 */
export function showdown(view, result) {
  const { winners, worths, birds } = result;
  const rows = winners.map(({ seat: number, tiles }) => {
    const seat = seatAt(view, number);
    const worth = worths.filter((each) => each.seat === number).map(worthText);
    const caption = [winners.length > 1 && el("b", {}, seat.name), worth.join(" + ")];
    return el(
      "li",
      {},
      caption.some(Boolean) && el("p", {}, caption),
      laidOut(seat, result, tiles),
    );
  });
  return el(
    "div.showdown",
    { "data-winners": winners.length },
    el("ul.winners", {}, rows),
    birds.length > 0 && flock(view, result),
  );
}

/**
 * The hands that did not win.
 * @param {View} view
 * @param {Result} result
 */
export function otherHands(view, result) {
  const others = seating(view).filter(({ number }) =>
    result.winners.every(({ seat }) => seat !== number),
  );
  return el(
    "ul.hands",
    {},
    others.map((seat) => el("li", {}, el("b", {}, seat.name), laidOut(seat, result, []))),
  );
}

/**
 * @param {Seat} seat
 * @param {Result} result
 * @param {Tile[]} wonOn
 */
function laidOut(seat, result, wonOn) {
  return el(
    "div.laid-out",
    {},
    seat.melds.map(meld),
    row(result.hands[seat.number] ?? []),
    wonOn.map((tile) => el("span", { "data-mark": VERBS.win }, face(tile, "is-lit"))),
  );
}

/**
 * @param {View} view
 * @param {Result} result
 */
function flock(view, { birds }) {
  // In Tuidaohu a bird lands on a seat, which may have no part in the win.
  const lands = view.hand.variant !== "zhuanzhuan";
  const items = birds.map(({ tile, hits }) => {
    const mark = lands ? hits.map((seat) => seatAt(view, seat).name).join() : "+1";
    return el(
      "li",
      { class: !hits.length && "miss", "data-mark": hits.length > 0 && mark },
      face(tile, hits.length > 0 && "is-lit"),
    );
  });
  const count = birds.filter(({ hits }) => hits.length).length;
  return el(
    "section.birds",
    { class: lands && "is-landing" },
    el("h3", {}, birdsName(view), !lands && el("b", {}, fill(gettext("%(count)s hit"), { count }))),
    el("ul", {}, items),
  );
}
