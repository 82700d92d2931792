/** Between hands: when the result sheet comes up, and asking for the next hand. */

import { el, find, update } from "../../dom.js";
import { finishMilliseconds } from "../draw/motion.js";
import { isLastHand, isMatch } from "../match.js";
import { seatAt } from "../seating.js";
import { drawSheet } from "../sheet/sheet.js";
import { play } from "../sound/speaker.js";

/** @import { Request, View } from "../protocol.js" */

export class Interval {
  /** @type {View | null} */
  #view = null;
  #asked = false;
  #seated = true;
  #timer = 0;
  #scrim = find(".scrim");

  /** @param {(request: Request) => void} send */
  constructor(send) {
    // Once the seat is gone, the form is left to post: it queues for the room again.
    find("form.next").addEventListener("submit", (event) => {
      if (!this.#seated) return;
      event.preventDefault();
      send({ type: "ready" });
      this.#asked = true;
      this.#drawButton();
    });
  }

  /** Whether the sheet has a way onward that needs no seat, and the player has yet to take it. */
  get outlastsSeat() {
    if (!this.#view?.hand.result) return false;
    const { host } = this.#view.table;
    return host.kind === "gold" ? !this.#asked : isLastHand(host);
  }

  /** @param {View} view */
  see(view) {
    const before = this.#view?.hand;
    const { id, result } = view.hand;
    this.#view = view;
    if (before?.id !== id) this.#asked = false;
    if (view.you && seatAt(view, view.you.seat).isReady) this.#asked = true;
    if (!result) {
      clearTimeout(this.#timer);
      this.#cover(false);
      return;
    }
    drawSheet(this.#scrim, view, result);
    const afterwards = find(".afterwards");
    afterwards.hidden = !view.you;
    afterwards.setAttribute("href", `${afterwards.dataset.hands}${id}/`);
    this.#drawButton();
    if (before?.id === id && before.result) return;
    find(`.tabs [value=${result.payouts.length ? "ledger" : "hands"}]`).click();
    const delay = before?.id === id ? finishMilliseconds(result) : 0;
    this.#timer = setTimeout(() => this.#cover(true), delay);
  }

  /** Offer the button again, since the request may never have arrived. */
  takeBack() {
    this.#asked = false;
    this.#drawButton();
  }

  unseat() {
    this.#seated = false;
    this.#drawButton();
  }

  /** @param {boolean} covered */
  #cover(covered) {
    // Bubbles point at names, which are about to move.
    if (this.#scrim.hidden === covered) find(".bubbles").replaceChildren();
    this.#scrim.hidden = !covered;
    find(".table").inert = covered;
    if (!covered) return;
    find(".sheet").focus();
    const you = this.#view?.you;
    if (this.#view && you && seatAt(this.#view, you.seat).net > 0) play("gold");
  }

  #drawButton() {
    if (!this.#view) return;
    const { table, you } = this.#view;
    const button = find(".next button.primary");
    const deadline = this.#seated && table.host.deadline;
    const isOver = isLastHand(table.host);
    const mayNudge = this.#asked && isMatch(table.host) && !isOver;
    find(".next .to-scores").hidden = !isOver;
    find(".next [data-command=nudge]").hidden = !mayNudge;
    find(".next [data-command=leave]").hidden = mayNudge;
    button.hidden = !you || isOver;
    button.toggleAttribute("disabled", this.#asked);
    update(
      button,
      this.#asked ? gettext("Waiting for others") : gettext("Next hand"),
      deadline ? el("small", { "data-deadline": deadline, "aria-hidden": "true" }) : null,
    );
  }
}
