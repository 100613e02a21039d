import { readdir } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import { copyBuiltApp, removeCsp } from './support/app-copy.ts';
import { waitForCatalogCache } from './support/catalog-cache.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import {
  attemptRequestsFromPage,
  attemptRequestsFromWorker,
  PAGE_REQUEST_TYPES,
  WORKER_REQUEST_TYPES,
} from './support/cross-origin-requests.ts';
import { APP_DIRECTORY } from './support/static-host.ts';
import * as visit from './support/visit.ts';

/**
 * Starts the engine and both catalog jobs, then requests `target` from the page, each worker and a child of each
 * worker.
 */
async function attemptRequestsFromAllContexts(page, url: string, target: string) {
  // Disables `terminate`, so that job workers are still available to `evaluate` after they finish.
  await page.addInitScript(() => (Worker.prototype.terminate = () => undefined));
  const workers = [];
  page.on('worker', (worker) => workers.push(worker));
  await page.goto(`${url}#/catalogs`);
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await waitForCatalogCache(page);
  await visit.buildCatalogInApp(page, await writeFilmSources(test.info().outputPath('films')));
  await visit.expectActiveCatalog(page, 'MovieLens 32M');

  await page.evaluate(attemptRequestsFromPage, `${target}/page`);
  // The second worker only decompresses the starter catalog, and the third builds its cache.
  const [engine, , , inspector, builder] = workers;
  for (const [name, worker] of Object.entries({ engine, inspector, builder })) {
    await worker.evaluate(attemptRequestsFromWorker, `${target}/${name}`);
  }
}

test('on a first visit to a host with no headers, the browser blocks every cross-origin request', async ({
  page,
  createHost,
  crossOriginServer,
}) => {
  await attemptRequestsFromAllContexts(page, (await createHost({ headers: {} })).url, crossOriginServer.origin);
  expect(crossOriginServer.getRequestedUrls()).toEqual([]);
});

test('control: without the CSP in the page, every cross-origin request reaches the server', async ({
  page,
  createHost,
  crossOriginServer,
}) => {
  const directory = await copyBuiltApp(test.info().outputPath('site'));
  await removeCsp(directory);
  await attemptRequestsFromAllContexts(
    page,
    (await createHost({ directory, headers: {} })).url,
    crossOriginServer.origin,
  );
  const workerPaths = ['builder', 'engine', 'inspector'].flatMap((name) =>
    WORKER_REQUEST_TYPES.map((requestType) => `/${name}/${requestType}`),
  );
  await expect
    .poll(crossOriginServer.getRequestedUrls)
    .toEqual([...workerPaths, ...PAGE_REQUEST_TYPES.map((requestType) => `/page/${requestType}`)]);
});

test('the service worker adds the CSP to a worker that is loaded by URL', async ({
  page,
  crossOriginServer,
  originMonitor,
}) => {
  await page.goto('./');
  await visit.waitUntilOfflineReady(page);
  await visit.expectRecommendations(page);
  const script = (await readdir(`${APP_DIRECTORY}/assets`)).find((name) => /^reading-[\w-]{8}\.js$/.test(name));
  const [worker] = await Promise.all([
    page.waitForEvent('worker', (worker) => worker.url().endsWith(script)),
    page.evaluate((url) => void Object.assign(window, { retainedWorker: new Worker(url) }), `assets/${script}`),
  ]);
  await worker.evaluate(attemptRequestsFromWorker, crossOriginServer.origin);
  expect(crossOriginServer.getRequestedUrls()).toEqual([]);
  // The monitor flags such a worker in the app, because no CSP would apply to it on a first visit.
  expect(originMonitor.attempts.shift()).toContain("a worker outside the page's policy");
});

test('the origin monitor records a blocked request from a worker', async ({
  page,
  crossOriginServer,
  originMonitor,
}) => {
  await page.goto('./');
  await visit.expectRecommendations(page);
  await page.workers()[0].evaluate((url) => fetch(url).catch(() => undefined), `${crossOriginServer.origin}/noticed`);
  await expect.poll(() => originMonitor.attempts).toContain(`${crossOriginServer.origin}/noticed`);
  expect(crossOriginServer.getRequestedUrls()).toEqual([]);
});

test('no user activity appears in a request, URL or window title', async ({ page, createHost }) => {
  const site = await createHost();
  await page.goto(site.url);
  await visit.expectRecommendations(page);
  await visit.waitUntilOfflineReady(page);
  await page.reload({ waitUntil: 'networkidle' });
  const requestedUrls: string[] = [];
  site.server.on('request', ({ url }) => requestedUrls.push(url!));

  const title = await visit.rateFirstRecommendation(page);
  await visit.showScreen(page, 'search');
  await page.getByRole('searchbox').fill('Gattaca');
  await page.getByRole('link', { name: 'Gattaca' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Gattaca');
  expect(page.url()).toBe(`${site.url}#/item`);
  expect(await page.title()).not.toContain('Gattaca');
  await visit.expectRated(page, title);
  // Every visit checks for a new version and new catalogs, at an unpredictable time.
  expect(requestedUrls.filter((url) => url !== '/service-worker.js' && url !== '/catalogs/index.json')).toEqual([]);
});
