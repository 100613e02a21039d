// Times the library screen's actions on a large library, and reports any main-thread task of 50 ms or more.
import { openApp, STARTER_CATALOG_PATH } from '../support/open-app.ts';
import { clickText, takeLongestTaskMs } from '../support/stopwatch.ts';

/** Includes the work that follows an action's first frame. */
const PAUSE_MS = 1500;

const [file = STARTER_CATALOG_PATH, ratingCount = '18200'] = process.argv.slice(2);
const { browser, page, entries } = await openApp(file, Number(ratingCount), ({ date }, index) => ({
  viewings: date && (index % 4 === 0 ? ['2009-05-01', date] : [date]),
  tags: [`Tag ${index % 40}`],
}));

/** Playwright's own selection runs queries on the main thread. */
const selectOption = (value: string) =>
  page.evaluate((value) => {
    const select = document.querySelector(`option[value="${value}"]`)!.closest('select')!;
    select.value = value;
    select.dispatchEvent(new Event('change', { bubbles: true }));
  }, value);

async function typeText(selector: string, text: string) {
  await page.evaluate((selector) => document.querySelector<HTMLInputElement>(selector)!.select(), selector);
  await page.keyboard.press('Delete');
  await page.keyboard.type(text, { delay: 120 });
}

const SCENARIOS = {
  Open: () => clickText(page, 'Library'),
  'Sort by title': () => selectOption('title'),
  'Sort by rating': () => selectOption('highest'),
  Search: () => typeText('[type=search]', 'sci-fi'),
  'Clear the search': () => typeText('[type=search]', ''),
  'Open the filters': () => clickText(page, 'Filter'),
  'Filter by genre': () => selectOption('Drama'),
  'Clear the filters': () => clickText(page, 'Clear filters'),
  'Open the diary': () => clickText(page, 'Diary'),
  'Open a note': () => clickText(page, 'Date and note'),
  'Type a note': () => typeText('textarea', 'A short note'),
};

console.log(`${entries.length} entries`);
await page.waitForTimeout(2 * PAUSE_MS);
await takeLongestTaskMs(page);
for (const [step, runStep] of Object.entries(SCENARIOS)) {
  await runStep();
  await page.waitForTimeout(PAUSE_MS);
  const longestTaskMs = await takeLongestTaskMs(page);
  console.log(`${step.padEnd(20)}${longestTaskMs ? `a task of ${longestTaskMs} ms` : 'no task of 50 ms'}`);
  if (longestTaskMs) process.exitCode = 1;
}
await browser.close();
