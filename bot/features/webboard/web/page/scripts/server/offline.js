/** Keeps a copy of the page, so that it still opens with no network. */

const WORKER = "service-worker.js";

export async function keepOfflineCopy() {
  // The page's policy lets a script's address through only from a Trusted Types policy.
  const { trustedTypes } = /** @type {any} */ (window);
  const policy = trustedTypes?.createPolicy("worker", { createScriptURL: () => WORKER });
  await navigator.serviceWorker.register(policy?.createScriptURL(WORKER) ?? WORKER);
  await navigator.serviceWorker.ready;

  const version = new URL("../..", import.meta.url).href; // It holds the hash of all the files.
  if (await caches.match(new URL("icon.svg", version), { ignoreVary: true })) return;
  const files = [...document.querySelectorAll("link")].map((link) => link.href);
  await (await caches.open(version)).addAll([...new Set(["./", ...files])]);
  for (const name of await caches.keys()) {
    if (name !== version && name.startsWith(new URL("static/", location.href).href))
      caches.delete(name);
  }
}
