// Nothing is ever cached, so no page or table can be stale. Older Chromes install only a site
// that answers when it is offline.

const OFFLINE_PAGE = "{{ offline_page|escapejs }}";

function offline() {
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  return new Response(OFFLINE_PAGE, { status: 503, headers });
}

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { mode, method } = event.request;
  if (mode === "navigate" && method === "GET") {
    event.respondWith(fetch(event.request).catch(offline));
  }
});
