import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.ts';
import { createFilmEntry } from './support/film-entries.ts';
import { captureDownload, chooseFile, getButton } from './support/profile-data.ts';
import { expectAccessible, getList, getTitles, navigateTo, openWithLibrary, searchTitle } from './support/screens.ts';
import { waitUntilOfflineReady } from './support/visit.ts';

const getNoteInput = (page: Page) => page.getByRole('textbox', { name: 'Your note' });
const expectTitles = (page: Page, titles: string[]) =>
  expect.poll(() => getTitles(page.getByRole('article'))).toEqual(titles);

const REVIEWS_CSV = `Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date
2020-01-20,Alien,1979,https://boxd.it/d1,4,,Imported review of Alien,,2020-01-19
2023-05-21,Alien,1979,https://boxd.it/d2,5,Yes,,,2023-05-20
2021-02-03,Heat,1995,https://boxd.it/d3,4,,Imported review of Heat,,2021-02-03`;

test('a diary is written, imported, filtered and exported', async ({ page, context }) => {
  const book = { work: { kind: 'book', title: 'Unprinted', year: 2001, ids: {} }, state: 'saved' as const };
  await openWithLibrary(page, [createFilmEntry('Notting Hill', 1999, 3), book]);
  await waitUntilOfflineReady(page);
  await page.reload();

  await test.step('a note on a new title survives a reload, a second tab and navigation', async () => {
    await page.getByRole('link', { name: 'Search', exact: true }).click();
    await (await searchTitle(page, 'Alien')).getByRole('link').click();
    await getNoteInput(page).pressSequentially('The cat lives');
    await expect(page.getByText('Only you see it. Saved.')).toBeVisible();
    await page.reload();
    await expect(getNoteInput(page)).toHaveValue('The cat lives');
    const secondTab = await context.newPage();
    await secondTab.goto('./#/library');
    await getButton(secondTab, 'Date and note: Alien').click();
    await getNoteInput(secondTab).fill('The cat lives. Twice');
    await expect(getNoteInput(page)).toHaveValue('The cat lives. Twice');
    await secondTab.close();
    await getNoteInput(page).fill('The cat lives!');
    await navigateTo(page, 'Library');
    await expect(page.getByRole('article', { name: 'Alien' })).toContainText('The cat lives!');
  });

  await test.step('a book outside the catalog gets dates, with undo', async () => {
    await getButton(page, 'Date and note: Unprinted').click();
    await page.getByLabel('Read on').fill('2022-03-04');
    await getButton(page, 'Add to diary').dblclick();
    await getButton(page, 'Change 4 Mar 2022').click();
    await page.getByLabel('Change 4 Mar 2022 to').fill('2022-03-05');
    await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
    await getButton(page, 'Remove 5 Mar 2022').click();
    await expect(getList(page, 'Dates')).toHaveCount(0);
    await getButton(page, 'Undo').click();
    await expect(getList(page, 'Dates').getByRole('listitem')).toHaveText([/Read 5 Mar 2022/]);
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  });

  await test.step('reviews are imported on request, and replace no note', async () => {
    await page.goto('./#/import');
    await chooseFile(page, { name: 'reviews.csv', mimeType: '', buffer: Buffer.from(REVIEWS_CSV) });
    await expect(page.getByText('With 3 dates for your diary.')).toBeVisible();
    await page.getByRole('checkbox', { name: 'Keep my reviews as private notes' }).click();
    await expect(page.getByText('Found 2 notes.')).toBeVisible();
    await getButton(page, 'Import 2 titles').click();
    await expect(getButton(page, /^(Import 2 titles|Saving…)$/)).toHaveCount(0);
    await navigateTo(page, 'Library');
    await expect(page.getByRole('article', { name: 'Heat' })).toContainText('Imported review of Heat');
    await expect(page.getByRole('article', { name: 'Alien' })).toContainText(
      /Watched twice, last on 20 May 2023.*The cat lives!/s,
    );
  });

  await test.step('the library is searched and filtered by the catalog’s genres', async () => {
    await page.getByRole('searchbox').fill('sci-fi');
    await expectTitles(page, ['Alien']);
    await page.getByRole('searchbox').clear();
    await getButton(page, 'Filter').click();
    await page.getByRole('combobox', { name: 'Decade' }).selectOption('1990s');
    await page.getByRole('combobox', { name: 'Genre' }).selectOption('Crime');
    await expectTitles(page, ['Heat']);
    await getButton(page, 'Clear filters').click();
  });

  await test.step('the diary is listed by date and exported', async () => {
    await page.getByRole('radio', { name: 'Diary' }).check();
    await expectTitles(page, ['Alien', 'Unprinted', 'Heat', 'Alien']);
    await expect(page.getByRole('heading', { name: 'May 2023' })).toBeVisible();
    await expectAccessible(page);
    const { buffer } = await captureDownload(page, () => getButton(page, 'Diary for Letterboxd').click());
    expect(buffer.toString().match(/\d{4}-\d\d-\d\d,\w+/g)).toEqual([
      '2020-01-19,false',
      '2023-05-20,true',
      '2021-02-03,false',
    ]);
    await navigateTo(page, 'Your taste');
    await page.keyboard.press('End');
    await expect(page.getByRole('region', { name: 'You keep going back to these' })).toContainText('Watched twice');
  });
});
