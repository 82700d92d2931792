/**
 * Buttons in a `.steady` group ignore a finger that was already moving when they appeared. The
 * stylesheet lets presses fall through a new group for a moment; this drops the click that such
 * a press would still make on being lifted.
 */

import { hit } from "../../dom.js";

export function steadyButtons() {
  /** @type {Event | null} */
  let press = null;
  addEventListener("pointerdown", (event) => (press = event), { capture: true });
  addEventListener(
    "click",
    (event) => {
      const group = hit(event, ".steady");
      if (group && press && event.detail > 0 && hit(press, ".steady") !== group) {
        event.preventDefault();
        event.stopPropagation();
      }
      press = null;
    },
    { capture: true },
  );
}
