/** The checks of docs/fairness.md, each with what it shows in plain words. */

import { fill } from "../text.js";
import { dealFrom, parseTiles, sorted } from "./deal.js";
import { sha256Hex } from "./sha256.js";

/** @import { Share } from "../shares.js" */
/**
 * @typedef {object} HandRecord
 * @property {string} seed
 * @property {string[]} values
 * @property {number} dealer
 * @property {string[]} hands
 * @property {string} wall
 * @property {number[][]} [dice]
 *
 * @typedef {object} Claims What the server says of the hand.
 * @property {number} hand
 * @property {string} commitment
 * @property {HandRecord} record
 * @property {number | null} own The visitor's seat.
 * @property {{name: string, bot: boolean}[]} players
 *
 * @typedef {{state: "passed" | "failed" | "unknown", text: string}} Check
 */

/**
 * @param {Claims} claims
 * @param {Share[]} shares What this browser noted before the deal: one, unless something is amiss.
 * @returns {Check[]}
 */
export function checks(claims, shares) {
  return [checkSeed(claims, shares), checkValue(claims, shares), checkTiles(claims, shares)];
}

/**
 * @param {Claims} claims
 * @param {Share[]} shares
 */
function checkSeed({ record, commitment }, shares) {
  const fingerprint = sha256Hex(record.seed);
  if (shares.length > 1) {
    return failed(
      gettext(
        "This browser was shown more than one fingerprint for a hand with this number. " +
          "Either the seed was changed, or the site was reset or restored from a backup.",
      ),
    );
  }
  if (fingerprint !== (shares[0]?.commitment ?? commitment)) {
    return failed(gettext("The seed does not fit the fingerprint that was given for it."));
  }
  return shares.length
    ? passed(gettext("The seed fits the fingerprint that this browser saw before the deal."))
    : unknown(gettext("This browser has no note of the fingerprint from before the deal."));
}

/**
 * @param {Claims} claims
 * @param {Share[]} shares
 */
function checkValue({ record: { values }, own, players }, [share]) {
  if (players.some(({ bot }, seat) => bot && values[seat])) {
    return failed(gettext("A bot has a random number, which only the server can have chosen."));
  }
  if (!share) return unknown(gettext("This browser has no note of a random number of its own."));
  const candidates = own === null ? values : [values[own]];
  if (candidates.includes(share.value)) {
    return passed(gettext("The random number that this browser sent was used in the shuffle."));
  }
  return failed(
    candidates.includes("")
      ? gettext(
          "The random number that this browser sent was not used. The server says that it came " +
            "too late. A bad connection can do that, but so can a server that wants another deal.",
        )
      : gettext(
          "The random number that this browser sent was not used: another is in its place. " +
            "Unless you had the table open in a second browser, the server has changed it.",
        ),
  );
}

/**
 * @param {Claims} claims
 * @param {Share[]} shares
 */
function checkTiles({ record, players }, [share]) {
  const { seed, values, dealer, hands, wall, dice = [] } = record;
  const due = dealFrom(seed, values, dealer);
  const same = (/** @type {unknown} */ one, /** @type {unknown} */ other) =>
    JSON.stringify(one) === JSON.stringify(other);
  const seen = share?.dealt;
  if (seen && !same(sorted(seen.tiles), due.hands[seen.seat])) {
    return failed(gettext("The tiles that this browser was dealt are not those of the shuffle."));
  }
  const dealt = hands.map((hand) => sorted(parseTiles(hand)));
  const wrong = [
    ...players
      .filter((_, seat) => !same(dealt[seat], due.hands[seat]))
      .map(({ name }) => fill(gettext("the hand of %(name)s"), { name })),
    dealt.length !== players.length && gettext("the number of hands"),
    !same(parseTiles(wall), due.wall) && gettext("the wall"),
    !same(dice, due.dice.slice(0, dice.length)) && gettext("the dice"),
  ].filter((part) => part !== false);
  if (!wrong.length) {
    return passed(gettext("Shuffling again gives the very same hands, wall and dice."));
  }
  const parts = new Intl.ListFormat(document.documentElement.lang).format(wrong);
  return failed(fill(gettext("The record differs from the shuffle in %(parts)s."), { parts }));
}

/** @type {(text: string) => Check} */
const passed = (text) => ({ state: "passed", text });
/** @type {(text: string) => Check} */
const failed = (text) => ({ state: "failed", text });
/** @type {(text: string) => Check} */
const unknown = (text) => ({ state: "unknown", text });
