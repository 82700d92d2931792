/** Shows a film on the table: a move at a time, or by itself. */

import { find } from "../dom.js";
import { IDLE } from "../table/draw/board.js";
import { finishMilliseconds } from "../table/draw/motion.js";
import { Scene } from "../table/scene.js";
import { drawSheet } from "../table/sheet/sheet.js";
import { viewOf } from "./film.js";

/** @import { Angle, Film } from "./film.js" */

const MOVE_MS = 1200;
const SPEEDS = [1, 2, 4, 0.5];

export class Projector {
  isRunning = false;
  speed = SPEEDS[0];
  #scene = new Scene();
  #nextMove = 0;
  #sheetComing = 0;
  #film;
  #onChange;

  /**
   * @param {Film} film
   * @param {Angle} angle
   * @param {() => void} onChange
   */
  constructor(film, angle, onChange) {
    this.#film = film;
    this.angle = angle;
    this.lastMove = film.frames.length - 1;
    this.#onChange = onChange;
  }

  /**
   * Cut straight to another angle, with nothing acted out. The result comes up with the last move.
   * @param {Partial<Angle>} change
   */
  cut(change = {}) {
    this.angle = { ...this.angle, ...change };
    this.#scene = new Scene();
    for (const passing of [".effects", ".notices"]) find(passing).replaceChildren();
    this.#show();
    if ("move" in change) this.cover(this.#isOver);
  }

  /** @param {number} move */
  goTo(move) {
    this.#stop();
    if (move === this.angle.move + 1 && move <= this.lastMove) this.#advance();
    else this.cut({ move: Math.min(Math.max(move, 0), this.lastMove) });
  }

  /** Play, from the start if the hand is over; or pause. */
  toggle() {
    if (this.isRunning) this.#stop();
    else if (this.lastMove) {
      const fromStart = this.angle.move === this.lastMove;
      this.isRunning = true;
      if (fromStart) this.cut({ move: 0 });
      this.#runIn(fromStart ? MOVE_MS / this.speed : 0);
    }
    this.#onChange();
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.#onChange();
  }

  /**
   * Raise a tile of the near hand, which lights its copies on the table.
   * @param {number | null} selected
   */
  select(selected) {
    this.#scene.redraw({ ...IDLE, selected });
  }

  /** @param {boolean} covered Whether the result sheet lies over the table. */
  cover(covered) {
    clearTimeout(this.#sheetComing);
    find(".scrim").hidden = !covered;
    find(".table").inert = covered;
  }

  get #isOver() {
    return Boolean(this.#film.frames[this.angle.move].hand.result);
  }

  #advance() {
    this.angle = { ...this.angle, move: this.angle.move + 1 };
    if (this.angle.move === this.lastMove) this.#stop();
    const { result } = this.#show().hand;
    if (result) this.#sheetComing = setTimeout(() => this.cover(true), finishMilliseconds(result));
  }

  /** @param {number} delay */
  #runIn(delay) {
    this.#nextMove = setTimeout(() => {
      this.#advance();
      if (this.isRunning) this.#runIn(MOVE_MS / this.speed);
    }, delay);
  }

  #stop() {
    this.isRunning = false;
    clearTimeout(this.#nextMove);
  }

  #show() {
    const view = viewOf(this.#film, this.angle);
    const { result } = view.hand;
    this.#scene.show(view);
    // The sheet says "you" of the near seat, which is true only for whoever played it.
    const you = this.angle.seat === this.#film.own ? view.you : null;
    if (result) drawSheet(find(".scrim"), { ...view, you }, result);
    this.#onChange();
    return view;
  }
}
