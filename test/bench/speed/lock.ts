// Times the lock in the built app, with browser profiles on disk. The recovery key needs no key derivation, so an unlock
// with it takes the time that a passphrase takes beyond scrypt.
import { chromium, type Page } from '@playwright/test';
import { median } from 'd3-array';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { PASSPHRASE, prepareLock } from '../../browser/support/lock.ts';
import { createSyntheticBackup, restoreBackup } from '../../browser/support/profile-data.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';

const RATING_COUNT = 30;
const UNLOCK_COUNT = 3;
/** The engine indexes the catalog and the library after each load, and would compete for the CPU. */
const SETTLE_MS = 4000;

const entryCount = Number(process.argv[2] ?? 20_000);
const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
const host = await startStaticHost();

async function openLibrary(name: string) {
  const options = { ...getChromiumOptions(), baseURL: host.url };
  const [page] = (await chromium.launchPersistentContext(join(directory, name), options)).pages();
  page.setDefaultTimeout(120_000);
  await restoreBackup(page, createSyntheticBackup(entryCount));
  return page;
}

/** Returns the time from a click on `selector`, or a press of `key` on it, until the page contains `expectedText`. */
function measureResponse(page: Page, selector: string, expectedText: string, key?: string) {
  return page
    .locator(selector)
    .first()
    .evaluate(
      (element, [expectedText, key]) =>
        new Promise<number>((resolve) => {
          const startTime = performance.now();
          const observer = new MutationObserver(() => {
            if (!document.body.textContent.includes(expectedText)) return;
            observer.disconnect();
            resolve(performance.now() - startTime);
          });
          observer.observe(document.body, { childList: true, subtree: true, characterData: true });
          if (key) element.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
          else element.click();
        }),
      [expectedText, key],
    );
}

async function printUnlockTime(page: Page, label: string, secret: string) {
  await page.reload();
  await page.getByLabel('Passphrase or recovery key').fill(secret);
  await setTimeout(SETTLE_MS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const elapsedMs = await measureResponse(page, '[type=submit]', 'Made-up film');
  const { metrics } = await devtools.send('Performance.getMetrics');
  const cpuMs = 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  await devtools.detach();
  console.log(`  unlock with the ${label}: ${elapsedMs.toFixed(0)} ms (main-thread CPU time: ${cpuMs.toFixed(0)} ms)`);
}

console.log(`${entryCount} entries. Targets: 1000 ms to unlock with the recovery key, and 5 ms more for a rating.`);
const [plainPage, lockedPage] = [await openLibrary('plain'), await openLibrary('locked')];
const recoveryKey = await prepareLock(lockedPage);
console.log(
  `  turn on: ${(await measureResponse(lockedPage, 'dialog [type=submit]', 'The lock is on')).toFixed(0)} ms`,
);
for (const page of [plainPage, lockedPage]) await page.goto('./#/library');
await plainPage.reload();
await printUnlockTime(lockedPage, 'passphrase', PASSPHRASE);
for (let index = 0; index < UNLOCK_COUNT; index++) await printUnlockTime(lockedPage, 'recovery key', recoveryKey);

await setTimeout(2 * SETTLE_MS);
const timesByPage = new Map([plainPage, lockedPage].map((page) => [page, [] as number[]]));
// The pages alternate, so that a change in the machine's load affects both.
for (let index = 0; index < RATING_COUNT; index++) {
  const rating = String(2 + (index % 2));
  for (const [page, timesMs] of timesByPage) {
    timesMs.push(await measureResponse(page, '[role=slider]', `Saved: ${rating} stars`, rating));
    await setTimeout(200);
  }
}
const [plainMs, lockedMs] = [...timesByPage.values()].map((timesMs) => median(timesMs).toFixed(1));
console.log(`  median time to confirm a rating: ${plainMs} ms without the lock, ${lockedMs} ms with it`);
await Promise.all([plainPage.context().close(), lockedPage.context().close(), host.stop()]);
await rm(directory, { recursive: true });
