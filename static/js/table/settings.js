/** The switches in the menu. They take effect at once, and are saved on the account. */

import { find } from "../dom.js";
import { post } from "../forms.js";
import { notify } from "./draw/notices.js";

/** @typedef {"sound" | "vibration" | "reduced_motion" | "large_text" | "tile_digits"} Setting */

const stage = find(".stage");

/** @param {Setting} name */
export function isOn(name) {
  return stage.classList.contains(classFor(name));
}

/** @param {() => void} onChange */
export function watchSettings(onChange) {
  const form = /** @type {HTMLFormElement} */ (find("form.settings"));
  for (const input of form.querySelectorAll("input")) {
    if (input.type !== "checkbox") continue;
    const apply = () => stage.classList.toggle(classFor(input.name), input.checked);
    apply();
    input.addEventListener("change", async () => {
      apply();
      onChange();
      const reply = await post(form, { [input.name]: String(input.checked) });
      if (!reply?.ok) notify(gettext("The setting holds for now, but could not be saved."));
    });
  }
}

/** @param {string} name */
function classFor(name) {
  return `with-${name.replace("_", "-")}`;
}
