/** A player's name plate, standing tiles, melds and river. */

import { el, find } from "../../dom.js";
import { brief, fill } from "../../text.js";
import { pointsText } from "../words.js";
import { face, meld } from "./tiles.js";

/** @import { Hand } from "../protocol.js" */
/** @import { Seat } from "../seating.js" */

const AVATARS = find("[data-avatars]").dataset.avatars;
const RIVER_ROWS = [2, 3, 4, 5, 6];
const LATIN_WIDTH = 0.65;

/**
 * @param {Seat} seat
 * @param {Hand} hand
 * @param {boolean} isActive
 */
export function seatArea(seat, hand, isActive) {
  return el(
    `section.seat.${seat.place}`,
    { class: isActive && "is-active", "aria-label": seat.name },
    el(
      seat.isOther ? "button.plate" : "div.plate",
      { class: seat.isAway && "is-away", ...(seat.isOther && opensCard(seat)) },
      avatar(seat),
      el("span.name", {}, el("small", { style: `--length: ${lengthOf(seat.name)}` }, seat.name)),
      seat.gold === null
        ? el("span.purse", {}, (seat.score > 0 ? "+" : "") + pointsText(seat.score))
        : el("span.purse.coin", {}, brief(seat.gold)),
      el("span.tags", {}, statusTag(seat), piaoTag(seat, hand)),
    ),
    seat.place !== "me" && el("div.rack", {}, standing(seat), melds(seat)),
  );
}

/**
 * The attributes of a button that opens a player's card.
 * @param {Seat} seat
 */
export function opensCard({ number }) {
  return { "data-command": "person", "data-seat": number, "aria-haspopup": "dialog" };
}

/** @param {Seat} seat */
export function avatar({ name, avatar: symbol, isDealer }) {
  return el(
    "span.avatar.hue-slate",
    {},
    symbol
      ? el("svg", { "aria-hidden": "true" }, el("use", { href: `${AVATARS}#${symbol}` }))
      : el("span", { "aria-hidden": "true" }, [...name][0]),
    isDealer &&
      el("b.dealer", { role: "img", "aria-label": gettext("Dealer") }, pgettext("dealer", "D")),
  );
}

/** @param {Seat} seat */
export function melds(seat) {
  return el("div.melds", {}, seat.melds.map(meld));
}

/**
 * The stylesheet shrinks the tiles of a long river, from the columns that each depth would need.
 * @param {Seat} seat
 * @param {boolean} hasNewest Whether its last tile is the newest discard.
 */
export function river({ place, name, river: tiles }, hasNewest) {
  const needs = RIVER_ROWS.map((rows) => `--in-${rows}: ${Math.ceil(tiles.length / rows) || 1};`);
  return el(
    `ol.river.${place}`,
    { style: needs.join(" "), "aria-label": fill(gettext("Discards of %(name)s"), { name }) },
    tiles.map((tile, index) =>
      el("li", { class: hasNewest && index === tiles.length - 1 && "last" }, face(tile)),
    ),
  );
}

/**
 * Roughly how many Chinese characters wide a name is.
 * @param {string} name
 */
function lengthOf(name) {
  return [...name].reduce((sum, letter) => sum + (letter <= "~" ? LATIN_WIDTH : 1), 0);
}

/** @param {Seat} seat */
function standing({ concealed, shown, locked }) {
  const faces = shown?.map((tile) => face(tile));
  return el(
    "div.standing",
    {},
    faces ? el("div.shown", {}, faces) : backs(concealed),
    locked && el("b.lock", { role: "img", "aria-label": gettext("Locked by a dice kong") }),
  );
}

/** @param {number} count */
function backs(count) {
  const label = ngettext("%(count)s tile in hand", "%(count)s tiles in hand", count);
  return el(
    "div.backs",
    { role: "img", "aria-label": fill(label, { count }) },
    Array.from({ length: count }, () => el("i")),
  );
}

/** @param {Seat} seat */
function statusTag({ bot, isAway, title }) {
  if (bot) return el("span.tag.status", {}, gettext("Bot"));
  if (isAway) return el("span.tag.status.away", {}, gettext("Away"));
  return title && el("span.tag.title", {}, title);
}

/**
 * @param {Seat} seat
 * @param {Hand} hand
 */
function piaoTag({ piao }, { multiplier }) {
  if (piao === null) return null;
  if (piao === 0) return el("span.tag", {}, gettext("No piao"));
  const text = fill(gettext("Piao %(amount)s"), { amount: piao * (multiplier ?? 1) });
  return el("span.tag.piao", {}, text);
}
