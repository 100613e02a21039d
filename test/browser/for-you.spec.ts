import type { Locator, Page } from '@playwright/test';
import { PROFILE_DATABASE } from '../../src/storage/profile-schema.ts';
import { expect, test } from './fixtures.ts';
import { SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { getButton, rateNextItem, readStoredRows } from './support/profile-data.ts';
import {
  expectAccessible,
  getList,
  getRecommendationCards,
  getTitles,
  getToast,
  navigateTo,
  openWithLibrary,
  searchTitle,
} from './support/screens.ts';

const DAY_MS = 86_400_000;

const getRecommendedTitles = (page: Page) => getTitles(getRecommendationCards(page));

async function getBounds(locator: Locator) {
  return locator.evaluate((element): DOMRect => element.getBoundingClientRect().toJSON());
}

/** Returns the number of impressions of each stored day. */
async function readImpressionCounts(page: Page) {
  const { records } = await readStoredRows(page);
  return records.filter(({ type }) => type === 'impressions').map(({ value }) => value.keys.length);
}

test('recommendations that are ignored on several days are demoted, and recover', async ({ page }) => {
  const startTimeMs = new Date(2027, 2, 1, 12).getTime();
  await page.setViewportSize({ width: 1280, height: 900 });
  await page.clock.install({ time: startTimeMs });
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const initialTitles = await getRecommendedTitles(page);
  const visibleTitles = initialTitles.slice(0, 4);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.listQueryCount = 0;
    Worker.prototype.postMessage = function (message, ...args) {
      window.listQueryCount += Number(message.path?.at(-1) === 'recommendBriefly');
      return postMessage.call(this, message, ...args);
    };
  });

  await test.step('only the first row counts, once a day, without a new query', async () => {
    for (let dayIndex = 0; dayIndex < 14; dayIndex++) {
      await page.clock.setSystemTime(startTimeMs + dayIndex * DAY_MS);
      await expect(async () => {
        await page.clock.runFor(6000);
        expect(await readImpressionCounts(page)).toEqual(Array(dayIndex + 1).fill(4));
      }).toPass({ intervals: [50] });
    }
    expect(await page.evaluate(() => window.listQueryCount)).toBe(0);
    expect(await getRecommendedTitles(page)).toEqual(initialTitles);
    const storedJson = JSON.stringify((await readStoredRows(page)).records);
    for (const title of visibleTitles) expect(storedJson).not.toContain(title);
    await expect(page.getByText('that no backup holds')).toBeHidden();
  });

  const reopenOnDay = async (dayIndex: number) => {
    await navigateTo(page, 'Library');
    await expect(page.getByRole('heading', { name: 'Library' })).toBeVisible();
    await page.clock.setSystemTime(startTimeMs + dayIndex * DAY_MS);
    await navigateTo(page, 'For you');
    await expect(getRecommendationCards(page)).toHaveCount(12);
  };

  await test.step('the next visit lists other titles first', async () => {
    await reopenOnDay(14);
    expect(await page.evaluate(() => window.listQueryCount)).toBeGreaterThan(0);
    const firstRowTitles = (await getRecommendedTitles(page)).slice(0, 4);
    expect(firstRowTitles.filter((title) => visibleTitles.includes(title)).length).toBeLessThanOrEqual(2);
  });

  await test.step('the penalty decays, and feedback deletes the impressions of its title', async () => {
    await reopenOnDay(80);
    expect(await getRecommendedTitles(page)).toEqual(initialTitles);
    await getButton(page, `Save for later: ${initialTitles[0]}`).click();
    await expect
      .poll(async () => (await readImpressionCounts(page)).filter((count) => count === 3).length)
      .toBeGreaterThanOrEqual(14);
  });

  await test.step('a title that is saved and removed in a visit without For you loses its impressions', async () => {
    await page.goto('./#/search');
    await page.reload();
    const row = await searchTitle(page, initialTitles[1]);
    const saveButton = row.getByRole('button', { name: /^Save for later/ });
    // No deferred deletion runs while the clock is paused.
    await saveButton.waitFor();
    await page.clock.pauseAt(startTimeMs + 81 * DAY_MS);
    for (const isPressed of ['true', 'false']) {
      await saveButton.click();
      await expect(saveButton).toHaveAttribute('aria-pressed', isPressed);
    }
    await expect
      .poll(async () => (await readImpressionCounts(page)).filter((count) => count === 2).length)
      .toBeGreaterThanOrEqual(14);
  });
});

test('famous titles are marked as seen in batches, with one undo', async ({ page }) => {
  await page.setViewportSize({ width: 1360, height: 900 });
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await expect(getRecommendationCards(page)).toHaveCount(12);
  const initialTitles = await getRecommendedTitles(page);
  await getButton(page, 'Already seen?').click();
  const covers = getList(page, 'Famous films').getByRole('button');
  const getCoverTitles = () => covers.locator('.title').allTextContents();
  const markedCovers = getList(page, 'Famous films').getByRole('button', { pressed: true });
  await expect(covers).toHaveCount(12);
  const firstBatch = await getCoverTitles();
  const listedTitle = firstBatch.find((title) => initialTitles.includes(title))!;
  expect(initialTitles).toContain(listedTitle);

  await covers.nth(0).dblclick();
  for (const index of [1, 2]) await covers.nth(index).click();
  await expect(markedCovers).toHaveCount(3);
  await covers.nth(1).click();
  await expect(getToast(page)).toContainText('2 films marked as seen');
  await expect(markedCovers).toHaveCount(2);
  expect(await getCoverTitles()).toEqual(firstBatch);
  await getButton(page, 'Undo').click();
  await expect(markedCovers).toHaveCount(0);

  await covers.nth(firstBatch.indexOf(listedTitle)).click();
  await expectAccessible(page);
  await getButton(page, 'Show others').click();
  await expect.poll(async () => new Set([...firstBatch, ...(await getCoverTitles())]).size).toBe(24);
  await getButton(page, 'Done').click();
  await expect.poll(() => getRecommendedTitles(page)).not.toContain(listedTitle);

  await test.step('the toast is beside the list', async () => {
    await rateNextItem(page, 4);
    const toastBounds = await getBounds(getToast(page));
    expect(toastBounds.left).toBeGreaterThanOrEqual((await getBounds(getList(page, 'Your picks'))).right);
  });
  await navigateTo(page, 'Library');
  await expect(page.getByRole('radio', { name: 'All 12' })).toBeVisible();
});

test('a previewed rating shows its list at once, which is saved only after the commit, or rolled back', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 900 });
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  const cards = getRecommendationCards(page);
  await expect(cards).toHaveCount(12);
  const initialTitles = await getRecommendedTitles(page);
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    const previewIds = new Set<string>();
    window.previewCount = 0;
    Worker.prototype.postMessage = function (message, ...args) {
      if (message.path?.at(-1) === 'recommendBriefly' && message.argumentList[1].value.length > 0) {
        previewIds.add(message.id);
        this.addEventListener('message', ({ data }) => (window.previewCount += Number(previewIds.delete(data.id))));
      }
      return postMessage.call(this, message, ...args);
    };
    // This listener runs after the app's, and after the microtasks in which the app renders.
    addEventListener('click', () => {
      const articles = document.querySelectorAll('[aria-label="Your picks"] article');
      window.titlesAfterClick = [...articles].map((article) => article.ariaLabel);
    });
  });

  await test.step('hovering changes nothing', async () => {
    await cards
      .first()
      .getByRole('slider')
      .hover({ position: { x: 130, y: 12 } });
    await page.waitForFunction(() => window.previewCount === 1);
    expect(await getRecommendedTitles(page)).toEqual(initialTitles);
    expect((await readStoredRows(page)).entries).toHaveLength(SCI_FI_FAN_ENTRIES.length);
  });

  const ratedTitles =
    await test.step('the click renders the list while another transaction delays the write', async () => {
      await page.evaluate(async (name) => {
        const request = indexedDB.open(name);
        await new Promise((resolve) => request.addEventListener('success', resolve));
        const store = request.result.transaction('entries', 'readwrite').objectStore('entries');
        const holdTransaction = () => window.isReleased || store.count().addEventListener('success', holdTransaction);
        holdTransaction();
      }, PROFILE_DATABASE);
      await page.mouse.down();
      await page.mouse.up();
      const titles: string[] = await page.evaluate(() => window.titlesAfterClick);
      expect(titles).toHaveLength(12);
      expect(titles).not.toContain(initialTitles[0]);
      await expect(cards.last().getByRole('slider')).toBeVisible();
      await expect(cards.first().getByRole('slider')).toBeFocused();
      await expect(getToast(page)).toBeHidden();
      await page.evaluate(() => (window.isReleased = true));
      await expect(getToast(page)).toContainText(`Saved: 5 stars for ${initialTitles[0]}`);
      return titles;
    });

  await test.step('a new engine gives the same list', async () => {
    await page.reload();
    await expect.poll(() => getRecommendedTitles(page)).toEqual(ratedTitles);
  });

  await test.step('a failed write restores the list', async () => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = function () {
        this.transaction.abort();
        throw new DOMException('The quota is exceeded.', 'QuotaExceededError');
      };
    });
    await cards.first().getByRole('slider').press('1');
    await expect(getToast(page)).toContainText('out of storage space');
    await expect.poll(() => getRecommendedTitles(page)).toEqual(ratedTitles);
    await expect(cards.first().getByRole('slider')).toHaveAttribute('aria-valuetext', 'Not rated');
  });
});

test.describe('on a 390x844 touch screen', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true });

  test('the first screen has the list statistics and a whole recommendation, below a one-line reminder', async ({
    page,
  }) => {
    await page.goto('./');
    for (let count = 0; count < 25; count++) await rateNextItem(page, 3 + (count % 3));
    await page.getByRole('link', { name: 'See my picks' }).click();

    const expectFirstScreen = async (reminderText: string) => {
      const card = getRecommendationCards(page).first();
      for (const selector of ['.synopsis', '.reason']) await expect(card.locator(selector)).not.toBeEmpty();
      await expect(card.getByRole('button')).toHaveText(['Why?', 'Seen it', 'Save', 'Not interested']);
      await expect(page.getByRole('region', { name: 'About this list' })).toHaveText(
        /with (no|\d+)\s+surprises?\.\s*Novelty 1 in [\d.,]+\s*Diversity \d+%\s*Serendipity \d+%/,
      );
      const reminderBounds = await getBounds(page.getByRole('status').filter({ hasText: reminderText }));
      expect(reminderBounds.top).toBeGreaterThan(0);
      expect(reminderBounds.height).toBeLessThanOrEqual(36);
      const tabBarBounds = await getBounds(page.getByRole('navigation', { name: 'Main' }));
      expect((await getBounds(card)).bottom).toBeLessThanOrEqual(tabBarBounds.top);
    };
    await expectFirstScreen('25 changes that no backup holds');
    await page.addInitScript(() => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }));
    await page.reload();
    await expectFirstScreen('Safari may erase');
    await expectAccessible(page);
  });
});
