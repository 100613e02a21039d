/// <reference lib="webworker" />
// The page's content security policy does not apply to a service worker, so this one serves only the app's own files
// and has no access to user data.
import { PrecacheController } from 'workbox-precaching';
import { SECURITY_HEADERS } from '../src/util/content-security-policy.ts';

declare const self: ServiceWorkerGlobalScope;

/** Files under this URL have content-hashed names, and their cache key is the URL without a revision. */
const ASSETS_URL = new URL('assets/', location.href).href;

const SUBRESOURCE_DESTINATIONS: RequestDestination[] = ['script', 'style', 'font', 'image', ''];

const precache = new PrecacheController();
precache.addToCacheList(self.__WB_MANIFEST);

async function handleActivate(event: ExtendableEvent): Promise<void> {
  // Takes control of the first visit's page, so that it works offline without a reload.
  await self.clients.claim();
  // The tab that accepted the update reloads. Other tabs continue with the old files, which a later update removes.
  if ((await self.clients.matchAll()).length <= 1) await precache.activate(event);
}

function getCacheKey({ url }: Request): string | undefined {
  const { origin, pathname } = new URL(url);
  const fileUrl = origin + pathname.replace(/\/$/, '/index.html');
  return precache.getCacheKeyForURL(fileUrl) ?? (fileUrl.startsWith(ASSETS_URL) ? fileUrl : undefined);
}

async function createCachedResponse(request: Request, cacheKey: string): Promise<Response> {
  const response = (await caches.match(cacheKey, { ignoreVary: true })) ?? (await fetch(request));
  // The headers matter only for a document or a worker. A copy would be streamed through this thread, and the browser
  // would not cache its compiled code.
  if (!response.ok || SUBRESOURCE_DESTINATIONS.includes(request.destination)) return response;
  const headers = new Headers(response.headers);
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) headers.set(name, value);
  return new Response(response.body, { headers });
}

self.addEventListener('install', precache.install);
self.addEventListener('activate', (event) => event.waitUntil(handleActivate(event)));

self.addEventListener('fetch', (event) => {
  const cacheKey = event.request.method === 'GET' && getCacheKey(event.request);
  if (cacheKey) event.respondWith(createCachedResponse(event.request, cacheKey));
});

// A new version activates only after the user confirms.
self.addEventListener('message', ({ data }) => {
  if (data?.type === 'SKIP_WAITING') void self.skipWaiting();
});
