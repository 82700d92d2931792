/** The terms that a hand is played under. */

import { el } from "../../dom.js";
import { amount } from "../../text.js";
import { progress } from "../match.js";
import { birdsName, multiplierName, pointsText } from "../words.js";

/** @import { View } from "../protocol.js" */

const CHOWS = {
  pure_suit: gettext("Only for a pure suit"),
  any: gettext("Any"),
  none: gettext("Not allowed"),
};
const BIRDS_FROM = { winner: gettext("The winner"), dealer: gettext("Dealer") };

/** @param {View} view */
export function rate(view) {
  const { multiplier } = view.hand;
  if (multiplier === null) return [progress(view.table.host)];
  const times = view.table.host.floating ? "×" : "";
  return [`${multiplierName(view)} `, el("b", {}, times + amount(multiplier))];
}

/**
 * The options in force, as the items of a description list.
 * @param {View} view
 */
export function options(view) {
  const { multiplier, fee, options } = view.hand;
  const { birds, birds_from, piao, seven_pairs, chow, all_258_self_draw_only, cap } = options;
  const terms = [
    [gettext("Gold for a point"), multiplier !== null && amount(multiplier)],
    [gettext("Table fee"), fee > 0 && amount(fee)],
    [birdsName(view), String(birds)],
    [gettext("Birds count from"), birds > 0 && birds_from && BIRDS_FROM[birds_from]],
    [gettext("Piao"), onOrOff(piao)],
    [gettext("Seven pairs"), onOrOff(seven_pairs)],
    [gettext("Chow"), chow && CHOWS[chow]],
    [gettext("All 2-5-8 self-drawn only"), onOrOff(all_258_self_draw_only)],
    [gettext("Cap"), cap !== undefined && (cap ? pointsText(cap) : gettext("No cap"))],
  ];
  return terms.flatMap(([term, value]) => (value ? [el("dt", {}, term), el("dd", {}, value)] : []));
}

/** @param {boolean | undefined} option Undefined in a game that does not have it. */
function onOrOff(option) {
  return option !== undefined && (option ? gettext("On") : gettext("Off"));
}
