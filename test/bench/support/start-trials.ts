// A child process of the `start` benchmark. It opens one checkout's app with that checkout's own `openApp`, since the stored
// entries' format and the copy of Playwright belong to the checkout, and then times one start for each message.
import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The shelves load after the list, and would compete with the next start. */
const PAUSE_MS = 2000;

const [checkout, catalogPath, ratingCount] = process.argv.slice(2);
const [modulePath] = globSync('test/bench/*/open-app.ts', { cwd: checkout });
const { openApp } = await import(pathToFileURL(resolve(checkout, modulePath)).href);
const { browser, page } = await openApp(catalogPath, Number(ratingCount));

async function respond(durationMs: number): Promise<void> {
  await page.waitForTimeout(PAUSE_MS);
  process.send!(durationMs);
}

process.on('message', async () => {
  await page.reload({ waitUntil: 'commit' });
  await respond(await page.evaluate('window.stopwatch.done'));
});
process.on('disconnect', () => void browser.close());
await respond(0);
