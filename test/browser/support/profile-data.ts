import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { resolveEntries } from '../../../src/profile/entry-table.ts';

export const getProfileFixturePath = (name: string) =>
  fileURLToPath(new URL(`../../fixtures/profile/${name}`, import.meta.url));

export const getButton = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

/** Reads the rows of the profile database without using the app's code. */
export function readStoredRows(page: Page) {
  return page.evaluate(async () => {
    const awaitRequest = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const database = await awaitRequest(indexedDB.open('hushpick-profile'));
    const rows = {};
    for (const name of ['profiles', 'entries', 'records', 'imports']) {
      const envelopes = await awaitRequest(database.transaction(name).objectStore(name).getAll());
      rows[name] = envelopes.map(({ value }) => JSON.parse(value));
    }
    database.close();
    return rows;
  });
}

export async function readStoredRatings(page: Page) {
  const { entries: rows } = await readStoredRows(page);
  const entries = [...Map.groupBy(rows, ({ profileId }) => profileId).values()].flatMap(resolveEntries);
  return Object.fromEntries(entries.filter((entry) => entry.rating).map((entry) => [entry.work.title, entry.rating]));
}

const UNRATED_SELECTOR = '[role=slider][aria-valuetext="Not rated"]';

/** Rates the unrated item at index `skipCount` on the screen, and returns its title without waiting for the write. */
export async function pressRatingKey(page: Page, rating: number, skipCount = 0) {
  const unrated = page.locator(UNRATED_SELECTOR).nth(skipCount);
  const label = (await unrated.getAttribute('aria-label'))!;
  await page.getByRole('slider', { name: label, exact: true }).press(String(rating));
  return label.replace('Rate ', '');
}

export async function rateNextItem(page: Page, rating: number, skipCount = 0) {
  const title = await pressRatingKey(page, rating, skipCount);
  await expect(page.getByText(`Saved: ${rating} stars for ${title}`)).toBeVisible();
  // The DOM updates shortly after the write. Until then, the next call would select the same item.
  await expect(
    page.getByRole('slider', { name: `Rate ${title}`, exact: true }).and(page.locator(UNRATED_SELECTOR)),
  ).toHaveCount(0);
  return title;
}

export async function captureDownload(page: Page, trigger: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger()]);
  return { name: download.suggestedFilename(), mimeType: '', buffer: await readFile(await download.path()) };
}

export const chooseFile = (page: Page, file) => page.locator('input[type=file]').setInputFiles(file);

/** Restores `file` as the user's own backup. */
export async function restoreBackup(page: Page, file) {
  await page.goto('./#/backup');
  await chooseFile(page, file);
  await getButton(page, 'Restore').waitFor();
  for (const choice of await page.getByRole('radio', { name: /^Mine/ }).all()) await choice.check();
  await getButton(page, 'Restore').click();
  await page.getByText('Your backup is restored.').waitFor();
}

/** Creates a backup of `entryCount` synthetic films, each with all the fields of an imported entry. */
export function createSyntheticBackup(
  entryCount: number,
  getTitle = (index: number) => `Made-up film number ${index}`,
) {
  const entries = Array.from({ length: entryCount }, (_, index) => ({
    id: `film|Made-up film number ${index}|${1950 + (index % 70)}|imdb:tt${90_000_000 + index}`,
    profileId: 'first',
    editedAt: 1.7e12 + index,
    work: {
      kind: 'film',
      title: getTitle(index),
      year: 1950 + (index % 70),
      ids: { imdb: `tt${90_000_000 + index}` },
      creators: [`Director ${index % 900}`],
      genres: ['Drama', 'Comedy'],
    },
    state: 'rated',
    rating: 0.5 + (index % 10) / 2,
    original: { value: 1 + (index % 10), min: 1, max: 10 },
    date: '2023-11-14',
  }));
  const header = { format: 'hushpick-backup', version: 1, createdAt: '2024-01-01T00:00:00Z' };
  const profiles = [{ id: 'first', name: 'Me', editedAt: 0 }];
  const buffer = Buffer.from(JSON.stringify({ ...header, profiles, imports: [], records: [], entries }));
  return { name: 'backup.json', mimeType: '', buffer };
}
