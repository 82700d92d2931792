/** Posting without leaving the page. */

import { find } from "./dom.js";

/**
 * Post these fields to a form's address, with its CSRF token.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} fields
 * @returns {Promise<{ok: boolean, message?: string} | null>} Null if no JSON came back.
 */
export async function post(form, fields) {
  const token = /** @type {HTMLInputElement} */ (find("[name=csrfmiddlewaretoken]", form));
  const body = new URLSearchParams({ ...fields, [token.name]: token.value });
  try {
    const response = await fetch(form.action, { method: "POST", body, keepalive: true });
    return { ok: response.ok, message: (await response.json()).message };
  } catch {
    return null;
  }
}
