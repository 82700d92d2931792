/** A file that is too large is refused before it is sent. */

import { find } from "../dom.js";

const input = /** @type {HTMLInputElement} */ (find("[data-most-bytes]"));

input.addEventListener("change", () => {
  const { mostBytes, tooLarge = "" } = input.dataset;
  const fault = (input.files?.[0]?.size ?? 0) > Number(mostBytes) ? tooLarge : "";
  input.setCustomValidity(fault);
  find(".failure").textContent = fault;
});
