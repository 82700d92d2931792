/** Every payment of a hand, line by line. */

import { el } from "../../dom.js";
import { amount, fill, signed } from "../../text.js";
import { seatAt } from "../seating.js";
import { MELDS, pointsText, tileName, worthText } from "../words.js";

/** @import { Child } from "../../dom.js" */
/** @import { Meld, Payment, Result, View } from "../protocol.js" */

const MOST_AT_FULL_SIZE = 5;

/** @type {Record<string, string>} In the order of the rulebook's sums. */
const PARTS = {
  kong: pgettext("part", "kong"),
  base: pgettext("part", "base"),
  value: pgettext("part", "hand"),
  pot: pgettext("part", "pot"),
  birds: pgettext("part", "birds"),
  kongs: pgettext("part", "kongs"),
  cap: pgettext("part", "cap"),
  piao: pgettext("part", "piao"),
};

/** @type {Record<string, string>} */
const LIMITS = {
  per_opponent: gettext("%(receiver)s brought %(brought)s, and can win no more from one player."),
  gain: gettext("%(receiver)s brought %(brought)s, and can win at most twice that."),
  daily_gain: gettext("%(receiver)s has reached the daily cap on winnings."),
  loss: gettext("%(payer)s brought %(stake)s, and can lose no more."),
  daily_loss: gettext("%(payer)s has reached the daily cap on losses."),
};

/**
 * @param {View} view
 * @param {Result} result
 */
export function ledger(view, result) {
  const lines = result.payouts.flatMap(({ kong, payments }) =>
    kong
      ? kongLines(view, kong, payments)
      : [...blastLines(view, result), ...payments.map((payment) => paymentLine(view, payment))],
  );
  const { multiplier, fee } = view.hand;
  const notes = [
    !lines.length && gettext("Nobody pays anything."),
    multiplier && fill(gettext("1 pt = %(multiplier)s gold."), { multiplier }),
    fee && fill(gettext("The table fee of %(fee)s was paid at the deal."), { fee }),
  ].filter(Boolean);
  const rows = lines.reduce((count, line) => count + 1 + line.querySelectorAll("p").length, 0);
  return el(
    "ol.ledger",
    { class: rows > MOST_AT_FULL_SIZE && "is-long" },
    lines,
    notes.length > 0 && el("li.note", {}, notes.join(" ")),
  );
}

/**
 * Equal payments for a kong share one line, unless a limit cut any.
 * @param {View} view
 * @param {Meld} kong
 * @param {Payment[]} payments
 */
function kongLines(view, { kind, tiles }, payments) {
  const what = `${MELDS[kind]} ${tileName(tiles[0] ?? "")}`;
  const [first] = payments;
  if (!first || payments.length === 1 || payments.some((payment) => cutsOf(payment).length)) {
    return payments.map((payment) => paymentLine(view, payment, what));
  }
  const yours = payments.filter(({ payer }) => payer === view.you?.seat);
  const counted = yours.length ? yours : payments;
  const total = counted.reduce((sum, { gold, points }) => sum + (gold ?? points), 0);
  const who = fill(gettext("All pay %(receiver)s"), { receiver: nameOf(view, first.receiver) });
  const each = fill(gettext("%(points)s each"), { points: pointsText(first.points) });
  return [line(who, [`${what} · `, el("b", {}, each)], sum(view, counted[0] ?? first, total))];
}

/**
 * How the pot of a blast comes about.
 * @param {View} view
 * @param {Result} result
 */
function blastLines(view, { shares, worths: [worth] }) {
  if (!shares.length || !worth) return [];
  const sentence = gettext(
    "%(name)s pays out what a win on %(tile)s would have brought in: %(worth)s. " +
      "These shares make one pot for each tile won on, which its winners divide.",
  );
  const values = {
    name: seatAt(view, worth.seat).name,
    tile: tileName(worth.tile),
    worth: worthText(worth),
  };
  const owed = shares.map((share) =>
    el("p", {}, `${nameOf(view, share.payer)} · `, arithmetic(view, share)),
  );
  return [el("li.blast", {}, el("p", {}, fill(sentence, values)), owed)];
}

/**
 * @param {View} view
 * @param {Payment} payment
 * @param {string} [what] What is paid for, if it is not the win.
 */
function paymentLine(view, payment, what) {
  const { payer, receiver, points, gold } = payment;
  const who = `${nameOf(view, payer)} → ${nameOf(view, receiver)}`;
  const why = what ? [`${what} · `, el("b", {}, pointsText(points))] : arithmetic(view, payment);
  const [from, to] = [seatAt(view, payer), seatAt(view, receiver)];
  const people = { payer: from.name, stake: from.stake ?? 0 };
  const cuts = cutsOf(payment).map(([limit, cut]) =>
    el(
      "p.cut",
      {},
      el("b", {}, fill(gettext("Cut by %(cut)s: "), { cut })),
      fill(LIMITS[limit] ?? "", { ...people, receiver: to.name, brought: to.stake ?? 0 }),
    ),
  );
  const uncut = cuts.length > 0 && el("s", {}, amount(points * (view.hand.multiplier ?? 1)));
  return line(who, why, [uncut, ...sum(view, payment, gold ?? points)], cuts);
}

/**
 * Such as "base 1 + birds 4 + piao 2+0 = 7 pts".
 * @param {View} view
 * @param {Payment} payment
 */
function arithmetic(view, { payer, receiver, parts, points }) {
  const pair = [seatAt(view, receiver), seatAt(view, payer)];
  const sizes = new Map(Object.entries(parts));
  const terms = Object.entries(PARTS).flatMap(([part, name]) => {
    const size = sizes.get(part);
    if (!size) return [];
    const forDealer = part === "base" && pair.some((seat) => seat.isDealer);
    return {
      sign: size < 0 ? " − " : " + ",
      label: `${forDealer ? pgettext("part", "dealer’s base") : name}\u00a0`,
      figure: part === "piao" ? pair.map((seat) => seat.piao).join("+") : amount(Math.abs(size)),
    };
  });
  const total = el("b", {}, pointsText(points));
  if (terms.length === 1) return [terms[0]?.label, total];
  const written = terms.flatMap(({ sign, label, figure }) => [sign, label, el("b", {}, figure)]);
  return [...written.slice(1), " = ", total];
}

/**
 * An amount, signed if the viewer pays or receives it.
 * @param {View} view
 * @param {Payment} payment
 * @param {number} size
 */
function sum({ you }, { payer, receiver }, size) {
  if (receiver === you?.seat) return [el("b.gain", {}, signed(size))];
  return [payer === you?.seat ? el("b.loss", {}, signed(-size)) : amount(size)];
}

/**
 * @param {string} who
 * @param {Child[]} why
 * @param {Child[]} total
 * @param {Child[]} remarks
 */
function line(who, why, total, remarks = []) {
  const cells = [el("b.who", {}, who), el("span.why", {}, why), el("span.sum", {}, total)];
  return el("li", {}, cells, remarks);
}

/** @param {Payment} payment */
function cutsOf({ cuts }) {
  return Object.entries(cuts ?? {});
}

/**
 * @param {View} view
 * @param {number} number
 */
function nameOf(view, number) {
  const seat = seatAt(view, number);
  return seat.isYou ? gettext("you") : seat.name;
}
