/** What a table's host adds to it: a friend room's panel, nudging, and what leaving means. */

import { find } from "../dom.js";
import { isLastHand, isMatch } from "./match.js";

/** @import { BareView, View } from "./protocol.js" */

export class Room {
  /** @type {number | null | undefined} The version that the panel was last told of. */
  #version = null;

  /** @param {View | BareView} view */
  see(view) {
    const { table, hand, you } = view;
    if (table.host.kind === "friends" && table.host.version !== this.#version) {
      document.body.dispatchEvent(new Event("room-changed"));
    }
    this.#version = table.host.version;
    find(".tool[data-command=nudge]").hidden = !(you && isMatch(table.host) && !hand?.result);
    const warning = find(".leave-warning");
    warning.textContent = costOfLeaving(view);
    warning.hidden = !warning.textContent;
  }

  /** The panel may have missed a change, so the next view refreshes it. */
  forget() {
    this.#version = null;
  }
}

/** @param {View | BareView} view */
function costOfLeaving({ table: { host }, hand, you }) {
  if (!you || !hand) return "";
  if (hand.result) {
    const isAwaited = isMatch(host) && !isLastHand(host);
    return isAwaited ? gettext("If you leave, your seat is kept and the others wait for you.") : "";
  }
  if (isMatch(host)) {
    return gettext("If you leave, auto play finishes this hand for you. Your seat is kept.");
  }
  return host.kind === "friends"
    ? gettext("If you leave, this practice hand is dropped.")
    : gettext("If you leave now, auto play finishes this hand for you, and its result counts.");
}
