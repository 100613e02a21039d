import type { Page } from '@playwright/test';
import { openAsBlob } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { getItemMetadata, getLabels, hasLabels } from '../../../src/domain/items.ts';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { selectTopK } from '../../../src/math/top-k.ts';
import { readItemStats } from '../../../src/recommender/models/item-stats.ts';

export const getPanel = (page: Page, name: string | RegExp) => page.getByRole('region', { name, exact: true });

export async function openLab(page: Page, tabName: string) {
  await page.goto('./#/lab');
  await page.getByRole('radio', { name: tabName }).check();
}

/** Returns the cells of a panel's CSV export. */
export async function downloadPanelCsv(page: Page, name: string | RegExp) {
  const pendingDownload = page.waitForEvent('download');
  await getPanel(page, name).getByRole('button', { name: 'Export' }).click();
  const text = await readFile(await (await pendingDownload).path(), 'utf8');
  return text
    .trim()
    .split('\r\n')
    .map((line) => line.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/));
}

/** Returns the cells of the data table of a panel's chart. */
export async function readPanelTable(page: Page, name: string | RegExp) {
  await getPanel(page, name).getByText('Show as a table').click();
  await getPanel(page, name).getByRole('table').waitFor();
  const rows = await getPanel(page, name).getByRole('row').all();
  return Promise.all(rows.map((row) => row.locator('th, td').allInnerTexts()));
}

/**
 * Returns dated entries with high ratings for the starter catalog's most popular horror films and low ratings for its
 * romances.
 */
export async function createHorrorFanEntries() {
  const catalog = await decodeCatalog(await openAsBlob('public/catalogs/starter.hushpick'));
  const genres = catalog.items.attributes.filter(hasLabels).find(({ role }) => role === 'genre')!;
  const popularItems = [...selectTopK(readItemStats(catalog).popularity, 2000)];
  const getTopItems = (genre: string, count: number) =>
    popularItems.filter((item) => getLabels(genres, item).join().includes(genre)).slice(0, count);
  const ratingsByItem = new Map([
    ...getTopItems('Romance', 25).map((item) => [item, 1 + (item % 4) / 2] as const),
    ...getTopItems('Horror', 90).map((item) => [item, 4 + (item % 3) / 2] as const),
  ]);
  return [...ratingsByItem].map(([item, rating], index) => ({
    work: getItemMetadata(catalog, item),
    state: 'rated' as const,
    rating,
    date: new Date(Date.UTC(2024, 0, 1 + ((index * 37) % 300))).toISOString().slice(0, 10),
  }));
}
