/** The card that a tap on another player opens, to mute or report them. */

import { find, update } from "../../dom.js";
import { post } from "../../forms.js";
import { notify } from "../draw/notices.js";
import { avatar } from "../draw/seats.js";
import { isMuted, setMuted } from "./muting.js";

/** @import { Seat } from "../seating.js" */

export class PlayerCard {
  /** @type {Seat | null} */
  #seat = null;
  #dialog = /** @type {HTMLDialogElement} */ (find("dialog.person"));
  #mute = /** @type {HTMLInputElement} */ (find("[name=mute]", this.#dialog));
  #form = /** @type {HTMLFormElement} */ (find("form.report", this.#dialog));
  #failure = find(".failure", this.#dialog);

  constructor() {
    this.#mute.addEventListener("change", () => {
      if (this.#seat) setMuted(this.#seat.name, this.#mute.checked);
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#report();
    });
  }

  /** @param {Seat} seat */
  open(seat) {
    if (seat.name !== this.#seat?.name) this.#form.reset();
    this.#seat = seat;
    update(find("h2", this.#dialog), avatar({ ...seat, isDealer: false }), seat.name);
    find("details", this.#dialog).removeAttribute("open");
    this.#mute.checked = isMuted(seat.name);
    this.#failure.textContent = "";
    this.#dialog.showModal();
  }

  async #report() {
    const { reason, note } = Object.fromEntries(new FormData(this.#form));
    const fields = { position: `${this.#seat?.number}`, reason: `${reason}`, note: `${note}` };
    const reply = await post(this.#form, fields);
    const message = reply?.message ?? gettext("The report could not be sent. Try again.");
    if (!reply?.ok) {
      this.#failure.textContent = message;
      return;
    }
    this.#form.reset();
    this.#dialog.close();
    notify(message);
  }
}
