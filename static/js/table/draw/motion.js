/** Acts out what has changed between two views, on a board that already shows the later one. */

import { el, find } from "../../dom.js";
import { signed } from "../../text.js";
import { seatAt, seating } from "../seating.js";
import { VERBS, WAYS } from "../words.js";
import { flash, isCalm, move, offsetTo } from "./effects.js";
import { dice, face, row } from "./tiles.js";

/** @import { Result, TableEvent, View } from "../protocol.js" */

const CALL_MS = 1100;
const WIN_MS = 1400;
const BIRDS_MS = 2800;
const CALM_MS = 600;

/**
 * @param {View} before
 * @param {View} view
 */
export function actOut(before, view) {
  const { hand } = view;
  const sameHand = before.hand.id === hand.id;
  if (hand.roll && !(sameHand && before.hand.roll)) deal(hand.roll);
  if (!sameHand) return;
  for (const event of view.events) happen(event, before, view);
  if (!hand.result) moveGold(before, view);
  else if (!before.hand.result) finish(hand.result, view);
}

/**
 * How long the end of a hand takes to act out.
 * @param {Result} result
 */
export function finishMilliseconds({ birds }) {
  if (isCalm()) return CALM_MS;
  return birds.length ? BIRDS_MS : WIN_MS;
}

/** @param {number[]} roll */
function deal(roll) {
  flash("div.roll", find(".river.me"), 1400, dice(roll));
  for (const tiles of document.querySelectorAll(".concealed, .backs")) {
    [...tiles.children].forEach((tile, index) => {
      const timing = { duration: 200, delay: 70 * Math.floor(index / 4) };
      move(tile, [{ translate: "0 -18%" }, {}], { ...timing, fill: "backwards" });
    });
  }
}

/**
 * @param {TableEvent} event
 * @param {View} before
 * @param {View} view
 */
function happen({ kind, seat: number, tiles, roll }, before, view) {
  const seat = seatAt(view, number);
  const river = find(`.river.${seat.place}`);
  const call = (/** @type {string | undefined} */ text) => flash("b.call", river, CALL_MS, text);
  const declared = before.hand.stage === "robbed_kong";
  if (kind === "discard") {
    // A discard that was claimed at once never lands.
    const landed = seat.river.length > seatAt(before, number).river.length;
    const tile = river.lastElementChild;
    if (!landed || !tile) return;
    const from = offsetTo(tile, find(seat.isYou ? ".hand" : `.seat.${seat.place}`));
    move(tile, [{ translate: from, scale: 1.7 }, { scale: 1.5 }, {}], { duration: 300 });
  } else if (kind === "draw" || kind === "replacement") {
    const tile = seat.isYou ? document.querySelector(".concealed .drawn") : null;
    move(tile, [{ translate: "0 -35%", opacity: 0.3 }, {}], { duration: 180 });
  } else if (kind === "turn_up") {
    const outcome = tiles.length ? row(tiles) : el("p", {}, gettext("Too few stacks left"));
    flash("div.roll.turn-up", find(".compass"), 2200, dice(roll ?? []), outcome);
  } else if (kind === "take") {
    flash("div.roll.turn-up", find(".compass"), WIN_MS, gettext("Last tile"), row(tiles));
  } else if (kind === "chow" || kind === "pung") {
    call(VERBS[kind]);
    const laid = document.querySelector(
      `${seat.place === "me" ? ".hand" : `.seat.${seat.place}`} .meld:last-child`,
    );
    const from = laid && offsetTo(laid, find(`.river.${seatAt(before, before.hand.active).place}`));
    move(laid, [{ translate: from, scale: 1.3 }, {}], { duration: 350 });
  } else if (kind.endsWith("kong") && !(kind === "added_kong" && declared)) {
    call(VERBS.kong);
  }
}

/**
 * @param {View} before
 * @param {View} view
 */
function moveGold(before, view) {
  for (const { number, place, net } of seating(view)) {
    const change = net - seatAt(before, number).net;
    const selector = change > 0 ? "b.change.is-gain" : "b.change";
    if (change) flash(selector, find(`.seat.${place} .purse`), 1800, signed(change));
  }
}

/**
 * @param {Result} result
 * @param {View} view
 */
function finish({ way, winners, birds }, view) {
  const part = (/** @type {number} */ seat) => seatAt(view, seat).place;
  if (!way) {
    flash("b.call", find(".compass"), WIN_MS, gettext("Drawn"));
    return;
  }
  for (const { seat } of winners) {
    flash(
      "b.call.is-win",
      find(`.river.${part(seat)}`),
      birds.length ? CALL_MS : WIN_MS,
      WAYS[way],
    );
  }
  if (!birds.length || isCalm()) return;
  const perches = birds.map(({ tile, hits }) =>
    el(
      "span",
      { class: !hits.length && "miss" },
      hits.length ? hits.map(() => face(tile, "is-lit")) : face(tile),
    ),
  );
  flash("div.flock", find(".compass"), BIRDS_MS, perches);
  birds.forEach(({ hits }, index) => {
    hits.forEach((seat, nth) => {
      const bird = perches[index]?.children[nth];
      if (!bird) return;
      const translate = offsetTo(bird, find(`.seat.${part(seat)} .purse`));
      const timing = { delay: 1650 + 60 * index, duration: 500, easing: "ease-in-out" };
      move(bird, [{}, { translate, scale: 0.6 }], { ...timing, fill: "forwards" });
    });
  });
}
