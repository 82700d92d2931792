/** What the table tells the player in words: on screen, and to a screen reader. */

import { el, find } from "../../dom.js";
import { fill } from "../../text.js";
import { seatAt } from "../seating.js";
import { MELDS, OBJECTIONS, tileName } from "../words.js";

/** @import { TableEvent, View } from "../protocol.js" */

const NOTICE_MS = 5000;
const LINES_KEPT = 12;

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
  if (spoken.length) announce(spoken.join("; "));
}

/**
 * Lines are added and not replaced, so that a screen reader reads each of a quick run.
 * @param {string} text
 */
export function announce(text) {
  const commentary = find(".commentary");
  commentary.append(el("p", {}, text));
  if (commentary.childElementCount > LINES_KEPT) commentary.firstElementChild?.remove();
}

/**
 * A word from staff, which stays until it is dismissed.
 * @param {string} text
 */
export function pin(text) {
  const button = el("button.button", {}, gettext("Got it"));
  const notice = el("section.steady", {}, el("p", {}, text), button);
  button.addEventListener("click", () => notice.remove());
  find(".bulletins").append(notice);
}

/**
 * The table and the result sheet each have a place for it, and only one of them shows.
 * @param {string} text
 */
export function notify(text) {
  for (const place of document.querySelectorAll(".notices, .sheet-notices")) {
    const notice = el("p", {}, text);
    place.replaceChildren(notice);
    setTimeout(() => notice.remove(), NOTICE_MS);
  }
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
