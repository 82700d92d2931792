/** The tiles that would complete the hand. */

import { el } from "../../dom.js";
import { fill } from "../../text.js";
import { pointsText } from "../words.js";
import { face } from "./tiles.js";

/** @import { Tile, Wait, You } from "../protocol.js" */

const MOST_AT_FULL_SIZE = 3;

/**
 * @param {You} you
 * @param {Tile | null} pointed In turn, the waits are those after discarding this.
 */
export function waits(you, pointed) {
  const after = pointed ? you.waits_after[pointed] : undefined;
  const list = after ?? you.waits;
  if (!list.length) return null;
  const count = list.reduce((sum, { unseen }) => sum + unseen, 0);
  return el(
    "section.slip.waits",
    { class: list.length > MOST_AT_FULL_SIZE && "is-long" },
    el(
      "h2",
      {},
      el("b", {}, after ? gettext("Then ready") : gettext("Ready")),
      fill(gettext("%(count)s unseen"), { count }),
    ),
    el("ul", {}, list.map(wait)),
  );
}

/** @param {Wait} wait */
function wait({ tile, unseen, value }) {
  return el(
    "li",
    { class: unseen === 0 && "is-gone" },
    face(tile),
    el(
      "p",
      {},
      el("span", {}, el("b", {}, String(unseen)), el("small", {}, pgettext("unseen", "left"))),
      value !== null && el("em", {}, pointsText(value)),
    ),
  );
}
