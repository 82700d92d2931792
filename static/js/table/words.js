/** What the things of the game are called. */

import { fill } from "../text.js";

/** @import { MeldKind, Objection, Tile, View, Way, Worth } from "./protocol.js" */

const RANKS = [
  pgettext("rank", "1"),
  pgettext("rank", "2"),
  pgettext("rank", "3"),
  pgettext("rank", "4"),
  pgettext("rank", "5"),
  pgettext("rank", "6"),
  pgettext("rank", "7"),
  pgettext("rank", "8"),
  pgettext("rank", "9"),
];

/** @type {Record<string, string>} */
const SUITS = {
  m: gettext("%(rank)s Characters"),
  s: gettext("%(rank)s Bamboo"),
  p: gettext("%(rank)s Dots"),
};

const WINDS = [
  pgettext("wind", "E"),
  pgettext("wind", "S"),
  pgettext("wind", "W"),
  pgettext("wind", "N"),
];

/** Solar terms, by seat. */
const BOTS = [gettext("Xiaoman"), gettext("Guyu"), gettext("Bailu"), gettext("Lidong")];

/** @type {Record<string, string>} */
export const VERBS = {
  win: gettext("Win"),
  kong: gettext("Kong"),
  dice_kong: gettext("Dice kong"),
  pung: gettext("Pung"),
  chow: gettext("Chow"),
  take: gettext("Take"),
  pass: gettext("Pass"),
};

/** @type {Record<MeldKind, string>} */
export const MELDS = {
  chow: gettext("Chow"),
  pung: gettext("Pung"),
  fed_kong: gettext("Fed kong"),
  added_kong: gettext("Added kong"),
  concealed_kong: gettext("Concealed kong"),
};

/** @type {Record<Way, string>} */
export const WAYS = {
  self_draw: pgettext("call", "Self-draw"),
  kong_flower: pgettext("call", "Kong flower"),
  last_tile: pgettext("call", "Last tile"),
  discard: pgettext("call", "Win"),
  robbed_kong: pgettext("call", "Robbed kong"),
  kong_blast: pgettext("call", "Kong blast"),
  last_tile_blast: pgettext("call", "Last-tile blast"),
};

/** @type {Record<Objection, string>} */
export const OBJECTIONS = {
  passed_win: gettext("No win on %(tile)s: you passed a win, and have not drawn since."),
  small_hand: gettext("No win on %(tile)s: a small hand cannot win on a discard."),
  all_258: gettext("No win on %(tile)s: all 2-5-8 must be self-drawn."),
};

/** @type {Record<string, string>} */
const PATTERNS = {
  all_pungs: gettext("All pungs"),
  all_melded: gettext("All melded"),
  all_258: gettext("All 2-5-8"),
  pure_suit: gettext("Pure suit"),
  seven_pairs: gettext("Seven pairs"),
  luxury: gettext("Luxury"),
  kong_flower: gettext("Kong flower"),
  robbed_kong: gettext("Robbed kong"),
  last_tile: pgettext("call", "Last tile"),
};

/** @param {Tile} tile */
export function tileName(tile) {
  return fill(SUITS[tile.charAt(1)] ?? "", { rank: RANKS[Number(tile.charAt(0)) - 1] ?? "" });
}

/** @param {number} wind From 0 for east. */
export function windName(wind) {
  return WINDS[wind] ?? "";
}

/** @param {number} seat */
export function botName(seat) {
  return BOTS[seat] ?? "";
}

/** @param {number} points */
export function pointsText(points) {
  return fill(ngettext("%(points)s pt", "%(points)s pts", points), { points });
}

/** @param {Worth} worth */
export function worthText({ patterns, value }) {
  const names = patterns.map((pattern) => PATTERNS[pattern] ?? pattern);
  return `${names.join(" · ") || gettext("Small hand")} ${pointsText(value)}`;
}

/** @param {View} view */
export function birdsName({ hand }) {
  return hand.variant === "zhuanzhuan"
    ? pgettext("Zhuanzhuan", "Birds")
    : pgettext("Tuidaohu", "Birds");
}

/** @param {View} view */
export function multiplierName({ table }) {
  return table.host.floating ? gettext("Floating") : gettext("Base");
}
