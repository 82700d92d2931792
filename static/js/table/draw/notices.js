/** What the table tells the player in words: on screen, and to a screen reader. */

import { el, find } from "../../dom.js";
import { fill } from "../../text.js";
import { seatAt } from "../seating.js";
import { MELDS, OBJECTIONS, tileName } from "../words.js";

/** @import { TableEvent, View } from "../protocol.js" */

const NOTICE_MS = 5000;

/** @type {Record<string, string>} */
const SPOKEN = {
  ...MELDS,
  discard: gettext("Discard"),
  turn_up: gettext("Dice kong"),
  take: gettext("Last tile"),
};

/**
 * @param {View | null} before
 * @param {View} view
 */
export function tell(before, view) {
  const { multiplier } = view.hand;
  if (multiplier && before && before.hand.multiplier !== multiplier) {
    notify(fill(gettext("A point is now worth %(multiplier)s gold."), { multiplier }));
  }
  for (const { objection, tiles } of view.events) {
    if (objection) notify(fill(OBJECTIONS[objection], { tile: tiles.map(tileName).join(" ") }));
  }
  const spoken = view.events.flatMap((event) => speech(event, view));
  if (spoken.length) find(".commentary").textContent = spoken.join("; ");
}

/** @param {string} text */
export function notify(text) {
  const notice = el("p", {}, text);
  find(".notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * @param {TableEvent} event
 * @param {View} view
 */
function speech({ kind, seat, tiles }, view) {
  const deed = kind === "draw" || kind === "replacement" ? gettext("Draw") : SPOKEN[kind];
  if (!deed || !tiles.length) return [];
  return [seatAt(view, seat).name, deed, ...new Set(tiles.map(tileName))].join(" ");
}
