import { readFile, writeFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import { corruptCatalogCache, waitForCatalogCache } from './support/catalog-cache.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import * as visit from './support/visit.ts';

/** Returns the only worker that remains after the catalog decompression worker has terminated. */
async function getEngineWorker(page) {
  await expect.poll(() => page.workers().length).toBe(1);
  return page.workers()[0];
}

const crashWorker = (worker) =>
  worker.evaluate(() => {
    setTimeout(() => {
      throw new Error('Simulated worker crash');
    });
  });

/** Truncates every stored catalog, and the cache. */
async function corruptStoredCatalogs(page) {
  await corruptCatalogCache(page);
  await page.evaluate(async () => {
    const awaitRequest = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await awaitRequest(indexedDB.open('hushpick-catalogs'));
    const files = database.transaction('files', 'readwrite').objectStore('files');
    for (const id of await awaitRequest(files.getAllKeys()))
      files.put((await awaitRequest(files.get(id))).slice(0, 5000), id);
    await new Promise((resolve) => (files.transaction.oncomplete = resolve));
    database.close();
  });
}

test('a crashed engine restarts automatically once, and then requires a manual restart', async ({ page }) => {
  // Freezes the clock, so that both crashes fall within the restart window on any machine.
  await page.addInitScript(() => (performance.now = () => 0));
  await page.goto('./');
  const title = await visit.rateFirstRecommendation(page);

  await crashWorker(await getEngineWorker(page));
  await expect(page.getByText('stopped unexpectedly, and has been started again')).toBeVisible();
  const secondTitle = await visit.rateFirstRecommendation(page);
  expect(secondTitle).not.toBe(title);

  await crashWorker(await getEngineWorker(page));
  await expect(page.getByRole('alert')).toContainText('stopped unexpectedly');
  await visit.expectRated(page, title);
  await page.getByRole('button', { name: 'Restart' }).click();
  expect([title, secondTitle]).not.toContain(await visit.rateFirstRecommendation(page));
});

test('a corrupt copy of the hosted catalog is fetched again, and its cache is rebuilt and used', async ({ page }) => {
  await page.goto('./');
  const title = await visit.rateFirstRecommendation(page);
  await corruptStoredCatalogs(page);
  await page.reload();
  await visit.expectRecommendations(page);
  await visit.expectRated(page, title);

  await waitForCatalogCache(page);
  const requestedUrls: string[] = [];
  page.on('request', (request) => requestedUrls.push(request.url()));
  await page.goto('./');
  expect(await visit.rateFirstRecommendation(page)).not.toBe(title);
  expect(requestedUrls.join()).toContain('/engine-');
  expect(requestedUrls.join()).not.toContain('/unpack-catalog-');

  // The questions need `user-knn`, which is not in the main block.
  await corruptCatalogCache(page, 'deferred blocks');
  await page.reload();
  await page.getByRole('link', { name: 'Sharpen my picks' }).click();
  await expect(page.getByText('stopped unexpectedly, and has been started again')).toBeVisible();
  await expect(page.locator('[aria-label$="to rate"] li').first()).toBeVisible();
});

test('a corrupt user-built catalog is reported, and another can be selected', async ({ page }) => {
  await page.goto('./');
  const title = await visit.rateFirstRecommendation(page);
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.buildCatalogInApp(page, await writeFilmSources(test.info().outputPath('films')));
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  await corruptStoredCatalogs(page);

  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('This catalog is damaged');
  await visit.expectRated(page, title);
  await page.getByRole('alert').getByRole('link', { name: 'Catalogs' }).click();
  await visit.getCatalogCard(page, 'Starter catalog').getByRole('button', { name: 'Use this one' }).click();
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await visit.expectRecommendations(page);
});

test('a truncated catalog file is rejected and changes nothing', async ({ page, hushpick }) => {
  const file = await hushpick.build(await writeFilmSources(test.info().outputPath('films')));
  await writeFile(file, (await readFile(file)).subarray(0, -100));
  await page.goto('./#/catalogs');
  await page.locator('input[type=file]').setInputFiles(file);
  await expect(page.getByRole('alert')).toContainText('damaged or cut short');
  await page.reload();
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await expect(page.getByRole('list', { name: 'Your catalogs' }).getByRole('listitem')).toHaveCount(1);
});

test('when the quota is exceeded, a new catalog is rejected and the old one stays active', async ({ page }) => {
  await page.goto('./#/catalogs');
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.waitUntilOfflineReady(page);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
  });
  await visit.buildCatalogInApp(page, await writeFilmSources(test.info().outputPath('films')));
  await expect(page.getByRole('alert')).toContainText('could not be stored');
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.expectRecommendations(page);
});

test('a failed catalog download on the first visit can be retried', async ({ page, context }) => {
  await context.route('**/*.hushpick', (route) => route.abort());
  await page.goto('./');
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Restart' }).click();
  await visit.expectRecommendations(page);
});
