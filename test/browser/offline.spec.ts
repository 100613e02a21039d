import { readdir } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import { copyBuiltApp, isNewVersion, publishNewVersion } from './support/app-copy.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import { captureDownload, getButton } from './support/profile-data.ts';
import { APP_DIRECTORY } from './support/static-host.ts';
import * as visit from './support/visit.ts';

test('at a sub-path on a host with no headers, everything works after the host stops', async ({ page, createHost }) => {
  const site = await createHost({ path: '/some/where/', headers: {} });
  await page.goto(site.url);
  const title = await visit.rateFirstRecommendation(page);
  await visit.waitUntilOfflineReady(page);
  await site.stop();

  // This screen has not been loaded yet, and the page is still that of the first visit.
  await visit.expectRated(page, title);

  await page.goto(`${site.url}?from=home-screen`);
  const secondTitle = await visit.rateFirstRecommendation(page);
  expect(secondTitle).not.toBe(title);
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.buildCatalogInApp(page, await writeFilmSources(test.info().outputPath('films')));
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  await visit.expectRated(page, title);
});

test('every app file is cached for offline use, except those of search by meaning, which load on request', async ({
  page,
  site,
}) => {
  await page.goto('./');
  await visit.waitUntilOfflineReady(page);
  await site.stop();
  const files = (await readdir(`${APP_DIRECTORY}/assets`)).map((name) => `assets/${name}`);
  const missing = await page.evaluate(
    async (paths) => {
      const responses = await Promise.allSettled(paths.map((path) => fetch(path)));
      return paths.filter((_, index) => responses[index].status === 'rejected');
    },
    [...files, 'manifest.webmanifest', 'not-a-file.js'],
  );
  expect(missing).toEqual([
    expect.stringMatching(/ort-.*\.wasm$/),
    expect.stringMatching(/\.vectors$/),
    'not-a-file.js',
  ]);
});

test('the second load is cross-origin isolated, and the first load does not trigger a reload', async ({ page }) => {
  let loadCount = 0;
  page.on('load', () => loadCount++);
  await page.goto('./');
  await visit.waitUntilOfflineReady(page);
  await visit.expectRecommendations(page);
  expect({ loads: loadCount, isolated: await page.evaluate('crossOriginIsolated') }).toEqual({
    loads: 1,
    isolated: false,
  });
  await page.reload();
  expect(await page.evaluate('crossOriginIsolated')).toBe(true);
});

test('the browser reports the app as installable', async ({ playwright, launchOptions, createHost, originMonitor }) => {
  // Chromium cannot install apps from the incognito context that the other tests use.
  const context = await playwright.chromium.launchPersistentContext(test.info().outputPath('profile'), launchOptions);
  originMonitor.watchContext(context);
  const page = await context.newPage();
  await page.goto((await createHost({ path: '/films/' })).url);
  const devtools = await context.newCDPSession(page);
  const manifest = await devtools.send('Page.getAppManifest');
  expect(manifest.errors).toEqual([]);
  expect(manifest.manifest.startUrl).toMatch(/\/films\/$/);
  expect(await devtools.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
  await context.close();
});

test('an update prompts first, preserves the profile and catalog, and leaves an old tab working', async ({
  page,
  createHost,
}) => {
  const directory = await copyBuiltApp(test.info().outputPath('site'));
  const site = await createHost({ directory });
  await page.goto(site.url);
  const title = await visit.rateFirstRecommendation(page);
  await visit.waitUntilOfflineReady(page);
  const oldTab = await page.context().newPage();
  await oldTab.goto(site.url);
  await visit.expectRecommendations(oldTab);

  await publishNewVersion(directory);
  await page.reload();
  await expect(page.getByText('A new version of Hushpick is ready')).toBeVisible();
  expect(await page.evaluate(isNewVersion)).toBe(false);

  await site.stop();
  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload to update' }).click()]);
  expect(await page.evaluate(isNewVersion)).toBe(true);
  await visit.expectRated(page, title);
  await visit.expectRecommendations(page);

  await expect(oldTab.getByText('Hushpick has been updated')).toBeVisible();
  expect(await oldTab.evaluate(isNewVersion)).toBe(false);
  const secondTitle = await visit.rateFirstRecommendation(oldTab);
  await visit.expectRated(page, secondTitle);
  // The old tab has not loaded this screen or its worker, and their file names differ in the new version.
  await visit.showScreen(oldTab, 'backup');
  const backup = await captureDownload(oldTab, () => getButton(oldTab, 'Back up now').click());
  expect(JSON.parse(backup.buffer.toString()).entries).toHaveLength(2);
});

test('an update with no other tab open deletes the cached files of the old version', async ({ page, createHost }) => {
  const directory = await copyBuiltApp(test.info().outputPath('site'));
  await page.goto((await createHost({ directory })).url);
  await visit.waitUntilOfflineReady(page);
  const countCachedFiles = () =>
    page.evaluate(async () => (await (await caches.open((await caches.keys())[0])).keys()).length);
  const singleVersionCount = await countCachedFiles();
  await publishNewVersion(directory);
  await page.reload();
  await expect(getButton(page, 'Reload to update')).toBeVisible();
  expect(await countCachedFiles()).toBeGreaterThan(singleVersionCount);
  await Promise.all([page.waitForEvent('load'), getButton(page, 'Reload to update').click()]);
  expect(await countCachedFiles()).toBe(singleVersionCount);
});
