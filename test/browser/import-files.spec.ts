import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { createWorkbook } from '../unit/formats/files/helpers.ts';
import { expect, test } from './fixtures.ts';

async function selectImportFile(page: Page, name: string, content: string | Uint8Array) {
  await page.goto('./#/import');
  await page.getByLabel('Drop your export here').setInputFiles({ name, mimeType: '', buffer: Buffer.from(content) });
}

test('a workbook imports with its statuses, typed ratings and a notice about an invalid cell', async ({ page }) => {
  const rows = [
    ['Film', 'Year', 'IMDb Rating', 'My Rating', 'Status', 'Seen on'],
    ['Heat', 1995, 8.3, '8/10', 'Watched', '20-03-04'],
    ['Jaws', 1975, 8.1, 0, 'Plan to watch'],
    ['Casino', 1995, 8.2, 'A-', 'Watched'],
  ];
  // The library decompresses a sheet of this size in a nested worker.
  const padding = Array.from({ length: 5000 }, (_, index) => [`${index} ${'note '.repeat(40)}`]);
  await selectImportFile(page, 'films.xlsx', await createWorkbook({ Films: rows, Notes: padding }));
  await expect(page.getByRole('combobox', { name: 'Rating' })).toHaveValue('4');
  await page.getByRole('button', { name: 'Show the preview' }).click();
  await expect(page.getByText('1 rated, 1 seen, 1 saved for later')).toBeVisible();
  await expect(page.getByText('line 4: the rating “A-” could not be read')).toBeVisible();
  await page.getByRole('button', { name: 'Year first' }).click();
  await expect(page.getByRole('row', { name: /Heat/ })).toContainText('4 stars');
  await expect(page.getByRole('button', { name: 'Year first' })).toHaveCount(0);
});

test('a UTF-16 list of titles asks only what kind of list it is', async ({ page }) => {
  await selectImportFile(page, 'list.txt', Buffer.from('\uFEFFJaws\r\nCrouching Tiger, Hidden Dragon\r\n', 'utf16le'));
  await page.getByRole('button', { name: 'Titles saved for later' }).click();
  await expect(page.getByText('2 saved for later')).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Crouching Tiger, Hidden Dragon');
});

test('a rating and a tag edited in the library’s CSV take effect, and two films of one name stay apart', async ({
  page,
}) => {
  const importFile = async (name: string, content: string, buttonName: string) => {
    await selectImportFile(page, name, content);
    await page.getByRole('button', { name: buttonName, exact: true }).click();
    await expect(page.getByRole('heading', { name: 'Saved to your library' })).toBeVisible();
  };
  const exportLibrary = async () => {
    await page.goto('./#/library');
    await page.reload();
    await page.getByRole('button', { name: 'Export', exact: true }).click();
    const download = page.waitForEvent('download');
    await page.getByRole('button', { name: 'For a spreadsheet' }).click();
    return readFile(await (await download).path(), 'utf8');
  };
  const rows = ['Leo,2023,film,rated,4,2024-01-02,old,a1', 'Leo,2023,film,rated,1,2024-01-02,kept,b2'];
  await importFile(
    'first.csv',
    ['Title,Year,Kind,State,Rating,Date,Tags,letterboxd', ...rows].join('\n'),
    'Import 2 titles',
  );

  const editedCsv = (await exportLibrary()).replace('rated,4,', 'rated,2.5,').replace(',old,', ',"old, new",');
  await importFile('library.csv', editedCsv, 'Import 1 title');
  expect((await exportLibrary()).trim().split('\r\n').slice(1).sort()).toEqual([
    expect.stringMatching(/^Leo,2023,film,rated,1,2024-01-02,kept,b2,/),
    expect.stringMatching(/^Leo,2023,film,rated,2\.5,.*,"(old, new|new, old)",a1,/),
  ]);
});
