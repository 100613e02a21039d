import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { loadDatabaseDump, readProfileFixture } from '../support/database-dump.ts';
import { expect, test } from './fixtures.ts';
import {
  chooseFile,
  getButton,
  getProfileFixturePath,
  readStoredRatings,
  readStoredRows,
  restoreBackup,
} from './support/profile-data.ts';
import { expectAccessible, getToast, openWithLibrary } from './support/screens.ts';

const HEAT = { kind: 'film', title: 'Heat', year: 1995, ids: { movielens: '6' } };
const BACKUP_PATH = getProfileFixturePath('backup-v2.json');

const getLibraryRows = (page: Page) => page.getByRole('region', { name: 'Your titles' }).getByRole('article');
const getChangedCells = (page: Page) => page.getByRole('region', { name: 'Titles that change' }).getByRole('cell');

async function previewImport(page: Page, ...lines: string[]) {
  await page.goto('./#/library');
  await page.goto('./#/import');
  await chooseFile(page, { name: 'ratings.csv', mimeType: '', buffer: Buffer.from(lines.join('\n')) });
}

async function commitImport(page: Page) {
  await getButton(page, /^Import \d/).click();
  await getButton(page, 'Import more').click();
}

test('an unrelated backup gets its own profile or is merged on request, and a restore is undone', async ({ page }) => {
  await openWithLibrary(page, [{ work: HEAT, state: 'rated', rating: 2 }], './#/backup');
  const rowsBefore = await readStoredRows(page);
  await chooseFile(page, BACKUP_PATH);
  await expect(page.getByRole('radio', { name: /^Someone else’s/ })).toBeChecked();
  await expect(page.getByRole('heading', { name: 'Me 2 (a new profile)' })).toBeVisible();
  await expect(getChangedCells(page)).toHaveCount(0);

  await page.getByRole('radio', { name: 'Mine: merge it with Me' }).check();
  await expect(getChangedCells(page)).toHaveText(['Heat (1995)', '2 stars', '4 stars, liked']);
  await expectAccessible(page);
  await getButton(page, 'Restore').dblclick();
  await expect(page.getByText('Your backup is restored.')).toBeVisible();

  await page.reload();
  await getButton(page, 'Undo this restore').click();
  await getButton(page, 'Undo the restore').click();
  await expect(getToast(page)).toContainText('The restore was undone');
  expect(await readStoredRows(page)).toEqual(rowsBefore);
  await expect(getButton(page, 'Undo this restore')).toBeHidden();
  await page.goto('./#/library');
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuenow', '2');
});

test('one film from two services is one row, which can be separated', async ({ page }) => {
  await previewImport(page, 'Date,Name,Year,Letterboxd URI,Rating', '2020-01-20,The Matrix,1999,https://boxd.it/a,3');
  await commitImport(page);
  await previewImport(
    page,
    'Const,Your Rating,Date Rated,Title,Title Type,Year',
    'tt0133093,10,2021-01-20,"Matrix, The",Movie,1999',
  );
  await expect(getChangedCells(page)).toHaveText(['The Matrix (1999)', '3 stars', '5 stars']);
  await commitImport(page);
  await page.goto('./#/library');
  await expect(getLibraryRows(page)).toHaveCount(1);

  await page.getByRole('link', { name: 'The Matrix', exact: true }).click();
  await expect(page.getByText('Shown as one title: The Matrix (1999) and Matrix, The (1999).')).toBeVisible();
  await getButton(page, 'Separate them').click();
  await expect(getToast(page)).toContainText('separate titles');
  await page.goto('./#/library');
  await page.reload();
  await expect(getLibraryRows(page).first()).toContainText('Action');
  await expect(getLibraryRows(page)).toHaveCount(2);
});

test('stored entries that match one item become one row', async ({ page }) => {
  const variant = { kind: 'film', title: 'HEAT', year: 1995, ids: { imdb: 'tt0113277' } };
  const entries = [HEAT, variant].map((work, index) => ({ work, state: 'rated' as const, rating: 2 + index }));
  await openWithLibrary(page, entries, './#/library');
  await expect(getLibraryRows(page)).toHaveCount(1);
  await expect(page.getByRole('slider', { name: 'Rate Heat' })).toHaveAttribute('aria-valuenow', '3');
});

test('a double click on "Remove rating" counts once, and is undone', async ({ page }) => {
  await openWithLibrary(page, [{ work: HEAT, state: 'rated', rating: 4, liked: true }], './#/library');
  await getButton(page, 'Remove rating: Heat').dblclick({ delay: 100 });
  await expect(getToast(page)).toContainText('Rating removed for Heat');
  await expect(getButton(page, 'Seen it: Heat')).toHaveAttribute('aria-pressed', 'true');
  await getButton(page, 'Undo').click();
  await expect.poll(() => readStoredRatings(page)).toEqual({ Heat: 4 });
});

test('a double click on the stars rates one title', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('article').first().getByRole('slider').hover();
  await page.mouse.down();
  await page.mouse.up();
  await expect(getToast(page)).toContainText('Saved');
  await page.locator('[role=slider][aria-valuetext="Not rated"]').first().dispatchEvent('click', { detail: 2 });
  await getButton(page, 'Undo').click();
  await expect(getToast(page)).toContainText('Undone');
  expect(await readStoredRatings(page)).toEqual({});
});

test('a double click skips one set of titles, and starts one blind test', async ({ page }) => {
  const readRecordValues = async (type: string) =>
    (await readStoredRows(page)).records.filter((record) => record.type === type).map(({ value }) => value);
  await page.goto('./');
  await page.getByRole('article').first().waitFor();
  const titleCount = await page.getByRole('article').count();
  await page.getByRole('button', { name: "I haven't seen any of these" }).dblclick({ delay: 200 });
  await expect.poll(async () => (await readRecordValues('not-seen'))[0]?.length).toBe(titleCount);

  await restoreBackup(page, BACKUP_PATH);
  await page.goto('./#/lab');
  await page.getByRole('radio', { name: 'Blind test', exact: true }).check();
  await getButton(page, 'Start a blind test').dblclick();
  await expect.poll(() => readRecordValues('blind-test')).toHaveLength(1);
  expect((await readRecordValues('not-seen'))[0]).toHaveLength(titleCount);
});

test('"Add a title" changes nothing if the library has the title', async ({ page }) => {
  const uncatalogued = { kind: 'film', title: 'Zzyzx Holiday', year: 2031, ids: { letterboxd: 'a' } };
  const entries = [HEAT, uncatalogued].map((work) => ({ work, state: 'rated' as const, rating: 4 }));
  await openWithLibrary(page, entries, './#/library');
  const rowsBefore = await readStoredRows(page);
  await getButton(page, 'Add a title').click();
  for (const [title, year, storedTitle] of [
    ['heat', '1995', 'Heat'],
    ['zzyzx holiday', '', 'Zzyzx Holiday'],
  ]) {
    await page.getByLabel('Title', { exact: true }).fill(title);
    await page.getByLabel('Year', { exact: true }).fill(year);
    await getButton(page, 'Add to library').click();
    await expect(page.getByText(`${storedTitle} is already in your library`)).toBeVisible();
  }
  expect(await readStoredRows(page)).toEqual(rowsBefore);
});

test('an installed iOS app records a backup only once the share sheet has saved it', async ({ page }) => {
  await page.addInitScript(() => {
    const errorNames = ['AbortError', 'NotAllowedError'];
    const share = async ({ files: [file] }) => {
      window.shareCount = (window.shareCount ?? 0) + 1;
      if (errorNames.length > 0) throw new DOMException('', errorNames.shift());
      window.sharedText = await file.text();
    };
    Object.assign(navigator, { standalone: true, share });
  });
  await openWithLibrary(page, [{ work: HEAT, state: 'seen' }], './#/backup');
  for (const shareCount of [1, 2]) {
    await getButton(page, 'Back up now').click();
    await page.waitForFunction((count) => window.shareCount === count, shareCount);
    await expect(page.getByText('No backup has been made')).toBeVisible();
  }
  await expect(page.getByText('The backup is not saved yet.')).toBeVisible();
  await getButton(page, 'Back up now').click();
  await expect(page.getByText('Last backup:')).toBeVisible();
  expect(await page.evaluate(() => window.sharedText)).toContain('"Heat"');
});

test('the migration waits for a version 1 tab, and includes its last write', async ({ page, context }) => {
  const oldTab = await context.newPage();
  await oldTab.goto('./licences.txt');
  await oldTab.evaluate(loadDatabaseDump, readProfileFixture('complete-database-v1.json'));
  await oldTab.evaluate(async (work) => {
    const request = indexedDB.open('hushpick-profile', 1);
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.onversionchange = () => {
      const row = {
        id: 'film|Heat|1995|movielens:6',
        profileId: 'first',
        editedAt: 1,
        work,
        state: 'rated',
        rating: 1,
      };
      request.result.transaction('entries', 'readwrite').objectStore('entries').put(row);
      request.result.close();
    };
  }, HEAT);
  await page.goto('./#/library');
  await expect(page.getByRole('radio', { name: 'Rated 8', exact: true })).toBeAttached();
  expect(await readStoredRatings(page)).toMatchObject({ Heat: 1, 'No. 0': 5 });
});

test('a restore reports no readable setting as unreadable', async ({ page }) => {
  await restoreBackup(page, getProfileFixturePath('complete-backup-v2.json'));
  const backup = JSON.parse(await readFile(getProfileFixturePath('complete-backup-v2.json'), 'utf8'));
  for (const record of backup.records) record.editedAt++;
  await page.reload();
  await restoreBackup(page, { name: 'later.json', mimeType: '', buffer: Buffer.from(JSON.stringify(backup)) });
  const { records } = await readStoredRows(page);
  expect(records.map(({ id }) => id).sort()).toEqual(backup.records.map(({ id }) => id).sort());
});
