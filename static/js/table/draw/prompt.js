/** The place above the hand, for whatever most needs the player's eye. */

import { el } from "../../dom.js";
import { fill } from "../../text.js";
import { seatAt } from "../seating.js";
import { claims } from "./claims.js";
import { back, dice, row } from "./tiles.js";
import { waits } from "./waits.js";

/** @import { Stage, Tile, View } from "../protocol.js" */

/** @type {Partial<Record<Stage, string>>} */
const HAPPENINGS = {
  robbed_kong: gettext("%(name)s adds to a pung"),
  kong_blast: gettext("%(name)s turned up"),
  last_tile: gettext("The last tile is on offer"),
  last_tile_blast: gettext("%(name)s took the last tile"),
  over: gettext("Won on"),
};

/**
 * @param {View} view
 * @param {Tile | null} pointed
 * @param {string | null} asking
 */
export function prompt(view, pointed, asking) {
  const { hand, you } = view;
  if (you?.auto && !hand.result) {
    const text = [el("b", {}, gettext("Auto play is on")), gettext("Tap to take over")];
    return el("div.prompt", {}, el("button.slip.take-over", { "data-auto": "off" }, text));
  }
  if (!you?.decision) return el("div.prompt", {}, happening(view) ?? (you && waits(you, null)));
  const inTurn = hand.stage === "turn" && !asking;
  const shown = [claims(view, asking), inTurn && waits(you, pointed)].filter(Boolean);
  return el("div.prompt", {}, shown.length ? shown : inTurn && turnHint(view));
}

/** @param {View} view */
function happening(view) {
  const { stage, active, exposed, result, kong_roll } = view.hand;
  const sentence = HAPPENINGS[stage];
  if (!sentence || (result && !result.way)) return null;
  return el(
    "section.slip.happening",
    {},
    el("p", {}, fill(sentence, { name: seatAt(view, active).name })),
    dice(kong_roll ?? []),
    stage === "last_tile" ? back() : row(exposed),
  );
}

/** @param {View} view */
function turnHint(view) {
  const text = seatAt(view, view.hand.active).locked
    ? gettext("Locked: discard the tile you drew")
    : gettext("Your turn: tap a tile twice, or drag it up");
  return el("p.aside", {}, text);
}
