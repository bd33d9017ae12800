/** Serves the page's files from the copy that offline.js keeps, when the bot cannot be reached. */

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.mode === "navigate" || request.url.includes("/static/")) {
    event.respondWith(fetchOrCopy(request));
  }
});

/** @param {Request} request */
async function fetchOrCopy(request) {
  const response = await fetch(request).catch(() => Response.error());
  return response.ok ? response : ((await caches.match(request, { ignoreVary: true })) ?? response);
}
