/** Counts down every element that has `data-deadline`, by the server's clock. */

const TICK_MS = 200;
const URGENT_SECONDS = 3;

export class Clock {
  #offset = 0;
  /** @type {number | null} */
  #stoppedAt = null;

  constructor() {
    setInterval(() => this.tick(), TICK_MS);
  }

  /** @param {number} now The server's time. */
  set(now) {
    this.#offset = now - Date.now(); // performance.now() stops while a phone sleeps
    this.#stoppedAt = null;
  }

  /** Stand still until set again. */
  stop() {
    this.#stoppedAt ??= Date.now();
  }

  tick() {
    const now = this.#offset + (this.#stoppedAt ?? Date.now());
    for (const face of document.querySelectorAll("[data-deadline]")) {
      if (!(face instanceof HTMLElement)) continue;
      const { deadline, seconds } = face.dataset;
      const left = Math.max(0, Number(deadline) - now) / 1000;
      const text = String(Math.ceil(left));
      if (face.textContent !== text) face.textContent = text;
      // Rounded, so that a long timer's ring is not painted again at every tick.
      if (seconds) face.style.setProperty("--left", (left / Number(seconds)).toFixed(2));
      face.classList.toggle("is-long", text.length > 2);
      face.classList.toggle("is-urgent", left <= URGENT_SECONDS);
    }
  }
}
