// These functions run in the browser. Each requests `target` through every available API, and resolves when all
// attempts have settled.

export async function attemptRequestsFromPage(target: string) {
  const waitForEvent = (source: EventTarget, ...events: string[]) =>
    new Promise((resolve) => events.forEach((event) => source.addEventListener(event, resolve)));
  const appendElement = (tag: string, properties: object) =>
    document.body.appendChild(Object.assign(document.createElement(tag), properties));
  const loadElement = (tag: string, properties: object) =>
    waitForEvent(appendElement(tag, properties), 'load', 'error');

  // Firefox fires no event on the element of a blocked frame.
  const frameBlocked = new Promise((resolve) =>
    document.addEventListener('securitypolicyviolation', (event) => {
      if (event.effectiveDirective === 'frame-src') resolve(event);
    }),
  );
  const attempts = [
    () => navigator.sendBeacon(`${target}/beacon`, 'secret'),
    () => fetch(`${target}/fetch`, { mode: 'no-cors', method: 'POST', body: 'secret' }),
    () => {
      const events = new EventSource(`${target}/events`);
      return waitForEvent(events, 'error').then(() => events.close());
    },
    () => waitForEvent(new WebSocket(`${target.replace('http', 'ws')}/socket`), 'error'),
    () => new FontFace('cross-origin', `url(${target}/font)`).load(),
    () => loadElement('img', { src: `${target}/image` }),
    () => loadElement('audio', { src: `${target}/audio` }),
    () => loadElement('script', { src: `${target}/script` }),
    () => loadElement('link', { rel: 'stylesheet', href: `${target}/style` }),
    () => Promise.race([loadElement('iframe', { src: `${target}/frame` }), frameBlocked]),
  ];
  // Some browsers throw synchronously on a blocked request, which must not prevent the later attempts.
  await Promise.allSettled(attempts.map(async (attempt) => attempt()));
}

export const PAGE_REQUEST_TYPES = [
  'audio',
  'beacon',
  'events',
  'fetch',
  'font',
  'frame',
  'image',
  'script',
  'socket',
  'style',
];

/** Also makes the attempts from a child worker, created in the same way as a build's threads. */
export async function attemptRequestsFromWorker(target: string) {
  const attemptCrossOriginRequests = async (baseUrl: string) => {
    await Promise.allSettled([
      fetch(`${baseUrl}/fetch`, { mode: 'no-cors', method: 'POST', body: 'secret' }),
      (async () => self.importScripts(`${baseUrl}/script`))(),
      new Promise((resolve) => (new WebSocket(`${baseUrl.replace('http', 'ws')}/socket`).onerror = resolve)),
    ]);
  };
  await attemptCrossOriginRequests(target);
  const child = new Worker(
    URL.createObjectURL(new Blob([`(${attemptCrossOriginRequests})('${target}/child').then(() => postMessage(0))`])),
  );
  await new Promise((resolve) => (child.onmessage = resolve));
}

export const WORKER_REQUEST_TYPES = ['child/fetch', 'child/script', 'child/socket', 'fetch', 'script', 'socket'];
