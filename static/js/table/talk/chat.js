/** Quick phrases and typed lines: saying them, and showing what the others say. */

import { el, find, hit } from "../../dom.js";
import { notify } from "../draw/notices.js";
import { isMatch } from "../match.js";
import { seatAt } from "../seating.js";
import { showBubble } from "./bubbles.js";
import { isMuted } from "./muting.js";

/** @import { BareView, Line, Request, View } from "../protocol.js" */

const LINES_KEPT = 30;

export class Chat {
  /** @type {View | BareView | null} */
  #view = null;
  /** The typed line last sent, to give back if it is refused. */
  #typed = "";
  #dialog = /** @type {HTMLDialogElement} */ (find("dialog.talk"));
  #field = /** @type {HTMLInputElement} */ (find("[name=text]", this.#dialog));
  #log = find(".log", this.#dialog);

  /** @param {(request: Request) => void} send */
  constructor(send) {
    this.#dialog.addEventListener("click", (event) => {
      const phrase = hit(event, "[data-phrase]")?.dataset.phrase;
      if (!phrase) return;
      this.#typed = "";
      send({ type: "say", phrase });
      this.#dialog.close();
    });
    find(".typing", this.#dialog).addEventListener("submit", () => {
      this.#typed = this.#field.value.trim();
      this.#field.value = "";
      if (this.#typed) send({ type: "say", text: this.#typed });
    });
  }

  /** @param {View | BareView} view */
  see(view) {
    this.#view = view;
    find(".stage").classList.toggle("is-watching", !view.you);
    find(".typing", this.#dialog).hidden = this.#log.hidden = !isMatch(view.table.host);
  }

  open() {
    this.#dialog.showModal();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {Line} line */
  hear({ seat, phrase, text }) {
    const name = this.#view?.table.seats[seat]?.name;
    const phrases = [...this.#dialog.querySelectorAll("button")];
    const words = text ?? phrases.find(({ dataset }) => dataset.phrase === phrase)?.textContent;
    if (!name || !words || isMuted(name)) return;
    if (this.#view?.hand) showBubble(seatAt(this.#view, seat), words);
    this.#log.append(el("li", {}, el("bdi", {}, name), words));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {string} reason */
  refused(reason) {
    this.#field.value ||= this.#typed;
    notify(reason);
  }
}
