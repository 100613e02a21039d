import type { Page } from '@playwright/test';
import { PROFILE_DATABASE } from '../../src/storage/profile-schema.ts';
import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { downloadPanelCsv, getPanel, openLab, readPanelTable } from './support/lab.ts';
import {
  expectAccessible,
  getList,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
} from './support/screens.ts';

const getInterleavedCards = (page: Page) => getList(page, 'Blind picks').getByRole('article');

const readStoredRecord = (page: Page, type: string) =>
  page.evaluate(
    async ([name, expectedType]) => {
      const awaitRequest = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await awaitRequest(indexedDB.open(name));
      const records = await awaitRequest(database.transaction('records').objectStore('records').getAll());
      return records.map(({ value }) => JSON.parse(value)).find(({ type }) => type === expectedType).value;
    },
    [PROFILE_DATABASE, type],
  );

async function saveForLater(page: Page, title: string) {
  await page
    .getByRole('button', { name: `Save for later: ${title}`, exact: true })
    .first()
    .click();
  await expect(getToast(page)).toContainText(`${title} saved`);
}

test('an interleaving test shows unlabeled recommendations, persists across a reload, and is scored from feedback', async ({
  page,
}) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await openLab(page, 'Blind test');
  await page.getByLabel('One model').selectOption('content');
  await page.getByRole('button', { name: 'Start a blind test' }).click();
  await expect(getInterleavedCards(page)).toHaveCount(12);
  await expect(page.getByRole('main')).not.toContainText(/content|popularity|Why\?|Because/);
  const firstRoundTitles = await getTitles(getInterleavedCards(page));
  for (const title of [firstRoundTitles[0], firstRoundTitles[2], firstRoundTitles[3]]) await saveForLater(page, title);
  await expectAccessible(page);
  await page.reload();
  await expect.poll(() => getTitles(getInterleavedCards(page))).toEqual(firstRoundTitles);

  await page.getByRole('button', { name: 'Next round' }).click();
  await expect(page.getByRole('heading', { name: 'Blind test, round 2' })).toBeFocused();
  await expect
    .poll(async () => new Set([...firstRoundTitles, ...(await getTitles(getInterleavedCards(page)))]).size)
    .toBe(24);
  await page.getByRole('button', { name: 'Stop and see the result' }).click();
  await expect(page.getByText('You preferred one pick in 1 of 12 pairs')).toBeVisible();
  await expect(page.getByText('No winner', { exact: true })).toBeVisible();
  const [header, pair] = await downloadPanelCsv(page, /^content against popularity/);
  expect(header).toEqual(['Round', 'Pick of content', 'Worth', 'Pick of popularity', 'Worth']);
  expect(pair[pair.findIndex((cell) => cell.includes(firstRoundTitles[0])) + 1]).toBe('1');
  await expectAccessible(page);
  await navigateTo(page, 'For you');
  await expect(getRecommendationCards(page)).toHaveCount(12);
});

test('a significant preference ends the interleaving test, and the winning model can be selected', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await openLab(page, 'Blind test');
  await page.getByLabel('One model').selectOption('content');
  await page.getByRole('button', { name: 'Start a blind test' }).click();
  const readOpenRound = async () => (await readStoredRecord(page, 'blind-test')).open;
  for (const round of [1, 2]) {
    await page.getByRole('heading', { name: `round ${round}` }).waitFor();
    await expect.poll(readOpenRound).toHaveLength(6);
    for (const { picks } of await readOpenRound()) await saveForLater(page, picks[0].title);
    await page.getByRole('button', { name: 'Next round' }).click();
  }
  await expect(page.getByText('You prefer content')).toBeVisible();
  await page.getByRole('button', { name: 'Use content' }).click();
  await expect(getToast(page)).toContainText('Your picks now come from content');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByText('You prefer content')).toBeHidden();
});

test('the bandit is opt-in, and learns from feedback on For you', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await getRecommendationCards(page).first().waitFor();
  await expect(page.getByText('The models are taking turns')).toBeHidden();
  await openLab(page, 'Blind test');
  await page.getByRole('checkbox', { name: 'Let the models take turns' }).check();
  await getPanel(page, 'Your blend').waitFor();
  await navigateTo(page, 'For you');
  await getRecommendationCards(page).first().waitFor();
  for (let saveCount = 0; saveCount < 2; saveCount++) {
    await expect.poll(async () => (await readStoredRecord(page, 'bandit')).turn.shown).toHaveLength(12 + saveCount);
    const [title] = await getTitles(getRecommendationCards(page));
    await saveForLater(page, title);
    await expect.poll(() => getTitles(getRecommendationCards(page))).not.toContain(title);
  }
  await page.getByRole('link', { name: 'See it in the Lab' }).click();
  await page.getByRole('checkbox', { name: 'Let the models take turns' }).uncheck();
  await expect(getToast(page)).toContainText('your own model again');
  const [, ...arms] = await readPanelTable(page, 'Your blend');
  expect(arms.map(([, hits, misses]) => `${hits}-${misses}`).sort()).toEqual(['0-0', '0-0', '0-0', '0-0', '2-0']);
  await expectAccessible(page);
});

test('user study answers are stored, shown beside the computed metrics, exported and deleted', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await getRecommendationCards(page).first().waitFor();
  const titles = await getTitles(getRecommendationCards(page));
  const answerQuestion = (question: string, name: string) =>
    page.getByRole('radiogroup', { name: question }).getByRole('radio', { name }).check();
  await page.getByRole('button', { name: 'How is this list?' }).click();
  await answerQuestion('Did you know', 'No');
  await answerQuestion('reason make sense', 'Yes');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Next pick' }).click();
  await answerQuestion('Did you know', 'Yes');
  await page.getByRole('button', { name: 'Done' }).click();

  await openLab(page, 'User study');
  await getPanel(page, 'What you said').waitFor();
  await page.reload();
  await openLab(page, 'User study');
  expect((await readPanelTable(page, 'What you said')).slice(1)).toEqual([
    ['Novelty', '2', '50%', '9%', '91%', expect.stringMatching(/^\d+%$/)],
    ['Trust', '1', '100%', '21%', '100%', '–'],
  ]);
  const [, ...rows] = await downloadPanelCsv(page, 'What you said');
  expect(rows.map((row) => [row[2], ...row.slice(5, 8)])).toEqual([
    [expect.stringContaining(titles[0]), 'no', '', 'yes'],
    [expect.stringContaining(titles[1]), 'yes', '', ''],
  ]);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Delete my answers' }).click();
  await expect(getPanel(page, 'What you said')).toBeHidden();
  await page.getByRole('button', { name: 'Answer for today’s picks' }).click();
  await expect(page.getByRole('dialog').getByRole('article', { name: titles[0] })).toBeVisible();
});
