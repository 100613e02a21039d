import AxeBuilder from '@axe-core/playwright';
import { readFile } from 'node:fs/promises';
import { expect, test } from './fixtures.ts';
import {
  captureDownload,
  chooseFile,
  getButton,
  getProfileFixturePath,
  rateNextItem,
  readStoredRatings,
  readStoredRows,
  restoreBackup,
} from './support/profile-data.ts';

const BACKUP_PATH = getProfileFixturePath('backup-v1.json');

async function eraseAllData(page) {
  await page.goto('./#/privacy');
  await getButton(page, 'Erase everything…').click();
  await getButton(page, 'Erase for good').click();
  await expect(page.getByText('No one is watching.')).toBeVisible();
}

test('erasure applies to every tab, and a backup restores all data', async ({ page, context }) => {
  await page.goto('./');
  const title = await rateNextItem(page, 4);
  await restoreBackup(page, BACKUP_PATH);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  const file = await captureDownload(page, () => getButton(page, 'Back up now').click());
  await expect(page.getByText('Last backup:')).toBeVisible();
  const before = await readStoredRows(page);

  await page.goto('./#/privacy');
  await expect(page.getByText('Anyone using this browser profile')).toBeVisible();
  await expect(page.locator('dl > div', { hasText: 'Ratings' }).locator('dd')).toHaveText('5');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  const other = await context.newPage();
  await other.goto('./#/library');
  await expect(other.getByRole('slider', { name: `Rate ${title}` })).toBeVisible();

  await eraseAllData(page);
  await expect(other.getByText('No one is watching.')).toBeVisible();
  expect(await readStoredRows(other)).toMatchObject({
    entries: [],
    records: [],
    imports: [],
    profiles: [{ name: 'Me' }],
  });

  await restoreBackup(page, file);
  expect(await readStoredRows(page)).toEqual(before);
});

test('an encrypted backup requires its passphrase', async ({ page }) => {
  await restoreBackup(page, BACKUP_PATH);
  const before = await readStoredRows(page);
  await getButton(page, 'Back up with a passphrase').click();
  await page.getByLabel('Passphrase', { exact: true }).fill('four unrelated words here');
  await page.getByLabel('The same again').fill('a slip');
  await getButton(page, 'Encrypt and save').click();
  await expect(page.getByText('The two passphrases differ.')).toBeVisible();
  await page.getByLabel('The same again').fill('four unrelated words here');
  const file = await captureDownload(page, () => getButton(page, 'Encrypt and save').click());
  expect(file.name).toMatch(/\.json\.age$/);
  expect(file.buffer.toString()).not.toContain('Solaris');

  await eraseAllData(page);
  await page.goto('./#/backup');
  await chooseFile(page, file);
  await page.getByLabel('Passphrase').fill('some other words');
  await getButton(page, 'Unlock').click();
  await expect(page.getByRole('alert')).toContainText('That passphrase does not open this backup');
  await page.getByLabel('Passphrase').fill('four unrelated words here');
  await getButton(page, 'Unlock').click();
  await expect(page.getByText('5 titles added')).toBeVisible();
  expect((await readStoredRows(page)).entries).toEqual([]);
  await getButton(page, 'Restore').click();
  await expect.poll(() => readStoredRows(page)).toEqual(before);
});

test('a truncated, newer-version or non-backup file changes nothing', async ({ page }) => {
  await page.goto('./');
  await rateNextItem(page, 3);
  const before = await readStoredRows(page);
  await page.goto('./#/backup');
  const text = await readFile(BACKUP_PATH, 'utf8');
  for (const [contents, message] of [
    [text.slice(0, -200), 'cut short'],
    [text.replace('"version":1', '"version":3'), 'newer Hushpick'],
    ['Name,Year\nHeat,1995\n', 'not a Hushpick backup'],
  ]) {
    await chooseFile(page, { name: 'file.json', mimeType: '', buffer: Buffer.from(contents) });
    await expect(page.getByRole('alert')).toContainText(message);
  }
  expect(await readStoredRows(page)).toEqual(before);
});

test('a restore preserves later edits unless overridden, and keeps profiles separate', async ({ page }) => {
  await restoreBackup(page, BACKUP_PATH);
  await page.goto('./#/library');
  await getButton(page, 'Remove rating: Emma').click();
  await expect(page.getByText('Rating removed for Emma')).toBeVisible();
  await page.goto('./#/backup');
  await chooseFile(page, BACKUP_PATH);
  await expect(page.getByText('1 title left as you later changed')).toBeVisible();
  await expect(getButton(page, 'Restore')).toBeDisabled();
  await page.getByLabel('Bring back what I have changed').check();
  await getButton(page, 'Restore').click();
  await expect.poll(() => readStoredRatings(page)).toMatchObject({ Emma: 3.75 });

  await page.goto('./#/people');
  await Promise.all([page.waitForEvent('load'), getButton(page, 'Switch to Guest').click()]);
  await page.goto('./#/library');
  await expect(page.getByRole('slider')).toHaveCount(1);
  await expect(page.getByRole('slider', { name: 'Rate Heat' })).toHaveAttribute('aria-valuenow', '1');
});

test('two titles for one film from two devices merge into one entry', async ({ page }) => {
  await restoreBackup(page, BACKUP_PATH);
  const other = JSON.parse(await readFile(BACKUP_PATH, 'utf8'));
  const work = { kind: 'film', title: "Le Fabuleux destin d'Amélie Poulain", year: 2001, ids: {} };
  other.entries = [
    { id: 'x', profileId: 'first', editedAt: 1.79e12, saidAt: 1.79e12, work, state: 'rated', rating: 2 },
  ];
  await restoreBackup(page, { name: 'other.json', mimeType: '', buffer: Buffer.from(JSON.stringify(other)) });
  await expect.poll(() => readStoredRatings(page)).toMatchObject({ Amélie: 2 });
  expect(await readStoredRatings(page)).not.toHaveProperty([work.title]);
});

test('ratings and recommendations export as CSV', async ({ page }) => {
  const exportCsv = async (buttonName, formatName) => {
    await getButton(page, buttonName).click();
    return (await captureDownload(page, () => getButton(page, formatName).click())).buffer.toString();
  };
  await restoreBackup(page, BACKUP_PATH);
  expect(await exportCsv('Rated and seen (4)', 'For a spreadsheet')).toMatch(
    /^\uFEFFTitle,Year,.*Emma,,book,rated,3\.75/s,
  );
  expect((await exportCsv('Rated and seen (4)', 'For Letterboxd')).trim().split('\r\n')).toEqual([
    'imdbID,tmdbID,Title,Year,Directors,Rating',
    ',,Amélie,2001,,4.5',
    ',,Heat,1995,,4',
    ',,Solaris,1972,,',
  ]);
  await page.goto('./');
  expect(await exportCsv('Export these picks', 'For a spreadsheet')).toContain(',Why\r\n');
});

test('after erasure, Back shows no title and the tab stores no search', async ({ page }) => {
  await page.goto('./#/search');
  await page.getByRole('searchbox').fill('Fargo');
  await page.getByRole('link', { name: 'Fargo' }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Fargo');
  await eraseAllData(page);
  for (const hash of ['#/item', '#/search']) {
    await page.goBack();
    await expect(page).toHaveURL(new RegExp(`${hash}$`));
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    await expect(page.locator('body')).not.toContainText('Fargo');
    expect(await page.evaluate(() => JSON.stringify([history.state, { ...sessionStorage }]))).not.toContain('Fargo');
  }
});
