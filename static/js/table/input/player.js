/** Turns what the player does on the table into requests, and shows each at once. */

import { find, hit } from "../../dom.js";
import { IDLE } from "../draw/board.js";
import { anticipate, held, offersIn } from "../offers.js";
import { play } from "../sound/speaker.js";
import { watchKeys } from "./keys.js";
import { watchTiles } from "./tiles.js";

/** @import { Clock } from "../clock.js" */
/** @import { Attention } from "../draw/board.js" */
/** @import { Request, TableEvent, View } from "../protocol.js" */
/** @import { Scene } from "../scene.js" */

export class Player {
  /** @type {View | null} */
  #view = null;
  #attention = IDLE;
  /** @type {string | null} The answer to the open decision that is on its way. */
  #sent = null;
  /** The answer that would pass a win, while the player is asked if they are sure. */
  #doubted = "";
  /** @type {(() => void)[] | null} Drawing that waits until a tap has been shown. */
  #heldBack = null;
  #scene;
  #clock;
  #send;

  /**
   * @param {Scene} scene
   * @param {Clock} clock
   * @param {(request: Request) => void} send
   */
  constructor(scene, clock, send) {
    this.#scene = scene;
    this.#clock = clock;
    this.#send = send;
    const table = find(".table");
    watchTiles(table, {
      point: (pointed) => pointed !== this.#attention.pointed && this.#attend({ pointed }),
      select: (selected) => this.#select(selected),
      act: (action) => this.#act(action),
    });
    watchKeys(table);
    table.addEventListener("click", (event) => this.#press(hit(event, "button")?.dataset ?? {}));
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#attend(IDLE));
  }

  /** @param {View} view */
  see(view) {
    const before = this.#view;
    const events = view.events.filter((event) => !this.#isAnticipated(event));
    this.#view = view;
    if (!before || momentOf(before) !== momentOf(view)) {
      this.#sent = null;
      this.#attention = { ...IDLE, pointed: this.#attention.pointed };
    }
    this.#show({ ...view, events });
  }

  /** Put back an answer that was refused, or may never have arrived. */
  takeBack() {
    if (!this.#view || !this.#sent) return;
    this.#sent = null;
    this.#show({ ...this.#view, events: [] });
  }

  /** @param {TableEvent} event */
  #isAnticipated({ kind, seat, tiles }) {
    return (
      seat === this.#view?.you?.seat && `${kind} ${tiles}` === this.#sent && kind === "discard"
    );
  }

  /** @param {DOMStringMap} button */
  #press({ action, ask, sure, auto }) {
    if (action) this.#act(action);
    if (ask) this.#attend({ asking: ask === "none" ? null : ask });
    if (sure) this.#answer(this.#doubted);
    if (auto) this.#send({ type: "auto", on: auto === "on" });
  }

  /** @param {number | null} selected */
  #select(selected) {
    if (selected !== null && this.#view?.you?.auto) this.#send({ type: "auto", on: false });
    if (selected !== null) play("select");
    this.#attend({ selected });
  }

  /** @param {string} action */
  #act(action) {
    if (this.#view && action !== "win" && offersIn(this.#view).includes("win")) {
      this.#doubted = action;
      this.#attend({ asking: "sure" });
    } else {
      this.#answer(action);
    }
  }

  /** @param {string} action */
  #answer(action) {
    const view = this.#view;
    if (!view?.you?.decision || this.#sent) return;
    this.#send({ type: "act", hand: view.hand.id, decision: view.you.decision.number, action });
    this.#sent = action;
    this.#attention = IDLE;
    this.#acknowledge();
    this.#show({ ...view, events: [] }, true);
  }

  /** A whole view takes a slow phone several frames to draw, so the tap gets one to itself first. */
  #acknowledge() {
    if (this.#heldBack) return;
    const table = find(".table");
    table.classList.add("is-answered");
    this.#heldBack = [];
    requestAnimationFrame(() =>
      setTimeout(() => {
        const drawings = this.#heldBack ?? [];
        this.#heldBack = null;
        table.classList.remove("is-answered");
        for (const draw of drawings) draw();
      }),
    );
  }

  /** @param {Partial<Attention>} change */
  #attend(change) {
    this.#attention = { ...this.#attention, ...change };
    this.#scene.redraw(this.#attention);
    if (change.asking) find(".question").focus({ preventScroll: true });
  }

  /**
   * @param {View} view
   * @param {boolean} isNews Whether the answer on its way has yet to be acted out.
   */
  #show(view, isNews = false) {
    const shown = this.#sent ? anticipate(view, this.#sent) : view;
    const events = isNews ? shown.events : view.events;
    const draw = () => {
      this.#scene.show({ ...shown, events }, this.#attention);
      drawAutoButton(shown);
      this.#clock.tick();
    };
    if (this.#heldBack) this.#heldBack.push(draw);
    else draw();
  }
}

/**
 * A selection, a question and an answer last for as long as this stays the same.
 * @param {View} view
 */
function momentOf({ hand, you }) {
  return `${hand.id} ${you?.decision?.number} ${you && held(you)}`;
}

/** @param {View} view */
function drawAutoButton({ hand, you }) {
  const button = find(".tool[data-auto]");
  const inTurn = hand.stage === "turn" && hand.active === you?.seat;
  button.hidden = !you || hand.stage === "over" || (hand.variant === "xiangyin" && inTurn);
  button.dataset.auto = you?.auto ? "off" : "on";
  button.setAttribute("aria-pressed", String(Boolean(you?.auto)));
}
