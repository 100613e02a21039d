import AxeBuilder from '@axe-core/playwright';
import { openAsBlob } from 'node:fs';
import { decodeCatalog } from '../../src/formats/catalog/catalog-file.ts';
import { expect, test } from './fixtures.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import { submitQuery } from './support/find.ts';
import { navigateTo, rateBySearch } from './support/screens.ts';
import * as visit from './support/visit.ts';

const createFilmSources = () => writeFilmSources(test.info().outputPath('films'));
const createTextFile = (name: string, text: string) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const getCatalogCards = (page) => page.getByRole('list', { name: 'Your catalogs' }).getByRole('region');

const BIKES_CSV = [
  'name,maker,frame size,price',
  ...Array.from(
    { length: 40 },
    (_, index) => `<b>Bike</b> ${index},${['Alder', 'Birch'][index % 2]},${50 + (index % 5)},€${300 + 17 * index}`,
  ),
].join('\n');

/**
 * Delays each build worker's result until `sendCommand('finish')`. `sendCommand('crash')` makes the worker throw
 * instead.
 */
async function interceptBuilds(page) {
  function patchWorker() {
    const postOriginal = self.postMessage.bind(self);
    self.postMessage = (message, transfer) => {
      if (!message.value?.threads) return postOriginal(message, transfer);
      const commandChannel = new BroadcastChannel('build');
      commandChannel.onmessage = ({ data }) => {
        if (data === 'crash') throw new Error('Simulated worker crash');
        postOriginal(message, transfer);
      };
      commandChannel.postMessage('paused');
    };
  }
  await page.addInitScript((prelude) => {
    const createOriginalUrl = URL.createObjectURL;
    URL.createObjectURL = (blob) =>
      createOriginalUrl(blob.type === 'text/javascript' ? new Blob([prelude, blob], blob) : blob);
    window.commandChannel = new BroadcastChannel('build');
    window.buildPaused = new Promise((resolve) => (window.commandChannel.onmessage = resolve));
  }, `(${patchWorker})();`);
  return {
    sendCommand: (command: string) =>
      page.evaluate((command) => window.buildPaused.then(() => window.commandChannel.postMessage(command)), command),
  };
}

test('a build continues while the user rates on another screen, and the ratings apply to the new catalog', async ({
  page,
}) => {
  const build = await interceptBuilds(page);
  await page.goto('./#/catalogs');
  await visit.buildCatalogInApp(page, await createFilmSources());
  await expect(page.getByRole('progressbar')).toBeVisible();

  // Unlike the starter's first recommendation, this title is certain to be in both catalogs.
  const title = 'The Matrix';
  await navigateTo(page, 'For you');
  await rateBySearch(page, title, 5);
  await visit.expectRecommendations(page);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await build.sendCommand('finish');
  await expect(page.getByText('Now using “MovieLens 32M”')).toBeVisible();
  await expect(page.getByText('From MovieLens 32M: 9,067 films')).toBeVisible();
  await expect(
    visit
      .getRecommendationCards(page)
      .filter({ hasText: `you gave ${title} 5 stars` })
      .first(),
  ).toBeVisible();

  await page.reload();
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
  const card = visit.getCatalogCard(page, 'MovieLens 32M');
  await expect(card).toContainText(/by 60 people · up to \w+ 20\d\d/);
  await card.getByText('Credit, terms').click();
  await expect(card).toContainText('GroupLens Research');
  await expect(card).toContainText('not for commercial use');
  await visit.expectRated(page, title);

  await navigateTo(page, 'Find');
  await submitQuery(page, 'something short and funny');
  await expect(page.getByText('Left out “short”: this catalog has no running times.')).toBeVisible();
});

test('a build uses one thread before cross-origin isolation, and every core after it', async ({ page }) => {
  const measureBuildThreadCount = async () => {
    await visit.buildCatalogInApp(page, await createFilmSources());
    await expect(page.getByText('Now using “MovieLens 32M”')).toBeVisible();
    return page.evaluate(() => performance.getEntriesByName('catalog-build')[0].detail.threads);
  };
  await page.goto('./#/catalogs');
  expect(await measureBuildThreadCount()).toBe(1);
  await visit.waitUntilOfflineReady(page);
  await page.reload();
  expect(await measureBuildThreadCount()).toBe(Math.min(16, await page.evaluate('navigator.hardwareConcurrency')));
});

for (const termination of ['cancel', 'crash']) {
  test(`a ${termination} terminates the build worker and leaves the catalogs unchanged`, async ({ page }) => {
    const build = await interceptBuilds(page);
    await page.goto('./#/catalogs');
    await visit.expectActiveCatalog(page, 'Starter catalog');
    await visit.buildCatalogInApp(page, await createFilmSources());
    await expect(page.getByRole('progressbar')).not.toHaveAttribute('aria-valuenow', '0');
    if (termination === 'cancel') await page.getByRole('button', { name: 'Cancel' }).click();
    else await build.sendCommand('crash');

    await expect(page.getByRole('button', { name: 'Build the catalog' })).toBeEnabled();
    await expect(page.getByRole('alert')).toHaveText(termination === 'crash' ? [/stopped unexpectedly/] : []);
    await expect.poll(() => page.workers().length).toBe(1);
    await page.reload();
    await visit.expectActiveCatalog(page, 'Starter catalog');
    await expect(getCatalogCards(page)).toHaveCount(1);
  });
}

test('an error names the missing file or truncated zip, and the missing file can be added', async ({ page }) => {
  const [readme, movies, ratings] = await createFilmSources();
  const input = page.locator('input[type=file]');
  await page.goto('./#/catalogs');
  await input.setInputFiles(createTextFile('ml-32m.zip', 'PK\x03\x04 and then the download broke off'));
  await expect(page.getByRole('alert')).toContainText(/ml-32m\.zip.*(cut short|damaged)/);
  await page.getByRole('button', { name: 'Remove ml-32m.zip' }).click();

  await input.setInputFiles([readme, ratings]);
  await expect(page.getByRole('alert')).toContainText('movies.csv');
  await expect(page.getByRole('button', { name: 'Build the catalog' })).toBeDisabled();
  await visit.buildCatalogInApp(page, movies);
  await visit.expectActiveCatalog(page, 'MovieLens 32M');
});

test('inferred column types are displayed, and an override is applied to the catalog', async ({ page }) => {
  await page.goto('./#/catalogs');
  await page.locator('input[type=file]').setInputFiles(createTextFile('bikes.csv', BIKES_CSV));
  await expect(page.getByLabel('Type of price')).toHaveValue('number');
  await expect(page.getByLabel('Type of maker')).toHaveValue('category');
  await expect(page.getByLabel('Type of frame size')).toHaveValue('number');
  await expect(page.getByText('<b>Bike</b> 0')).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await page.getByLabel('Type of maker').selectOption('number');
  await expect(page.getByText('40 cells cannot be read this way')).toBeVisible();
  await page.getByLabel('Type of maker').selectOption('ignore');
  await page.getByLabel('Type of frame size').selectOption('category');
  await page.getByRole('button', { name: 'Build the catalog' }).click();
  await visit.expectActiveCatalog(page, 'Bikes');

  const download = page.waitForEvent('download');
  await visit.getCatalogCard(page, 'Bikes').getByRole('button', { name: 'Export' }).click();
  const { items } = await decodeCatalog(await openAsBlob(await (await download).path()));
  expect(items.attributes.map(({ name, type }) => [name, type])).toEqual([
    ['frame size', 'category'],
    ['price', 'number'],
  ]);
  await visit.expectRecommendations(page);
});

test('catalogs can be exported, deleted, reimported and switched, and other tabs update', async ({ page }) => {
  await page.goto('./');
  const title = await visit.rateFirstRecommendation(page);
  const otherTab = await page.context().newPage();
  await otherTab.goto('./#/catalogs');
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.buildCatalogInApp(page, createTextFile('bikes.csv', BIKES_CSV));
  await visit.expectActiveCatalog(otherTab, 'Bikes');
  await visit.expectRated(page, title);
  await expect(page.getByText('No match in this catalog')).toBeVisible();

  await visit.expectActiveCatalog(page, 'Bikes');
  const bikes = visit.getCatalogCard(page, 'Bikes');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    bikes.getByRole('button', { name: 'Export' }).click(),
  ]);
  const exportPath = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(exportPath);
  await bikes.getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(getCatalogCards(page)).toHaveCount(1);
  await visit.expectActiveCatalog(otherTab, 'Starter catalog');

  await page.locator('input[type=file]').setInputFiles(exportPath);
  await visit.expectActiveCatalog(page, 'Bikes');
  await visit.getCatalogCard(page, 'Starter catalog').getByRole('button', { name: 'Use this one' }).click();
  await visit.expectActiveCatalog(page, 'Starter catalog');
  await visit.expectRated(page, title);
  await expect(page.getByText('No match in this catalog')).toBeHidden();
});
