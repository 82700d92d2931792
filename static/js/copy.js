/** A button with `data-copied` copies the field before it, and then shows that word. */

import { hit } from "./dom.js";

document.addEventListener("click", (event) => {
  const button = hit(event, "[data-copied]");
  const field = button?.previousElementSibling;
  if (!button || !(field instanceof HTMLInputElement)) return;
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // The Clipboard API is missing over plain HTTP, which is how a home network is served.
  if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
});
