/** Draws the API's schema with Swagger UI. "Try it out" uses the reader's session, or a token. */

const reference = /** @type {HTMLElement} */ (document.getElementById("reference"));

Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode: reference,
  url: reference.dataset.schema,
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
