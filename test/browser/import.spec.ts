import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { createZip } from '../unit/formats/files/helpers.ts';
import { expect, test } from './fixtures.ts';

const CSV_HEADER = 'Date,Name,Year,Letterboxd URI';
const createRatingsCsv = (...rows: string[]) =>
  [`${CSV_HEADER},Rating`, ...rows.map((row) => `2020-01-20,${row}`)].join('\n');
// Gattaca is from 1997, so its row is an uncertain match.
const RATINGS_CSV = createRatingsCsv(
  'The Matrix,1999,https://boxd.it/a,5',
  'Blade Runner,1982,https://boxd.it/b,4.5',
  'Gattaca,1999,https://boxd.it/c,4',
  '<b>Nobody’s Film</b>,2031,https://boxd.it/d,3',
  ',2001,https://boxd.it/e,3',
);

const getButton = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const getLibraryRows = (page: Page) => page.getByRole('region', { name: 'Your titles' }).getByRole('article');

async function selectImportFiles(page: Page, files: Record<string, string | Uint8Array>) {
  await page.goto('./#/import');
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: '',
    buffer: Buffer.from(content),
  }));
  await page.getByLabel('Drop your export here').setInputFiles(payloads);
}

async function commitImport(page: Page) {
  await getButton(page, /^Import \d/).click();
  await expect(page.getByRole('heading', { name: 'Saved to your library' })).toBeVisible();
}

async function expectAccessible(page: Page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

test('ratings dropped on the first screen produce recommendations, and every row is reported', async ({ page }) => {
  await page.goto('./');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Rate a few');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'ratings.csv'));
    return transfer;
  }, RATINGS_CSV);
  await page.dispatchEvent('body', 'drop', { dataTransfer });

  await expect(page.getByText('5 rows: 4 titles, 1 skipped.')).toBeVisible();
  await expect(page.getByRole('radiogroup', { name: 'Outcome' })).toHaveText(
    /Matched\s*2\s*Unsure\s*1\s*Unknown\s*1\s*Skipped\s*1/,
  );
  await page.getByRole('radiogroup', { name: 'Outcome' }).getByText('Unknown').click();
  await expect(page.getByRole('cell', { name: '<b>Nobody’s Film</b> (2031)' })).toBeVisible();
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await getButton(page, 'Download what did not match').click();
  const unmatchedReport = await readFile(await (await download).path(), 'utf8');
  expect(unmatchedReport.trim().split('\r\n')).toHaveLength(4);
  expect(unmatchedReport).toContain('ratings.csv,6,,,,,skipped,It has no title');

  await commitImport(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('For you');
  await expect(page.getByRole('article').first()).toBeVisible();
  await expect(page.getByRole('article', { name: 'The Matrix', exact: true })).toHaveCount(0);
});

test('a preview stores nothing, a repeated import is idempotent, and an import can be undone later', async ({
  page,
}) => {
  const zip = await createZip({
    'ratings.csv': RATINGS_CSV,
    'watchlist.csv': `${CSV_HEADER}\n2020-01-20,Fargo,1996,https://boxd.it/f`,
  });
  await selectImportFiles(page, { 'letterboxd.zip': zip });
  await expect(page.getByText('4 rated, 1 saved for later')).toBeVisible();
  await getButton(page, 'Cancel').click();
  await page.goto('./#/library');
  await expect(page.getByText('Your library is empty')).toBeVisible();

  await selectImportFiles(page, { 'letterboxd.zip': zip });
  await commitImport(page);
  await page.goto('./#/library');
  await page.reload();
  await expect(getLibraryRows(page)).toHaveCount(5);

  await selectImportFiles(page, { 'letterboxd.zip': zip });
  await expect(page.getByText('There is nothing new to import.')).toBeVisible();
  await getButton(page, 'Choose other files').click();
  await expectAccessible(page);
  await page.getByRole('region', { name: 'Past imports' }).getByRole('button', { name: 'Undo' }).click();
  await getButton(page, 'Undo the import').click();
  await expect(page.getByText('The import was undone')).toBeVisible();
  await page.goto('./#/library');
  await expect(page.getByText('Your library is empty')).toBeVisible();
});

test('uncertain matches are reviewed, and the decisions persist across a reload and a newer export', async ({
  page,
}) => {
  const rows = ['Gattaca,1999,https://boxd.it/c,4', 'Fargo,1998,https://boxd.it/f,2'];
  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv(...rows) });
  await commitImport(page);
  await page.getByRole('link', { name: 'Check matches' }).click();
  await expect(page.getByText('2 titles to check')).toBeVisible();
  await expectAccessible(page);
  await page
    .getByRole('region', { name: 'Gattaca (1999)' })
    .getByRole('button', { name: 'This one', exact: true })
    .click();
  await expect(page.getByText('1 title to check')).toBeVisible();
  await getButton(page, 'Not this one').click();
  await expect(page.getByText('Nothing to check')).toBeVisible();

  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv(...rows, 'Heat,1995,https://boxd.it/h,4') });
  await commitImport(page);
  await page.goto('./#/review');
  await page.reload();
  await expect(page.getByText('Nothing to check')).toBeVisible();
  await page.goto('./#/library');
  await expect(page.getByRole('article', { name: 'Fargo' })).toContainText('No match');
  await expect(page.getByRole('article', { name: 'Gattaca' })).not.toContainText('No match');
});

test('any match can be corrected from the item page', async ({ page }) => {
  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv('Alien,1979,https://boxd.it/a,5') });
  await commitImport(page);
  await page.goto('./#/library');
  await page.getByRole('link', { name: 'Alien', exact: true }).click();
  await getButton(page, 'Wrong match?').click();
  await page.getByRole('dialog').getByRole('searchbox').fill('aliens');
  await page.getByRole('dialog').getByRole('article', { name: 'Aliens', exact: true }).getByRole('button').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Aliens');

  await getButton(page, 'Wrong match?').click();
  await getButton(page, 'It is not in this catalog').click();
  await getButton(page, 'Find its match').click();
  await getButton(page, 'Match it automatically').click();
  await expect(getButton(page, 'Wrong match?')).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Alien');
});

test('a Netflix import prompts for the profile', async ({ page }) => {
  const listCsv =
    'Profile Name,Title Name,Utc Title Add Date\nAdults,The Truman Show,2021-01-01\nKids,The Iron Giant,2021-01-01';
  await selectImportFiles(page, { 'MyList.csv': listCsv });
  await getButton(page, 'Kids 1 row').click();
  await expect(page.getByRole('row', { name: /The Iron Giant/ })).toContainText('The Iron Giant (1999)');
  await expect(page.getByRole('main')).not.toContainText('Truman');
});

test('an unrecognized CSV prompts for its column mapping and ambiguous date order', async ({ page }) => {
  await selectImportFiles(page, {
    'mine.csv': 'Wann;Film;Jahr;Punkte\n03/04/2021;Heat;1995;7,5\n05/06/2021;Fargo;1996;9',
  });
  await expect(page.getByRole('combobox', { name: 'Title' })).toHaveValue('2');
  await expectAccessible(page);
  await page.getByLabel('Best possible rating').fill('15');
  await getButton(page, 'Show the preview').click();
  await expect(page.getByRole('row', { name: /Heat/ })).toContainText('2.5 stars');
  await getButton(page, 'Day first').click();
  await commitImport(page);
  await page.goto('./#/library');
  await page.getByRole('link', { name: 'Heat', exact: true }).click();
  await expect(page.getByText(/imported as 7.5 of 15/)).toContainText(/2021-04-03|3 Apr|Apr(il)? 3/);
});

test('a large export has a paginated preview and is stored completely', async ({ page }) => {
  const rows = Array.from({ length: 1200 }, (_, index) => `Home Video ${index + 1},2030,https://boxd.it/v${index},3`);
  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv(...rows) });
  await getButton(page, 'Next').click();
  await expect(page.getByText('51 to 100 of 1,200')).toBeVisible();
  await expect(page.getByRole('cell').first()).toHaveText('Home Video 51 (2030)');
  await commitImport(page);
  await page.reload();
  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv(...rows) });
  await expect(page.getByText('You already have 1,200 titles just so.')).toBeVisible();
});

test('an error names the unsupported file, and the next file imports', async ({ page }) => {
  await selectImportFiles(page, { 'ratings.ods': 'PK' });
  await expect(page.getByRole('alert')).toContainText('ratings.ods is a spreadsheet');
  await selectImportFiles(page, { 'ratings.csv': RATINGS_CSV });
  await expect(getButton(page, 'Import 4 titles')).toBeFocused();
  await expect(page.getByText('is a spreadsheet')).toHaveCount(0);
});

test('a title can be added manually, without creating a duplicate', async ({ page }) => {
  async function addTitle(title: string, year: string, opinion: string, expectedMessage = `Added ${title}`) {
    await getButton(page, 'Add a title').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('Title').fill(title);
    await dialog.getByLabel('Year').fill(year);
    await dialog.getByLabel('Your opinion').selectOption({ label: opinion });
    await getButton(page, 'Add to library').click();
    await expect(page.getByText(expectedMessage)).toBeVisible();
  }
  await selectImportFiles(page, { 'ratings.csv': createRatingsCsv('The Matrix,1999,https://boxd.it/a,5') });
  await commitImport(page);
  await page.goto('./#/library');
  await addTitle('Our Holiday', '2024', 'Save for later');
  await addTitle('matrix', '1999', '2 stars', 'The Matrix is already in your library');
  await getButton(page, 'Cancel').click();
  await expect(getLibraryRows(page)).toHaveCount(2);
  await expect(page.getByRole('article', { name: 'The Matrix' }).getByRole('slider')).toHaveAttribute(
    'aria-valuenow',
    '5',
  );
});
