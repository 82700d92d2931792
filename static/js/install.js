/** Registers the service worker. Browsers have none over plain HTTP, and may refuse it anywhere. */

navigator.serviceWorker
  ?.register(document.currentScript?.dataset.worker ?? "", { updateViaCache: "all" })
  .catch(() => {});
