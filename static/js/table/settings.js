/** The switches in the menu. They take effect at once, and are saved on the account. */

import { find } from "../dom.js";
import { post } from "../forms.js";
import { notify } from "./draw/notices.js";

/** @typedef {"sound" | "vibration" | "reduced_motion" | "large_text" | "tile_digits"} Setting */

const form = /** @type {HTMLFormElement} */ (find("form.settings"));

/** @param {Setting} name */
export function isOn(name) {
  return find(`[name=${name}]`, form).matches(":checked");
}

export function watchSettings() {
  const switches = [...form.querySelectorAll("input")].filter(({ type }) => type === "checkbox");
  for (const input of switches) {
    const apply = () =>
      find(".stage").classList.toggle(`with-${input.name.replace("_", "-")}`, input.checked);
    apply();
    input.addEventListener("change", async () => {
      apply();
      const reply = await post(form, { [input.name]: String(input.checked) });
      if (!reply?.ok) notify(gettext("The setting holds for now, but could not be saved."));
    });
  }
}
