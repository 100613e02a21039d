import type { Page } from '@playwright/test';
import { RECOMMENDATIONS_SELECTOR } from './open-app.ts';
import { clickElement, pressKey, rateTile, timeInteraction } from './stopwatch.ts';
import { computeQuantile } from './statistics.ts';

const LIBRARY_ROWS_SELECTOR = '[aria-label="Your titles"]';
const QUESTIONS_SELECTOR = '[aria-label$="to rate"]';
const TOAST_SELECTOR = '[aria-label="Latest change"]';
const RESULTS_SELECTOR = '[aria-label="Search results"]';

async function measureMedian(page: Page, measure: (iteration: number) => Promise<number>) {
  const durationsMs = [];
  for (let iteration = 0; iteration < 3; iteration++) {
    durationsMs.push(await measure(iteration));
    await page.waitForTimeout(260);
  }
  return computeQuantile(durationsMs, 0.5);
}

const timeNavigation = (page: Page, path: string, selector: string) =>
  timeInteraction(page, selector, () => clickElement(page, `a[href="#/${path}"]`));

/** Each scenario starts from the state that the previous one left, and returns its duration in milliseconds. */
export const NAVIGATION_SCENARIOS: Record<string, (page: Page) => Promise<number>> = {
  async 'Offline start'(page) {
    await page.reload({ waitUntil: 'commit' });
    return page.evaluate(() => window.stopwatch.done);
  },
  'Rate a pick': (page) => measureMedian(page, (iteration) => rateTile(page, RECOMMENDATIONS_SELECTOR, iteration)),
  'Move a dial': (page) =>
    timeInteraction(page, RECOMMENDATIONS_SELECTOR, () => pressKey(page, '[aria-label="Focused to varied"]', 'End')),
  'Rank the saved': (page) => timeNavigation(page, 'rank', '[aria-label="Ranked list"]'),
  'Open an item': (page) => timeNavigation(page, 'item', '[aria-label="More like this"]'),
  'Open the library': (page) => timeNavigation(page, 'library', `${LIBRARY_ROWS_SELECTOR} article`),
  'Sort it by title': (page) =>
    timeInteraction(page, LIBRARY_ROWS_SELECTOR, () => pressKey(page, '[aria-label="Sort by"]', 'ArrowDown')),
  'Search it': (page) => timeInteraction(page, LIBRARY_ROWS_SELECTOR, () => pressKey(page, '[type=search]', 'w')),
  'Change a rating': (page) =>
    timeInteraction(page, TOAST_SELECTOR, () => pressKey(page, `${LIBRARY_ROWS_SELECTOR} [role=slider]`, '1')),
  'Open Find': (page) => timeNavigation(page, 'find', '.tiles li'),
  'Open Your taste': (page) => timeNavigation(page, 'taste', '.chart svg'),
  async 'First search'(page) {
    await timeNavigation(page, 'search', 'search');
    return timeInteraction(page, RESULTS_SELECTOR, () => page.keyboard.press('s'));
  },
  'Next letters': (page) =>
    measureMedian(page, (iteration) =>
      timeInteraction(page, RESULTS_SELECTOR, () => page.keyboard.press('ile'[iteration])),
    ),
  'Back to For you': (page) => timeNavigation(page, '', RECOMMENDATIONS_SELECTOR),
  'Open Sharpen': (page) => timeNavigation(page, 'sharpen', `${QUESTIONS_SELECTOR} li`),
  'Answer a question': (page) => measureMedian(page, (iteration) => rateTile(page, QUESTIONS_SELECTOR, iteration)),
};
