import { expect, type Page } from '@playwright/test';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { getButton } from './profile-data.ts';

export const PASSPHRASE = 'violet tram ladder';

export const getLockScreenHeading = (page: Page) => page.getByRole('heading', { name: 'Hushpick is locked' });

export async function enterNewPassphrase(page: Page, passphrase: string) {
  await page.getByLabel('Passphrase', { exact: true }).fill(passphrase);
  await page.getByLabel('The same again').fill(passphrase);
  await page.keyboard.press('Enter');
}

export async function enterSecret(page: Page, secret: string) {
  await page.getByLabel('Passphrase or recovery key').fill(secret);
  await page.keyboard.press('Enter');
}

/** Completes the dialog up to its last button, and returns the recovery key. */
export async function prepareLock(page: Page) {
  await page.goto('./#/lock');
  await getButton(page, 'Choose a passphrase…').click();
  await enterNewPassphrase(page, PASSPHRASE);
  await page.getByLabel('I have put it somewhere safe').check();
  return page.getByRole('code').innerText();
}

/** Returns the recovery key. */
export async function turnOnLock(page: Page) {
  const recoveryKey = await prepareLock(page);
  await getButton(page, 'Turn on the lock').dblclick();
  await page.getByRole('heading', { name: 'The lock is on' }).waitFor();
  await expect(page.getByRole('dialog')).toBeHidden();
  return recoveryKey;
}

export async function unlockPage(page: Page, secret: string) {
  await enterSecret(page, secret);
  await getButton(page, 'Lock now').waitFor();
}

/** Runs `action`, and waits until each of `pages` has reloaded and shows the lock screen. */
export async function expectLockedBy(pages: Page[], action: () => Promise<unknown>) {
  await Promise.all([...pages.map((page) => page.waitForEvent('load')), action()]);
  for (const page of pages) await expect(getLockScreenHeading(page)).toBeVisible();
}

/** Returns `PATH: TEXT` for each of `texts` that occurs, as UTF-8 or UTF-16, in a file under `directory`. */
export async function findTextsInFiles(directory: string, texts: string[]) {
  const matches: string[] = [];
  for (const entry of await readdir(directory, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    // A running browser deletes temporary files.
    const bytes = await readFile(path).catch((error) =>
      error.code === 'ENOENT' ? Buffer.of() : Promise.reject(error),
    );
    for (const text of texts) {
      // IndexedDB keys are big-endian UTF-16.
      const encodings = [Buffer.from(text), Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()];
      if (encodings.some((encoded) => bytes.includes(encoded))) matches.push(`${relative(directory, path)}: ${text}`);
    }
  }
  return matches;
}

/** Returns those of `texts` that the page can read from any storage API, its history state, URL or title. */
export function findTextsInStorage(page: Page, texts: string[]) {
  return page.evaluate(async (texts) => {
    const awaitRequest = (request) =>
      new Promise((resolve, reject) =>
        Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }),
      );
    const values = [{ ...localStorage }, { ...sessionStorage }, document.cookie, history.state, document.title];
    values.push(navigation.entries().map((entry) => [entry.url, entry.getState()]));
    for (const { name } of await indexedDB.databases()) {
      const database = await awaitRequest(indexedDB.open(name));
      for (const storeName of database.objectStoreNames) {
        const store = database.transaction(storeName).objectStore(storeName);
        values.push(await Promise.all([store.getAllKeys(), store.getAll()].map(awaitRequest)));
      }
      database.close();
    }
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) values.push(request.url, await (await cache.match(request)).text());
    }
    const readDirectory = async (directory) => {
      for await (const [name, handle] of directory) {
        if (handle.kind === 'directory') await readDirectory(handle);
        // The file may have been replaced since it was listed.
        else
          values.push(
            name,
            await handle
              .getFile()
              .then((file) => file.text())
              .catch(() => ''),
          );
      }
    };
    await readDirectory(await navigator.storage.getDirectory());
    const decoder = new TextDecoder();
    const json = JSON.stringify(values, (_key, value) =>
      value instanceof ArrayBuffer ? decoder.decode(value) : value,
    );
    return texts.filter((text) => json.includes(text));
  }, texts);
}
