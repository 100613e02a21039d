// Times a restore, a backup and a second restore in the built app, and reports any main-thread task of 50 ms or more.
import { chromium } from '@playwright/test';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { createSyntheticBackup } from '../../browser/support/profile-data.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';
import { installStopwatch, takeLongestTaskMs } from '../support/stopwatch.ts';

const entryCounts = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [2000, 20_000];
const directory = await mkdtemp(join(tmpdir(), 'hushpick-'));
const file = join(directory, 'backup.json');
const host = await startStaticHost();
const browser = await chromium.launch(getChromiumOptions());

for (const entryCount of entryCounts) {
  const { buffer } = createSyntheticBackup(entryCount);
  await writeFile(file, buffer);
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.addInitScript(installStopwatch, 'main');
  await page.goto(`${host.url}#/backup`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const waitForText = (text: string) => page.waitForFunction((text) => document.body.textContent.includes(text), text);
  const clickButton = (name: string) => page.locator('button', { hasText: name }).last().click();
  const selectFile = () => page.setInputFiles('input[type=file]', file);
  const steps = {
    preview: () => selectFile().then(() => waitForText('Restoring it will do this')),
    restore: () => clickButton('Restore').then(() => waitForText('Your backup is restored')),
    'back up': () => Promise.all([page.waitForEvent('download'), clickButton('Back up now')]),
    'preview again': () => selectFile().then(() => waitForText('It holds nothing new')),
  };

  console.log(`${entryCount} entries, ${(buffer.length / 1e6).toFixed(1)} MB`);
  for (const [name, step] of Object.entries(steps)) {
    await page.waitForTimeout(500);
    await takeLongestTaskMs(page);
    const startTime = performance.now();
    await step();
    const elapsedMs = (performance.now() - startTime).toFixed(0).padStart(6);
    await page.waitForTimeout(1000);
    const longestTaskMs = await takeLongestTaskMs(page);
    console.log(`  ${name.padEnd(16)}${elapsedMs} ms${longestTaskMs ? `, with a task of ${longestTaskMs} ms` : ''}`);
  }
  await page.close();
}
await Promise.all([browser.close(), host.stop(), rm(directory, { recursive: true })]);
