/** The near edge of the table: the viewer's own tiles, or before the deal the piao pick. */

import { el } from "../../dom.js";
import { amount, fill } from "../../text.js";
import { held, offersIn, offersTo, parse } from "../offers.js";
import { tileName } from "../words.js";
import { melds } from "./seats.js";
import { back, face } from "./tiles.js";

/** @import { View, You } from "../protocol.js" */
/** @import { Seat } from "../seating.js" */

/**
 * @param {View} view
 * @param {Seat} seat
 * @param {number | null} selected
 */
export function hand(view, seat, selected) {
  if (view.hand.stage === "opening") return el("section.hand.is-empty", {}, opening(view));
  const tiles = view.you
    ? buttons(view, view.you, selected)
    : Array.from({ length: seat.concealed }, back);
  return el(
    "section.hand",
    { class: seat.locked && "is-locked", "aria-label": gettext("Hand") },
    melds(seat),
    el("div.concealed", {}, tiles),
  );
}

/**
 * @param {View} view
 * @param {You} you
 * @param {number | null} selected
 */
function buttons(view, you, selected) {
  const tiles = held(you);
  const hasSpare = tiles.length % 3 === 2;
  return tiles.map((tile, index) => {
    // Every discard leaves a complete hand ready, which is no news.
    const leavesReady = tile in you.waits_after && !offersIn(view).includes("win");
    const playable =
      offersIn(view).includes(`discard ${tile}`) &&
      // A locked hand may give up the drawn tile, but not its twin.
      (!view.hand.players[you.seat]?.locked || index === tiles.length - 1);
    return el(
      "button",
      {
        class: hasSpare && index === tiles.length - 1 && "drawn",
        "aria-label": tileName(tile),
        "aria-pressed": String(index === selected),
        "aria-description": playable && leavesReady && gettext("Discard to be ready"),
        "data-key": tile,
        "data-index": index,
        "data-discard": playable && `discard ${tile}`,
        "data-mark": playable && leavesReady && pgettext("mark", "Ready"),
      },
      face(tile),
    );
  });
}

/** @param {View} view */
function opening(view) {
  const { id, options, multiplier } = view.hand;
  const offers = offersTo(view, "piao");
  if (!offers.length) {
    const text = options.piao ? gettext("Waiting for the others’ piao…") : gettext("Shuffling…");
    return el("p.aside", {}, text);
  }
  const picks = offers.map((offer) => {
    const pick = Number(parse(offer).tile);
    return el(
      "button.pick",
      { class: pick === 0 && "pass", "data-action": offer },
      el("b", {}, pick ? fill(gettext("Piao %(amount)s"), { amount: pick }) : gettext("No piao")),
      pick > 0 && multiplier !== null && el("span.coin", {}, amount(pick * multiplier)),
    );
  });
  return el(
    "div.piao-pick.steady",
    { "data-key": id },
    el("p", {}, gettext("On a win, the winner’s and the payer’s piao are both added.")),
    picks,
  );
}
