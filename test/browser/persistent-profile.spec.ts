import { expect } from './fixtures.ts';
import { test } from './support/persistent-browser.ts';
import {
  chooseFile,
  getButton,
  getProfileFixturePath,
  pressRatingKey,
  rateNextItem,
  readStoredRatings,
  readStoredRows,
  restoreBackup,
} from './support/profile-data.ts';
import { stubDirectoryPicker } from './support/sync.ts';

test('every confirmed rating persists after the browser is killed', async ({ launchBrowser }) => {
  const confirmedRatings = {};
  for (const rating of [2, 5]) {
    const { page, killBrowser } = await launchBrowser();
    await page.goto('./#/sharpen');
    for (let count = 0; count < 4; count++) confirmedRatings[await rateNextItem(page, rating)] = rating;
    await pressRatingKey(page, rating);
    await killBrowser();
  }
  const { page } = await launchBrowser();
  await page.goto('./#/backup');
  expect(await readStoredRatings(page)).toMatchObject(confirmedRatings);
});

test('an import is atomic when the browser is killed during it', async ({ launchBrowser }) => {
  const rows = Array.from(
    { length: 3000 },
    (_, index) => `2020-01-01,Made-up film ${index},1999,https://boxd.it/x${index},4`,
  );
  const buffer = Buffer.from(['Date,Name,Year,Letterboxd URI,Rating', ...rows].join('\n'));
  const startImport = async (page) => {
    await page.goto('./#/import');
    await chooseFile(page, { name: 'ratings.csv', mimeType: 'text/csv', buffer });
    await getButton(page, 'Import 3,000 titles').waitFor();
    await getButton(page, 'Import 3,000 titles').evaluate((element) => void setTimeout(() => element.click()));
  };

  let { page, killBrowser } = await launchBrowser();
  // `alert()` blocks the page in the middle of the transaction, after two batches have reached the database.
  await page.addInitScript(() => {
    const { put } = IDBObjectStore.prototype;
    let count = 0;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name === 'entries' && ++count === 2500) alert();
      return put.apply(this, args);
    };
  });
  await page.goto('./');
  const title = await rateNextItem(page, 4);
  await Promise.all([page.waitForEvent('dialog'), startImport(page)]);
  await killBrowser();

  ({ page, killBrowser } = await launchBrowser());
  await page.goto('./#/backup');
  expect(await readStoredRows(page)).toMatchObject({ entries: [{ work: { title } }], imports: [] });
  await startImport(page);
  await expect(page.getByRole('heading', { name: 'Saved to your library' })).toBeVisible();
  await killBrowser();

  ({ page } = await launchBrowser());
  await page.goto('./#/backup');
  const { entries, imports } = await readStoredRows(page);
  expect([entries.length, imports.length]).toEqual([3001, 1]);
});

test('the automatic backup tracks changes, and is never overwritten by a smaller library', async ({
  launchBrowser,
}) => {
  const { page } = await launchBrowser();
  await page.addInitScript(stubDirectoryPicker);
  const getBackupEntryCounts = () =>
    page.evaluate(async () => {
      const counts = [];
      for await (const [name, handle] of await window.showDirectoryPicker()) {
        const text = name.endsWith('.json') ? await (await handle.getFile()).text().catch(() => '') : '';
        if (text) counts.push(JSON.parse(text).entries.filter((entry) => entry.work).length);
      }
      return counts.sort();
    });
  const selectBackupDirectory = async () => {
    await page.goto('./#/backup');
    await getButton(page, 'Choose a folder').click();
  };

  await page.goto('./');
  const title = await rateNextItem(page, 4);
  await selectBackupDirectory();
  await expect.poll(getBackupEntryCounts).toEqual([1]);
  await page.goto('./#/sharpen');
  await rateNextItem(page, 3);
  await page.reload();
  await expect.poll(getBackupEntryCounts).toEqual([2]);

  await page.goto('./#/library');
  await getButton(page, `Remove rating: ${title}`).click();
  await expect.poll(getBackupEntryCounts).toEqual([1, 2]);

  await page.goto('./#/privacy');
  await getButton(page, 'Erase everything…').click();
  await getButton(page, 'Erase for good').click();
  await expect(page.getByText('No one is watching.')).toBeVisible();
  await selectBackupDirectory();
  await expect.poll(getBackupEntryCounts).toEqual([0, 1, 2]);

  // A restore starts a new generation, and so does the next day.
  await restoreBackup(page, getProfileFixturePath('backup-v2.json'));
  await expect.poll(getBackupEntryCounts).toEqual([0, 1, 2, 6]);
  await page.clock.setSystemTime(Date.now() + 86_400_000);
  await page.goto('./#/sharpen');
  await rateNextItem(page, 3);
  await expect.poll(getBackupEntryCounts).toEqual([0, 1, 2, 6, 7]);
});
