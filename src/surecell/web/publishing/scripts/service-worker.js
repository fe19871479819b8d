// Keeps the site for use offline. `surecell site` puts VERSION, and FILES with their hashes, above this.
//
// A file's address names its contents, so any copy will do. Only index.html can be out of date, and so
// the host is asked for it first. A new version takes over, and forgets the old, once no tab uses that.

const HOME = self.registration.scope;
const PREFIX = `surecell ${HOME} `; // Other sites, and other copies of this one, may share the host.
const CACHE = PREFIX + VERSION;
const INDEX = new URL("index.html", HOME).href;
const PART = /^(page|pyodide)-[0-9a-f]{16}\//; // Any other file here is the owner's, and is left alone.
const MILLISECONDS_FOR_THE_HOST = 3000;

self.addEventListener("install", (event) => event.waitUntil(keepEverything()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !address.startsWith(HOME)) return;
  const name = address.slice(HOME.length) || "index.html";
  if (name === "index.html" || name === "licences.txt") event.respondWith(fresh(request, HOME + name));
  else if (PART.test(name)) event.respondWith(kept(address).then((copy) => copy ?? fetch(request)));
});

/** If a file is missing or is not the right one, as during an upload, the browser tries again later. */
async function keepEverything() {
  const cache = await caches.open(CACHE);
  const keep = async ([name, integrity]) => {
    const address = new URL(name, HOME).href;
    await cache.put(address, (await kept(address)) ?? (await fetch(address, { integrity, cache: "no-cache" })));
  };
  await Promise.all(Object.entries(FILES).map(keep));
  await cache.add("licences.txt");
  // Last, so that a cache with an index is whole. It has no hash, since some hosts add to a page.
  const text = await (await fetch(INDEX, { cache: "no-cache" })).text();
  if (!text.includes(VERSION)) throw new Error("index.html is of another version");
  await cache.put(INDEX, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function takeOver() {
  const names = await ourCaches();
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The oldest first. */
async function ourCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

async function kept(address) {
  for (const cacheName of (await ourCaches()).reverse()) {
    const copy = await caches.match(address, { cacheName, ignoreVary: true });
    if (copy) return copy;
  }
}

/** The host's, unless it fails or is slow. */
async function fresh(request, address) {
  const asked = fetch(request, { cache: "no-cache" });
  const patience = new Promise((resolve) => setTimeout(resolve, MILLISECONDS_FOR_THE_HOST));
  const answer = await Promise.race([asked.catch(() => {}), patience]);
  return answer && answer.status < 500 ? answer : ((await kept(address)) ?? asked);
}
