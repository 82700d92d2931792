/** A connection to a table that notices when it has died, and comes back by itself. */

/** @import { Message, Request } from "./protocol.js" */

const QUIET_MS = 5000;
const DOUBT_MS = 1000;
const PATIENCE_MS = 5000;
const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;

export class TableSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #failures = 0;
  #heardAt = 0;
  #dismissed = false;
  #url;
  #listener;

  /**
   * @param {string} path
   * @param {{onMessage(message: Message): void, onDoubt(): void, onLost(): void}} listener
   */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    addEventListener("online", () => this.#startOver());
    addEventListener("offline", () => this.#startOver());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  connect() {
    this.#close();
    this.#dismissed = false;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => this.#retry();
    this.#after(2 * PATIENCE_MS, () => this.#retry());
  }

  /** @param {Request} request */
  send(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** @param {Message} message */
  #hear(message) {
    this.#failures = 0;
    this.#heardAt = Date.now();
    this.#after(QUIET_MS, () => this.#ping());
    if (message.type === "goodbye") {
      this.#dismissed = true;
      this.#close();
    }
    this.#listener.onMessage(message);
  }

  #ping() {
    this.send({ type: "ping" });
    this.#after(DOUBT_MS, () => {
      this.#listener.onDoubt();
      this.#after(PATIENCE_MS - DOUBT_MS, () => this.#retry());
    });
  }

  /** Timers stand still on a locked phone, so a long silence is not waited out a second time. */
  #wake() {
    const heardLately = Date.now() - this.#heardAt < QUIET_MS + PATIENCE_MS;
    if (heardLately && this.#socket?.readyState === WebSocket.OPEN) this.#ping();
    else this.#startOver();
  }

  #startOver() {
    if (this.#dismissed) return;
    this.#listener.onLost();
    this.connect();
  }

  #retry() {
    this.#close();
    this.#listener.onLost();
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps a restarted server from getting everybody back in one instant.
    this.#after(delay * (0.5 + Math.random() / 2), () => this.connect());
  }

  #close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} step The one thing that is to happen next.
   */
  #after(milliseconds, step) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(step, milliseconds);
  }
}
