// Times syncing through a directory in the built app, and reports any main-thread task of 50 ms or more.
import { chromium } from '@playwright/test';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { migrateDataV1 } from '../../../src/profile/migrate-v1.ts';
import { createSyncKey, writeSyncFile } from '../../../src/formats/sync/sync-file.ts';
import { getChromiumOptions } from '../../browser/support/chromium.ts';
import { createSyntheticBackup, getButton } from '../../browser/support/profile-data.ts';
import { startStaticHost } from '../../browser/support/static-host.ts';
import {
  stubDirectoryPicker,
  submitSyncDialog,
  SYNC_PASSPHRASE,
  syncOnFocus,
  writeSyncFiles,
} from '../../browser/support/sync.ts';
import { installStopwatch, takeLongestTaskMs } from '../support/stopwatch.ts';

const entryCount = Number(process.argv[2] ?? 20_000);
const profileDirectory = await mkdtemp(join(tmpdir(), 'hushpick-'));
const host = await startStaticHost();
const context = await chromium.launchPersistentContext(profileDirectory, getChromiumOptions());
const [page] = context.pages();
page.setDefaultTimeout(120_000);
await page.addInitScript(installStopwatch, 'main');
await page.addInitScript(stubDirectoryPicker);
await page.goto(`${host.url}#/sync`);
await page.waitForFunction(() => navigator.serviceWorker.controller);

const data = migrateDataV1(JSON.parse(createSyntheticBackup(entryCount).buffer.toString()));
const header = {
  deviceId: '0123456789abcdef',
  deviceName: 'Laptop',
  sequence: 0,
  keys: [await createSyncKey(SYNC_PASSPHRASE)],
  profiles: [{ id: 'first', sharedIds: ['shared'] }],
};

/** Writes the other device's file, with `editCount` more ratings changed. Returns its size in bytes. */
async function writePeerFile(editCount: number) {
  header.sequence++;
  for (const { assertions } of data.entries.slice(0, editCount))
    assertions.push({
      field: 'feedback',
      value: { state: 'rated', rating: 1 },
      clock: `000mmkk5mo8-${header.sequence}`,
    });
  const file = await writeSyncFile({ header, backup: { createdAt: '2024-01-01T00:00:00Z', ...data } });
  await writeSyncFiles(page, { [`device-${header.deviceId}.hushpick-sync`]: await file.text() });
  return file.size;
}

async function timeStep(name: string, step: () => Promise<unknown>) {
  await page.waitForTimeout(500);
  await takeLongestTaskMs(page);
  const startTime = performance.now();
  await step();
  const elapsedMs = (performance.now() - startTime).toFixed(0).padStart(6);
  const longestTaskMs = await takeLongestTaskMs(page);
  console.log(`  ${name.padEnd(32)}${elapsedMs} ms${longestTaskMs ? `, with a task of ${longestTaskMs} ms` : ''}`);
}

console.log(`${entryCount} entries, ${((await writePeerFile(0)) / 1e6).toFixed(1)} MB`);
await getButton(page, 'Choose a folder').click();
await timeStep('join, merge all and write', async () => {
  await submitSyncDialog(page, 'Desktop', 'Join');
  await syncOnFocus(page);
});
// The debounced sync after a merge must not overlap the next steps.
await page.waitForTimeout(4000);
await timeStep('focus with nothing new', () => syncOnFocus(page));
await writePeerFile(10);
await timeStep('merge 10 edits and write', () => syncOnFocus(page));
await context.close();
await Promise.all([host.stop(), rm(profileDirectory, { recursive: true })]);
