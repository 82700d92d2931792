/** Brief motion over the table. None of it takes a tap or holds one up. */

import { el, find } from "../../dom.js";
import { isOn } from "../settings.js";

/** @import { Children } from "../../dom.js" */

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Show something for a moment over the middle of `anchor`.
 * @param {string} selector
 * @param {Element} anchor
 * @param {number} milliseconds
 * @param {Children} children
 */
export function flash(selector, anchor, milliseconds, ...children) {
  const { x, y } = middle(anchor);
  const style = `left: ${x}px; top: ${y}px; --lasts: ${milliseconds}ms`;
  const effect = el(selector, { style }, ...children);
  find(".effects").append(effect);
  setTimeout(() => effect.remove(), milliseconds);
  return effect;
}

/** Whether the player has asked for less motion, here or on their device. */
export function isCalm() {
  return calm.matches || isOn("reduced_motion");
}

/**
 * Move an element through keyframes, unless all is to be calm.
 * @param {Element | null} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function move(element, keyframes, timing) {
  if (!isCalm()) element?.animate(keyframes, { easing: "ease-out", ...timing });
}

/**
 * The translation that would put `element` over `target`.
 * @param {Element} element
 * @param {Element} target
 */
export function offsetTo(element, target) {
  const from = middle(element);
  const to = middle(target);
  return `${to.x - from.x}px ${to.y - from.y}px`;
}

/** @param {Element} element */
function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
