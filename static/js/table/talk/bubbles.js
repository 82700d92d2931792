/** A player's words, shown for a while beside their name. */

import { el, find } from "../../dom.js";

/** @import { Seat } from "../seating.js" */

const SHORTEST_MS = 3500;
const LETTER_MS = 50;

/**
 * @param {Seat} seat
 * @param {string} words
 */
export function showBubble({ number, place, name }, words) {
  const layer = find(".bubbles");
  const onSheet = !find(".scrim").hidden;
  const speaker = find(onSheet ? `.totals li:nth-child(${number + 1})` : `.seat.${place} .plate`);
  const bubble = el("p", { "data-seat": number }, el("bdi.unseen", {}, `${name}: `), words);
  layer.querySelector(`[data-seat="${number}"]`)?.remove();
  layer.append(bubble);
  position(/** @type {HTMLElement} */ (bubble), speaker, onSheet || place === "me");
  setTimeout(() => bubble.remove(), SHORTEST_MS + LETTER_MS * words.length);
}

/**
 * Keep the bubble on the screen, with its tail at the speaker's avatar.
 * @param {HTMLElement} bubble
 * @param {HTMLElement} speaker
 * @param {boolean} isAbove
 */
function position(bubble, speaker, isAbove) {
  const layer = find(".bubbles").getBoundingClientRect();
  const { left, top, bottom } = speaker.getBoundingClientRect();
  const x = Math.min(left - layer.left, layer.width - bubble.offsetWidth);
  const y = isAbove ? top - bubble.offsetHeight : bottom;
  bubble.classList.toggle("is-above", isAbove);
  bubble.style.cssText = `left: ${x}px; top: ${y - layer.top}px; --tail: ${left - layer.left - x}px`;
}
