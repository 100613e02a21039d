import { expect, type Page } from '@playwright/test';
import { getButton } from './profile-data.ts';

export const SYNC_PASSPHRASE = 'correct horse battery';

/** Runs in the page. Tests cannot operate the system picker, so it returns a directory in the origin private file system. */
export function stubDirectoryPicker() {
  window.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle('Shared', { create: true });
}

/** Returns the text of each file in the page's sync directory, by name. Sync files are ASCII. */
export function readSyncFiles(page: Page): Promise<Record<string, string>> {
  return page.evaluate(() =>
    navigator.locks.request('hushpick-sync', async () => {
      const files = {};
      for await (const [name, handle] of await window.showDirectoryPicker())
        files[name] = await (await handle.getFile()).text();
      return files;
    }),
  );
}

export function writeSyncFiles(page: Page, files: Record<string, string>) {
  return page.evaluate(async (files) => {
    const directory = await window.showDirectoryPicker();
    for (const [name, text] of Object.entries(files))
      await new Blob([text])
        .stream()
        .pipeTo(await (await directory.getFileHandle(name, { create: true })).createWritable());
  }, files);
}

/** Fires `focus`, and waits for the sync that it starts. */
export function syncOnFocus(page: Page) {
  return page.evaluate(async () => {
    dispatchEvent(new Event('focus'));
    await navigator.locks.request('hushpick-sync', () => undefined);
  });
}

export async function submitSyncDialog(page: Page, deviceName: string, submitLabel: 'Start' | 'Join') {
  await page.getByLabel('Passphrase', { exact: true }).fill(SYNC_PASSPHRASE);
  if (submitLabel === 'Start') await page.getByLabel('The same again').fill(SYNC_PASSPHRASE);
  await page.getByLabel('Name of this device').fill(deviceName);
  await getButton(page, submitLabel).dblclick();
  await expect(page.getByRole('list', { name: 'Devices' })).toContainText(deviceName);
}
