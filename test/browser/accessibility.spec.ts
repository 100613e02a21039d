import type { Page } from '@playwright/test';
import { ROUTES } from '../../src/app/routes.ts';
import { expect, test } from './fixtures.ts';
import { createFilmEntry, SCI_FI_FAN_ENTRIES } from './support/film-entries.ts';
import { expectAccessible, getRecommendationCards, openWithLibrary, rateBySearch } from './support/screens.ts';
import { showScreen } from './support/visit.ts';

const ROUTE_PATHS = ROUTES.map(({ path }) => path);

const ROUTE_STATES = { item: { work: createFilmEntry('Heat', 1995).work }, search: { search: 'star' } };

async function waitForLoad(page: Page) {
  await page.getByRole('heading', { level: 1 }).waitFor();
  await expect(page.locator('[role=status]', { hasText: /…$/ })).toHaveCount(0);
}

test('the first visit and the empty states pass axe', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('slider').first().waitFor();
  await expectAccessible(page);
  await rateBySearch(page, 'Alien', 4);
  await expectAccessible(page);
  for (const [path, text] of [
    ['taste', 'Too little to go on yet'],
    ['rank', 'Nothing saved yet'],
    ['item', 'Nothing to show here'],
    ['nowhere', 'There is no such page'],
    ['more', 'Settings'],
  ]) {
    await page.goto(`./#/${path}`);
    await page.getByText(text).waitFor();
    await expectAccessible(page);
  }
});

test('every screen passes axe with a populated library and all disclosures expanded', async ({ page }) => {
  test.slow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const extraEntries = [
    createFilmEntry('Aliens', 1986),
    createFilmEntry('Unfilmed', 2031, 3, { liked: true, setAside: true }),
  ];
  await openWithLibrary(page, [
    ...SCI_FI_FAN_ENTRIES,
    ...extraEntries,
    createFilmEntry('Fargo', 1998, 4, { tags: ['again'] }),
  ]);
  await getRecommendationCards(page).first().waitFor();
  expect(ROUTE_PATHS).toEqual(expect.arrayContaining(['', 'library', 'lab']));
  for (const path of ROUTE_PATHS) {
    await test.step(`#/${path}`, async () => {
      await showScreen(page, path, ROUTE_STATES[path]);
      await waitForLoad(page);
      await page.locator('details').evaluateAll((elements) => elements.forEach((details) => (details.open = true)));
      await waitForLoad(page);
      await expectAccessible(page);
    });
  }
  expect(errors).toEqual([]);
});

test('the shelves and dialogs pass axe, and each dialog restores focus on close', async ({ page }) => {
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await page.getByRole('heading', { name: 'Hidden gems' }).waitFor();
  await expectAccessible(page);
  for (const [path, name] of [
    ['', /^Why /],
    ['', /^Pick one for me/],
    ['lock', /^Choose a passphrase/],
    ['sync', /^Start here/],
  ] as const) {
    if (path) {
      await page.goto(`./#/${path}`);
      // A navigation moves the focus, which would otherwise leave the opener before the key press.
      await expect(page.getByRole('main')).toBeFocused();
    }
    const opener = page.getByRole('button', { name }).first();
    await opener.press('Enter');
    await page.getByRole('dialog').waitFor();
    await expectAccessible(page);
    await page.keyboard.press('Escape');
    await expect(opener).toBeFocused();
  }
});

test('no animation runs under prefers-reduced-motion', async ({ page }) => {
  // Only tiles in the viewport are animated.
  await page.setViewportSize({ width: 1280, height: 2400 });
  await openWithLibrary(page, SCI_FI_FAN_ENTRIES);
  await getRecommendationCards(page).first().waitFor();
  const countReorderAnimations = async (key: string) => {
    const pendingCount = page.evaluate(
      () =>
        new Promise((resolve) => {
          const list = document.querySelector('[aria-label="Your picks"]')!;
          new MutationObserver(() => requestAnimationFrame(() => resolve(document.getAnimations().length))).observe(
            list,
            { childList: true },
          );
        }),
    );
    await page.getByRole('slider', { name: 'Focused to varied' }).press(key);
    return pendingCount;
  };
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await countReorderAnimations('End')).toBe(0);
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  expect(await countReorderAnimations('Home')).toBeGreaterThan(0);
});
