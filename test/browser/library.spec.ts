import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.ts';
import { createFilmEntry, SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import {
  clickRating,
  getList,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
  searchTitle,
} from './support/screens.ts';
import { waitUntilOfflineReady } from './support/visit.ts';

const getLibraryRows = (page: Page) => page.getByRole('region', { name: 'Your titles' }).getByRole('article');
const MARKUP = '<img src=x onerror=alert(1)> Café';

test('the library can be searched, sorted and edited inline', async ({ page }) => {
  await openWithLibrary(page, [
    ...SCI_FI_FAN_ENTRIES,
    createFilmEntry(MARKUP, 2031, undefined, { tags: ['rainy day'] }),
  ]);
  await navigateTo(page, 'Library');
  await page.getByRole('combobox', { name: 'Sort by' }).selectOption('Title');
  await expect
    .poll(async () => (await getTitles(getLibraryRows(page))).join())
    .toContain('Brazil,Gattaca,The Matrix,Notting Hill');
  await page.getByRole('combobox', { name: 'Sort by' }).selectOption('Lowest rated');
  await expect(getLibraryRows(page).first()).toHaveAccessibleName('Pretty Woman');
  await clickRating(getLibraryRows(page).first(), 5);
  await expect(getToast(page)).toContainText('5 stars for Pretty Woman');
  await expect(getLibraryRows(page).first()).toHaveAccessibleName('Pretty Woman');

  await page.getByRole('button', { name: 'Remove rating: Notting Hill' }).click();
  await expect(page.getByRole('radio', { name: 'All 10' })).toBeChecked();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('slider', { name: 'Rate Notting Hill' })).toHaveAttribute('aria-valuenow', '2');

  await page.getByRole('searchbox').fill('rainy');
  await expect(getLibraryRows(page)).toHaveText([/rainy day/]);
  await page.getByRole('searchbox').fill('cafe');
  await expect(getLibraryRows(page)).toHaveCount(1);
  await expect(getLibraryRows(page)).toContainText('No match in this catalog');
  await getLibraryRows(page).getByRole('link', { name: MARKUP }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('cafe');
});

test('a large library renders only the visible rows', async ({ page }) => {
  await openWithLibrary(
    page,
    Array.from({ length: 3000 }, (_, index) => createFilmEntry(`Home movie ${index}`, 2030, 3)),
  );
  await navigateTo(page, 'Library');
  await expect(getLibraryRows(page).first()).toHaveAccessibleName('Home movie 2999');
  await expect(async () => {
    await page.keyboard.press('End');
    await expect(page.getByRole('link', { name: 'Home movie 0', exact: true })).toBeVisible({ timeout: 1000 });
  }).toPass();
  expect(await getLibraryRows(page).count()).toBeLessThan(40);
});

test('the item page has metadata, links and similar items, and its URL does not identify the item', async ({
  page,
}) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  // The browser discards `history.state` on the reload that first enables cross-origin isolation.
  await waitUntilOfflineReady(page);
  await page.reload();
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await (await searchTitle(page, 'Toy Story')).getByRole('link').click();
  await expect(page.getByText(/stars, from \d+ ratings/)).toBeVisible();
  await page.reload();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Toy Story');
  expect(new URL(page.url()).hash).toBe('#/item');
  await expect(page).toHaveTitle('Details · Hushpick');
  await expect(page.getByRole('region', { name: 'Would you like it?' })).toContainText(/Likely \d\.\d to \d\.\d/);
  for (const site of ['IMDb', 'Letterboxd', 'Wikipedia']) {
    const link = page.getByRole('link', { name: site });
    await expect(link).toHaveAttribute('href', new RegExp(`^https://[a-z.]*${site}.*Toy%20Story`, 'i'));
    await expect(link).toHaveAttribute('rel', /noreferrer/);
  }
  await expect(getList(page, 'More like this')).toContainText('Toy Story 2');
  for (const text of [/Directed by\s*John Lasseter/, /Toy Story, part 1/, /Audience\s*For /])
    await expect(page.locator('dl')).toContainText(text);

  const saveButton = page.getByRole('button', { name: 'Save for later', exact: true });
  await saveButton.click();
  await expect(saveButton).toHaveAttribute('aria-pressed', 'true');
  await page.getByRole('button', { name: 'Back', exact: true }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('Toy Story');
});

test('saved and pasted lists are ranked, and every line is reported', async ({ page }) => {
  const savedEntries = [
    createFilmEntry('Runaway Bride', 1999),
    createFilmEntry('Aliens', 1986),
    createFilmEntry('Unfilmed', 2031),
  ];
  await openWithLibrary(page, [...SCI_FI_FAN_ENTRIES, ...savedEntries]);
  await page.getByRole('link', { name: 'Rank a list' }).click();
  const getRankedTitles = () => getTitles(getList(page, 'Ranked list').getByRole('article'));
  await expect.poll(getRankedTitles).toEqual(['Aliens', 'Runaway Bride']);
  await expect(page.getByRole('article', { name: 'Aliens' })).toContainText('Because you gave');
  await expect(page.getByText('Not ranked: 1 saved title')).toBeVisible();
  await page.getByRole('button', { name: 'Pick one for me' }).click();
  await expect(page.getByRole('dialog')).toContainText(/You gave|Your taste|people who/);
  await page.keyboard.press('Escape');

  await page.getByRole('radio', { name: 'Paste a list' }).check();
  await page
    .getByRole('textbox')
    .fill('1. While You Were Sleeping\n\n2. twelve monkeys, 1995\n- Hamlet\nNo Such Film At All');
  await expect.poll(getRankedTitles).toEqual(['Twelve Monkeys', 'While You Were Sleeping']);
  await expect(page.getByRole('status').filter({ hasText: '1 line not recognised' })).toContainText(
    'No Such Film At All',
  );
  const candidateSelect = page.getByRole('combobox', { name: 'Which one is “- Hamlet”?' });
  const candidateId = await candidateSelect.getByRole('option', { name: 'Hamlet, Film, 1996' }).getAttribute('value');
  await candidateSelect.selectOption(candidateId);
  await expect.poll(getRankedTitles).toContain('Hamlet');
  expect(new URL(page.url()).hash).toBe('#/rank');
});

test('the taste screen compares the user with all users, with a data table for each chart', async ({ page }) => {
  await openWithLibrary(
    page,
    SCI_FI_FAN_ENTRIES.map((feedback, index) => ({ ...feedback, date: `${2020 + Math.floor(index / 3)}-05-01` })),
  );
  await navigateTo(page, 'Your taste');
  const getPanel = (name: string) => page.getByRole('region', { name });
  await expect(getPanel('Genres').getByRole('row', { name: 'Sci-Fi' })).toContainText(/You\s*70%/);
  await expect(getPanel('Eras').getByRole('row', { name: '1980s' })).toContainText(/You\s*30%/);
  await expect(getPanel('less than others').getByRole('article').first()).toHaveAccessibleName('Pretty Woman');

  await expect(getPanel('on the map').getByRole('img')).toContainText(/Alien|Blade Runner|The Terminator/);
  await getPanel('on the map').getByText('Show as a table').click();
  await expect(getPanel('on the map').getByRole('row', { name: 'A pick' })).toHaveCount(12);
  await getPanel('Over time').getByText('Show as a table').click();
  await expect(getPanel('Over time').getByRole('row')).toHaveText([/When/, /^2020/, /^2021/, /^2022 to 2023/]);
});
