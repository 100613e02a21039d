import type { Page } from '@playwright/test';
import { readFile, writeFile } from 'node:fs/promises';
import { loadServedCatalog } from '../../src/cli/hosting/catalog-listing.ts';
import { encodeCatalog } from '../../src/formats/catalog/catalog-file.ts';
import { createMixedDataset } from '../support/mixed-dataset.ts';
import { buildTestCatalog } from '../support/synthetic-source.ts';
import { expect, test as base } from './fixtures.ts';
import { copyBuiltApp } from './support/app-copy.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import { openRefinePanel, submitQuery } from './support/find.ts';
import {
  clickRating,
  expectAccessible,
  getList,
  getRecommendationCards,
  getTitles,
  navigateTo,
  rateBySearch,
} from './support/screens.ts';
import { expectRated, expectRecommendations, showScreen } from './support/visit.ts';

const test = base.extend<{ catalogPath: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright requires a destructuring pattern
  catalogPath: async ({}, use, testInfo) => {
    const file = await encodeCatalog(await buildTestCatalog(createMixedDataset()));
    await writeFile(testInfo.outputPath('mixed.hushpick'), await file.bytes());
    await use(testInfo.outputPath('mixed.hushpick'));
  },
  site: async ({ createHost, catalogPath }, use) => use(await createHost({ catalogs: [catalogPath] })),
});

const getKindOption = (page: Page, name: string) =>
  page.getByRole('radiogroup', { name: 'Kind' }).getByRole('radio', { name });

async function expectTitles(page: Page, listName: string, pattern: RegExp) {
  const getUnexpectedTitles = async () => {
    const titles = await getTitles(getList(page, listName).getByRole('article'));
    return titles.length === 0 ? ['(empty list)'] : titles.filter((title) => !pattern.test(title));
  };
  await expect.poll(getUnexpectedTitles).toEqual([]);
}

test('onboarding, For you, search, the library and Your taste cover three kinds', async ({ page }) => {
  await page.goto('./');
  await expectTitles(page, 'films to rate', /^(Picture|Dune)/);
  const recentCards = getList(page, 'films to rate')
    .getByRole('article')
    .filter({ hasText: /202\d ·/ });
  for (let answerCount = 0; answerCount < 3; answerCount++) {
    await expect(recentCards).toHaveCount(4);
    const [title] = await getTitles(recentCards);
    await page.getByRole('button', { name: `Haven't seen it: ${title}`, exact: true }).click();
    await expect(page.getByRole('article', { name: title, exact: true })).toHaveCount(0);
  }
  await rateBySearch(page, 'Picture 1', 5);
  await rateBySearch(page, 'Serial 1', 5);
  await page.getByRole('searchbox', { name: 'Search films, series and books' }).fill('Dune');
  const searchResults = getList(page, 'Search results').getByRole('article');
  for (const label of ['Film', 'Series', 'Book'])
    await expect(searchResults.filter({ hasText: `${label} · 1975` })).toHaveCount(1);
  await clickRating(searchResults.filter({ hasText: 'Book ·' }), 4);
  await page.getByRole('searchbox').fill('');

  await getKindOption(page, 'Books').check();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Rate a few books');
  await expectTitles(page, 'books to rate', /^Novel/);
  await page.getByRole('link', { name: 'See my picks' }).click();
  await expectTitles(page, 'Your picks', /^Novel/);
  await expect(
    getRecommendationCards(page)
      .first()
      .getByRole('button', { name: /^Read it/ }),
  ).toBeVisible();
  await getKindOption(page, 'Series').check();
  await expectTitles(page, 'Your picks', /^(Serial|Dune)/);
  await page.reload();
  await expect(getKindOption(page, 'Series')).toBeChecked();
  await expectTitles(page, 'Your picks', /^(Serial|Dune)/);
  await expectAccessible(page);

  await navigateTo(page, 'Library');
  await page.getByRole('searchbox').fill('books');
  await expect(page.getByRole('article')).toHaveText([/Dune.*Book · 1975 · Author 0/s]);
  await navigateTo(page, 'Your taste');
  await expect(
    page.getByText('From the 1 film, 1 series and 1 book in this catalog that you have rated, seen or read'),
  ).toBeVisible();
});

test('Find follows the kind, and says when a requirement is not used', async ({ page }) => {
  await page.goto('./#/find');
  await submitQuery(page, 'under 90 minutes');
  await expect(page.getByRole('heading', { name: '10 films' })).toBeVisible();
  await getKindOption(page, 'Books').check();
  await expect(page.getByRole('heading', { name: '24 books' })).toBeVisible();
  await expect(getList(page, 'Requirements')).toContainText('not used: unknown for books');
  await openRefinePanel(page);
  const filterGroups = page.getByRole('complementary').locator('.filters > [role=group]');
  await expect.poll(() => getTitles(filterGroups)).toEqual(['Year', 'Genres', 'Authors', 'Title']);
  await submitQuery(page, 'comedy series');
  await expect(page.getByRole('heading', { name: '8 series' })).toBeVisible();
  await expect(getKindOption(page, 'Series')).toBeChecked();
});

test('a filter on For you applies to its own kind only', async ({ page }) => {
  await page.goto('./');
  await expectRecommendations(page);
  await page.getByRole('button', { name: 'Filters' }).click();
  await submitQuery(page, 'under 85 minutes');
  await expect(page.getByText('This leaves 5 films.')).toBeVisible();
  await page.getByRole('button', { name: 'Done', exact: true }).click();
  await expect(getRecommendationCards(page)).toHaveCount(5);
  await getKindOption(page, 'Books').check();
  await expect(getRecommendationCards(page)).toHaveCount(12);
  await getKindOption(page, 'Films').check();
  await expect(getRecommendationCards(page)).toHaveCount(5);
});

test('a phone shows a whole pick without scrolling, and its page links to where it can be watched', async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await page.goto('./');
  await rateBySearch(page, 'Picture 1', 5);
  await page.getByRole('link', { name: 'See my picks' }).click();
  const card = getRecommendationCards(page).first();
  await expect(card).toContainText(/\d+\smin.*a lighthouse keeper.*Because you/s);
  const [cardBox, tabBarBox] = await Promise.all(
    [card, page.getByRole('navigation', { name: 'Main' })].map((locator) => locator.boundingBox()),
  );
  expect(cardBox.y + cardBox.height).toBeLessThanOrEqual(tabBarBox.y);

  await showScreen(page, 'item', { id: 'id93' });
  await expect(page.getByText('Series · 1978 · Drama · 45 min an episode')).toBeVisible();
  await expect(page.getByText('In Serial 3, a lighthouse keeper')).toBeVisible();
  const watchLink = page.getByRole('link', { name: 'JustWatch' });
  await expect(watchLink).toHaveAttribute('href', 'https://www.justwatch.com/us/search?q=Serial%203');
  await expect(watchLink).toHaveAttribute('referrerpolicy', 'no-referrer');
  await expect(page.getByRole('main')).not.toContainText('Popularity');
  await expectTitles(page, 'More like this', /^(Serial|Dune)/);
  await page.getByRole('link', { name: 'Like this, but…' }).click();
  await expect(page.getByRole('heading', { name: '29 series' })).toBeVisible();
});

test('--kind selects the kind, and rejects what the catalog or the kind lacks', async ({ hushpick, catalogPath }) => {
  const usersPath = test.info().outputPath('users.csv');
  await writeFile(usersPath, 'userId,movieId,rating\n1,id1,5\n');
  for (const command of [['find'], ['recommend', '--users', usersPath]]) {
    const runCommand = (...args: string[]) => hushpick.run(...command, '--catalog', catalogPath, '--json', ...args);
    const getAttributes = async (...args: string[]) =>
      JSON.parse((await runCommand(...args)).stdout).items.map(({ attributes }) => attributes);
    expect(await getAttributes()).toMatchObject(Array(10).fill({ kind: 'film', runtime: expect.any(Number) }));
    expect(await getAttributes('--kind', 'book')).toMatchObject(
      Array(10).fill({ kind: 'book', synopsis: expect.any(String), authors: [expect.any(String)] }),
    );
    await expect(runCommand('--kind', 'opera')).rejects.toThrow('It has: film, series, book.');
    await expect(runCommand('--kind', 'book', '--where', 'runtime<90')).rejects.toThrow(
      'No book in this catalog has a value for "runtime".',
    );
  }
});

test('a stored starter catalog is replaced by a renamed one, with ratings and filters intact', async ({
  page,
  createHost,
  hushpick,
}) => {
  const directory = await copyBuiltApp(test.info().outputPath('app'));
  const [starterPath, listingPath] = [`${directory}/catalogs/starter.hushpick`, `${directory}/catalogs/index.json`];
  const [currentStarter, currentListing] = await Promise.all([readFile(starterPath), readFile(listingPath)]);
  await hushpick.build(await writeFilmSources(test.info().outputPath('films')), starterPath);
  const { listingEntry } = await loadServedCatalog(starterPath, true);
  await writeFile(listingPath, JSON.stringify({ version: 1, catalogs: [listingEntry] }));
  await page.goto((await createHost({ directory })).url);
  await rateBySearch(page, 'Toy Story', 5);
  await expectRecommendations(page);
  await page.getByRole('button', { name: 'Filters' }).click();
  await submitQuery(page, 'no horror');
  await expect(getList(page, 'Requirements')).toContainText('Not Horror');

  await Promise.all([writeFile(starterPath, currentStarter), writeFile(listingPath, currentListing)]);
  await page.reload();
  await showScreen(page, 'catalogs');
  const { name } = JSON.parse(currentListing.toString()).catalogs[0].info;
  await expect(page.getByRole('region', { name, exact: true })).toContainText('In use');
  await expect(page.getByRole('region', { name: listingEntry.info.name, exact: true })).toHaveCount(0);
  await expectRated(page, 'Toy Story');
  await expect(page.getByText('No match in this catalog')).toHaveCount(0);
  await expectRecommendations(page);
  await expect(getList(page, 'Requirements')).toHaveText('Not Horror');
});
