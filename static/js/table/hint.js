/** The coach's advice for the open decision. Only a practice table has the button. */

import { el, find, update } from "../dom.js";

/** @import { View } from "./protocol.js" */

export class Hints {
  /** The decision that a hint would now be for, if there is one. */
  #open = "";
  #button = document.querySelector("[data-command=hint]");
  #slip = find(".advice");

  /** @param {View} view */
  see({ hand, you }) {
    const decision = hand.stage !== "opening" && !you?.auto && you?.decision;
    const open = decision ? `${hand.id} ${decision.number}` : "";
    this.#button?.setAttribute("aria-disabled", String(!open));
    if (open !== this.#open) this.#show(null);
    this.#open = open;
  }

  /** Ask for a hint, or put away the one that is showing. */
  async toggle() {
    const asked = this.#open;
    if (!asked || this.#slip.hasChildNodes()) return this.#show(null);
    const reply = await fetch(this.#button?.getAttribute("data-url") ?? "")
      .then((response) => response.json())
      .catch(() => ({}));
    if (asked !== this.#open) return;
    if (`${reply.hand} ${reply.decision}` === asked) this.#show(reply.tip.text, reply.tip.action);
    else this.#show(reply.detail ?? gettext("No hint came. Try again."));
  }

  /**
   * @param {string | null} text
   * @param {string} action
   */
  #show(text, action = "") {
    update(this.#slip, text && el("p", { "data-command": "hint" }, text));
    // The tile is raised as by a first tap, so that one more plays it.
    const tile = [...document.querySelectorAll(`[data-discard="${action}"]`)].at(-1);
    if (tile instanceof HTMLElement && tile.matches("[aria-pressed=false]")) tile.click();
  }
}
