// It keeps the offline page and that page's files, and nothing else. Every other page comes from the
// network, so it can never show an old game, an old release or another person's page.

/** @type {any} The pages' types know nothing of a service worker's scope. */
const worker = self;
/** @type {{page: string, files: string[], icon: string}} Set by /sw.js. */
const kept = worker.KEPT;
const CACHE = "offline";

worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(kept.files)));
  worker.skipWaiting();
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  event.waitUntil(Promise.all([dropOldFiles(), worker.registration.navigationPreload?.enable()]));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode === "navigate" && request.method === "GET") {
    const fresh = Promise.resolve(event.preloadResponse).then((early) => early ?? fetch(request));
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(fresh.catch(() => new Response(kept.page, { headers })));
  } else if (kept.files.includes(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(() => caches.match(request, { ignoreVary: true })));
  }
});

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { text, link, tag } = event.data.json();
  const options = { body: text, tag, data: link, icon: kept.icon };
  event.waitUntil(worker.registration.showNotification("Inarow", options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data, location.origin).href));
});

async function dropOldFiles() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (!kept.files.includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}

/** @param {string} address */
async function showPage(address) {
  /** @type {{url: string, focus: () => unknown}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address);
}
