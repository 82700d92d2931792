/** Between hands: when the result sheet comes up, and asking for the next hand. */

import { el, find, update } from "../../dom.js";
import { finishMilliseconds } from "../draw/motion.js";
import { seatAt } from "../seating.js";
import { drawSheet } from "../sheet/sheet.js";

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

  /** Whether there is a result that the player has not yet moved on from. */
  get isReading() {
    return Boolean(this.#view?.hand.result) && !this.#asked;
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
    this.#scrim.hidden = !covered;
    find(".table").inert = covered;
    if (covered) find(".sheet").focus();
  }

  #drawButton() {
    const button = find(".next .primary");
    const deadline = this.#seated && this.#view?.table.host.deadline;
    button.hidden = !this.#view?.you;
    button.toggleAttribute("disabled", this.#asked);
    update(
      button,
      this.#asked ? gettext("Waiting for others") : gettext("Next hand"),
      deadline ? el("small", { "data-deadline": deadline, "aria-hidden": "true" }) : null,
    );
  }
}
