// Times a rating, from the input event to the frame that shows the new list, in the built app.
import { openApp, RECOMMENDATIONS_SELECTOR, STARTER_CATALOG_PATH } from '../support/open-app.ts';
import { computeQuantile } from '../support/statistics.ts';
import { pressKey, rateTile, timeInteraction } from '../support/stopwatch.ts';

const TRIAL_COUNT = 60;
const DEFAULT_LIMIT_MS = 50;
const MIN_SPEEDUP = 3;
/** Simulates reading time between ratings, during which the list animation ends. */
const PAUSE_MS = 240;
/** The pointer hovers over the rating control before it clicks. */
const HOVER_MS = 40;

const [file = STARTER_CATALOG_PATH, ratingCount = '10', baselineMs] = process.argv.slice(2);
const limitMs = baselineMs ? Number(baselineMs) / MIN_SPEEDUP : DEFAULT_LIMIT_MS;
const { browser, page, name } = await openApp(file, Number(ratingCount));

/** Prints the quantiles of `timeRating`, and returns the 95th percentile. */
async function runTrials(label: string, timeRating: (trial: number) => Promise<number>): Promise<number> {
  const durationsMs: number[] = [];
  for (let trial = 0; trial < TRIAL_COUNT; trial++) {
    await page.waitForTimeout(PAUSE_MS);
    durationsMs.push(await timeRating(trial));
  }
  const [median, p95, max] = [0.5, 0.95, 1].map((probability) => computeQuantile(durationsMs, probability));
  console.log(
    `${label}: median ${median.toFixed(1)} ms, 95th percentile ${p95.toFixed(1)} ms, worst ${max.toFixed(1)} ms`,
  );
  return p95;
}

console.log(`${name}, ${TRIAL_COUNT} more given by each method`);
const clickP95Ms = await runTrials('Click', (trial) => rateTile(page, RECOMMENDATIONS_SELECTOR, trial, HOVER_MS));
// A digit rates without a preview, so this includes all of the engine's time.
await runTrials('Digit key', (trial) =>
  timeInteraction(page, RECOMMENDATIONS_SELECTOR, () =>
    pressKey(
      page,
      `${RECOMMENDATIONS_SELECTOR} li:nth-child(${1 + (trial % 4)}) [role=slider]`,
      String(2 + (trial % 4)),
    ),
  ),
);
await browser.close();

console.log(`The limit for a click's 95th percentile is ${limitMs.toFixed(1)} ms.`);
process.exitCode = clickP95Ms <= limitMs ? 0 : 1;
