/** The buttons that answer a decision, and the questions that some of them lead to. */

import { el } from "../../dom.js";
import { offersTo, parse } from "../offers.js";
import { VERBS } from "../words.js";
import { back, dice, face, row } from "./tiles.js";

/** @import { Stage, View } from "../protocol.js" */

/** @type {Partial<Record<Stage, string>>} */
const OCCASIONS = {
  robbed_kong: gettext("Rob it"),
  kong_blast: gettext("Dice kong"),
  last_tile: gettext("Last tile"),
  last_tile_blast: gettext("Last tile"),
};

/**
 * @param {View} view
 * @param {string | null} asking A verb whose offers to choose from, or `sure` to pass a win.
 */
export function claims(view, asking) {
  // A new key makes new buttons, which ignore a finger that was on its way to the old ones.
  const key = { "data-key": `${view.hand.id} ${view.you?.decision?.number} ${asking}` };
  if (asking) {
    const question = asking === "sure" ? passingAWin() : choices(view, asking);
    return el("section.slip.question.steady", { ...key, tabindex: -1 }, question);
  }
  const verbs = Object.keys(VERBS).filter((verb) => offersTo(view, verb).length);
  if (!verbs.length) return null;
  return el(
    "div.claims.steady",
    { ...key, class: verbs.length > 4 && "is-long" },
    subject(view),
    verbs.map((verb) => button(view, verb)),
  );
}

/**
 * What the decision is about.
 * @param {View} view
 */
function subject(view) {
  const { stage, active, exposed, players, kong_roll } = view.hand;
  const kongs = new Set(offersTo(view, "kong").map((offer) => parse(offer).tile));
  /** @type {Partial<Record<Stage, string[]>>} */
  const elsewhere = {
    discard: players[active]?.river.slice(-1) ?? [],
    turn: kongs.size === 1 && !offersTo(view, "win").length ? [...kongs] : [],
  };
  const occasion = OCCASIONS[stage];
  return el(
    "figure.subject",
    {},
    stage === "last_tile" ? back() : row(elsewhere[stage] ?? exposed),
    occasion && el("figcaption", {}, occasion, dice(kong_roll ?? [])),
  );
}

/**
 * @param {View} view
 * @param {string} verb
 */
function button(view, verb) {
  const offers = offersTo(view, verb);
  const needsWords = verb === "chow" ? view.you?.chow_binds : offers.some(isDiceKong);
  const asks = offers.length > 1 || needsWords;
  const text = label(view, verb, offers);
  return el(
    `button.claim.${verb === "kong" ? "to-kong" : verb}`,
    { "data-length": text.length, "data-ask": asks && verb, "data-action": !asks && offers[0] },
    el("span", {}, text),
  );
}

/**
 * @param {View} view
 * @param {string} verb
 * @param {string[]} offers
 */
function label({ hand }, verb, offers) {
  if (verb === "win" && hand.stage === "turn") return pgettext("self-drawn", "Win");
  if (verb === "pass" && hand.stage === "last_tile") return pgettext("last tile", "Pass");
  if (verb === "kong" && hand.variant !== "zhuanzhuan" && !offers.some(isDiceKong)) {
    return pgettext("with a replacement tile", "Kong");
  }
  return VERBS[verb] ?? verb;
}

/**
 * @param {View} view
 * @param {string} verb
 */
function choices(view, verb) {
  const offers = offersTo(view, verb);
  const bothWays = offers.some(isDiceKong);
  const plainKong = pgettext("with a replacement tile", "Kong");
  const options = offers.map((offer) => {
    const { tile, run } = parse(offer);
    const way = isDiceKong(offer) ? gettext("Dice kong") : plainKong;
    return el(
      "button.choice",
      { "data-action": offer },
      run.length ? run.map((each) => face(each, each === tile && "is-lit")) : face(tile),
      el("b", {}, bothWays ? way : VERBS[verb]),
    );
  });
  return [
    bothWays && note(plainKong, gettext("Draw one tile from the back of the wall, and play on.")),
    bothWays &&
      note(
        gettext("Dice kong"),
        gettext("Dice turn up two tiles, which anyone may win on. Your hand is locked for good."),
      ),
    verb === "chow" &&
      view.you?.chow_binds &&
      note(gettext("Pure suit"), gettext("After a chow, you can win only in that one suit.")),
    el("div.answers", {}, options, el("button.button", { "data-ask": "none" }, gettext("Back"))),
  ];
}

function passingAWin() {
  return [
    el("h2", {}, gettext("You can win now. Give that up?")),
    el(
      "div.answers",
      {},
      el("button.button.primary", { "data-action": "win" }, VERBS.win),
      el("button.button", { "data-sure": "true" }, gettext("Give it up")),
      el("button.button", { "data-ask": "none" }, gettext("Back")),
    ),
  ];
}

/**
 * @param {string} term
 * @param {string} meaning
 */
function note(term, meaning) {
  return el("p", {}, el("b", {}, term), meaning);
}

/** @param {string} offer */
function isDiceKong(offer) {
  return parse(offer).verb === "dice_kong";
}
