/** The entry of `sw.js`, which lets the full page play offline. Only `index.html` registers it. */
declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const FILES: string[];
declare const BUILD: string;

const PREFIX = `windfall ${self.registration.scope} `;
const NETWORK_TIMEOUT_MS = 3000;
const resolveUrl = (path: string) => new URL(path, self.registration.scope).href;
const matchCache = (path: string, cacheName?: string) =>
  caches.match(resolveUrl(path), { cacheName, ignoreVary: true });
/** A redirect or a login challenge must reach the browser. Any other error status means that the host lacks the game. */
const isUsable = ({ status }: Response) => status < 400 || status === 401;

self.addEventListener("install", (event) => {
  // Files with a hash in their name never change, so the browser's own cache will do for them.
  const requests = FILES.map((path) => new Request(path, { cache: path.startsWith("assets/") ? "default" : "reload" }));
  event.waitUntil(
    caches
      .open(PREFIX + BUILD)
      .then((cache) => cache.addAll(requests))
      .then(() => self.skipWaiting()),
  );
});

/** Keeps this build, and the installed build before it for a tab that is still running that. */
async function deleteOldCaches(): Promise<void> {
  const otherNames = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD);
  let hasPreviousBuild = false;
  for (const cacheName of otherNames.reverse()) {
    // `addAll` is atomic, so a failed install leaves an empty cache.
    if (!hasPreviousBuild && (await matchCache("./", cacheName))) hasPreviousBuild = true;
    else await caches.delete(cacheName);
  }
}

self.addEventListener("activate", (event) => event.waitUntil(deleteOldCaches().then(() => self.clients.claim())));

/** The network comes first, so that a new build is there by the next visit. */
async function fetchWithCacheFallback(request: Request, path: string): Promise<Response> {
  const cached = await matchCache(path, PREFIX + BUILD);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!cached) return fresh;
  const timeout = new Promise<Response>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS, cached));
  return Promise.race([
    timeout,
    fresh.then(
      (response) => (isUsable(response) ? response : cached),
      () => cached,
    ),
  ]);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { scope } = self.registration;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "") || "./";
  if (path.startsWith("assets/")) {
    event.respondWith(matchCache(path).then((cached) => cached ?? fetch(request)));
  } else if (FILES.includes(path) || path === "index.html") {
    event.respondWith(fetchWithCacheFallback(request, path === "index.html" ? "./" : path));
  }
});

export {};
