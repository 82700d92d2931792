/** The result sheet: who won, with what, and who paid whom. */

import { el, find, update } from "../../dom.js";
import { fill, signed } from "../../text.js";
import { avatar, opensCard } from "../draw/seats.js";
import { isLastHand, progress } from "../match.js";
import { seatAt, seating } from "../seating.js";
import { WAYS } from "../words.js";
import { otherHands, showdown } from "./hands.js";
import { ledger } from "./ledger.js";

/** @import { Result, View } from "../protocol.js" */
/** @import { Seat } from "../seating.js" */

const names = new Intl.ListFormat(document.documentElement.lang);

/**
 * @param {HTMLElement} sheet
 * @param {View} view
 * @param {Result} result
 */
export function drawSheet(sheet, view, result) {
  const seats = seating(view);
  const you = seats.find((seat) => seat.isYou);
  const dealer = { name: seatAt(view, result.next_dealer).name };
  const { host } = view.table;
  const outlook = isLastHand(host)
    ? gettext("The match is over")
    : fill(gettext("%(name)s has the deal next"), dealer);
  update(
    find(".sheet-top", sheet),
    el(
      "header.sheet-head",
      { id: "sheet-head" },
      el("h2.seal", { class: !result.way && "is-drawn" }, seal(view, result)),
      el(
        "p",
        {},
        el("b", {}, headline(view, result)),
        el("small", {}, [progress(host), outlook].filter(Boolean).join(" · ")),
      ),
      you && el("strong", { class: you.gold !== null && "coin" }, signed(you.net)),
    ),
    result.way && showdown(view, result),
  );
  update(find(".pages", sheet), ledger(view, result), otherHands(view, result));
  update(find(".totals", sheet), seats.map(total));
}

/**
 * @param {View} view
 * @param {Result} result
 */
function seal({ you }, { way, payer }) {
  if (!way) return gettext("Drawn");
  return way === "discard" && payer === you?.seat ? gettext("Dealt in") : WAYS[way];
}

/**
 * @param {View} view
 * @param {Result} result
 */
function headline(view, { way, winners, payer }) {
  if (!way) return gettext("Nobody won");
  const nameOf = (/** @type {number} */ seat) =>
    seat === view.you?.seat ? gettext("you") : seatAt(view, seat).name;
  const values = { winners: names.format(winners.map(({ seat }) => nameOf(seat))) };
  if (payer === null) return fill(gettext("%(winners)s won"), values);
  const sentence =
    way === "robbed_kong"
      ? gettext("%(winners)s robbed a kong from %(payer)s")
      : gettext("%(winners)s won on a tile from %(payer)s");
  return fill(sentence, { ...values, payer: nameOf(payer) });
}

/** @param {Seat} seat */
function total(seat) {
  const { name, bot, gold, score, net, isYou, isReady } = seat;
  const now =
    gold === null
      ? fill(gettext("In all %(score)s"), { score: signed(score) })
      : fill(gettext("Now %(gold)s"), { gold });
  return el(
    "li",
    { class: isYou && "is-me" },
    avatar(seat),
    el(
      "b",
      {},
      isReady && el("i.tick", { role: "img", "aria-label": gettext("Ready for the next hand") }),
      name,
    ),
    el("small", {}, bot && gold !== null ? gettext("Bot") : now),
    el("strong", { class: net !== 0 && (net > 0 ? "gain" : "loss") }, signed(net)),
    seat.isOther && el("button", { "aria-label": name, ...opensCard(seat) }),
  );
}
