import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { submitQuery } from './support/find.ts';
import { getRecommendationCards, getTitles, openWithLibrary } from './support/screens.ts';
import { showScreen } from './support/visit.ts';

const EXPORT_FILES = {
  'ratings.csv': 'Date,Name,Year,Letterboxd URI,Rating\n2020-01-02,Heat,1995,https://boxd.it/2bg8,4\n',
};
const DATASET_FILES = {
  'movies.csv': 'movieId,title,genres\n1,Heat (1995),Crime\n',
  'ratings.csv': 'userId,movieId,rating,timestamp\n1,1,4,1000000000\n',
};
const TABLE_FILES = { 'laptops.csv': 'Model,Price,Weight\nAero,900,1.2\nBolt,700,2.1\nCirrus,1200,1.0\n' };

const getButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function dropFiles(page: Page, path: string, textsByName: Record<string, string>) {
  await showScreen(page, path);
  await page.getByRole('heading', { level: 1 }).waitFor();
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of files) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(textsByName));
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test.beforeEach(({ page }) => openWithLibrary(page, SCI_FI_FAN_ENTRIES));

test('a backup dropped on Catalogs is previewed on Backup', async ({ page }) => {
  await showScreen(page, 'backup');
  const download = page.waitForEvent('download');
  await page
    .getByRole('button', { name: /^Back up/ })
    .first()
    .click();
  await dropFiles(page, 'catalogs', { 'copy.json': await readFile(await (await download).path(), 'utf8') });
  await expect(page.getByText('It holds nothing new.')).toBeVisible();
  await expect(page).toHaveURL(/#\/backup$/);
});

test('an export dropped on Find is previewed on Import', async ({ page }) => {
  await dropFiles(page, 'find', EXPORT_FILES);
  await expect(page.getByText(/^1 row: 1 title/)).toBeVisible();
  await expect(page).toHaveURL(/#\/import$/);
});

test('a data set dropped on Library is listed on Catalogs', async ({ page }) => {
  await dropFiles(page, 'library', DATASET_FILES);
  await expect(page.getByText('movies.csv').first()).toBeVisible();
  await expect(page).toHaveURL(/#\/catalogs$/);
});

test('a taste file dropped on Backup is read on People', async ({ page }) => {
  await dropFiles(page, 'backup', { 'friend.json': '{"format":"hushpick-taste"}' });
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(page).toHaveURL(/#\/people$/);
});

test('an unrecognized table is routed by the screen that it is dropped on', async ({ page }) => {
  await dropFiles(page, 'catalogs', TABLE_FILES);
  await expect(page.getByText('laptops.csv').first()).toBeVisible();
  await expect(page).toHaveURL(/#\/catalogs$/);
  await dropFiles(page, 'library', TABLE_FILES);
  await expect(page).toHaveURL(/#\/import$/);
});

test.describe('without the service worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('saved filters and the other controls remain when the filter control fails to load', async ({ page }) => {
    await getButton(page, 'Filters').click();
    await submitQuery(page, 'since 2010');
    await getButton(page, 'Done').click();
    await expect(getRecommendationCards(page)).toHaveText(Array.from({ length: 12 }, () => / 20[12]\d /));
    const filteredTitles = await getTitles(getRecommendationCards(page));

    await page.route(/PersistentFilterControl.*\.js$/, (route) => route.abort());
    await page.reload();
    await expect(getButton(page, 'Occasion')).toBeVisible();
    await expect(getButton(page, 'Filters')).toHaveCount(0);
    await expect.poll(() => getTitles(getRecommendationCards(page))).toEqual(filteredTitles);
  });
});

test('the second click of a double click follows no link', async ({ page }) => {
  await showScreen(page, 'library');
  const entryCount = await page.evaluate(() => history.length);
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'More' }).dblclick();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('More');
  await page.getByRole('link', { name: /^Settings/ }).dispatchEvent('click', { detail: 2 });
  expect(await page.evaluate(() => [location.hash, history.length])).toEqual(['#/more', entryCount + 1]);
});
