import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { unwrapSyncKey } from '../../src/formats/sync/sync-file.ts';
import { resolveEntries } from '../../src/profile/entry-table.ts';
import { expect } from './fixtures.ts';
import { createFilmEntry } from './support/film-entries.ts';
import { expectLockedBy, findTextsInStorage, PASSPHRASE, turnOnLock, unlockPage } from './support/lock.ts';
import { test as base } from './support/persistent-browser.ts';
import { captureDownload, chooseFile, getButton, readStoredRatings, readStoredRows } from './support/profile-data.ts';
import { expectAccessible, getList, getToast, openWithLibrary } from './support/screens.ts';
import {
  readSyncFiles,
  stubDirectoryPicker,
  submitSyncDialog,
  SYNC_PASSPHRASE,
  syncOnFocus,
  writeSyncFiles,
} from './support/sync.ts';
import { showScreen, waitUntilOfflineReady } from './support/visit.ts';

const test = base.extend({
  launchDevice: ({ launchBrowser }, use) =>
    use(async (name: string) => {
      const { page } = await launchBrowser(name);
      await page.context().addInitScript(stubDirectoryPicker);
      return page;
    }),
});

/** Replicates one directory to each device on demand, as a sync service does. */
function createSharedDirectory() {
  const files: Record<string, string> = {};
  const replicas = new Map<Page, Record<string, string>>();
  async function replicateFiles(page: Page) {
    const replica = await readSyncFiles(page);
    for (const [name, text] of Object.entries(replica)) if (text !== replicas.get(page)?.[name]) files[name] = text;
    await writeSyncFiles(
      page,
      Object.fromEntries(Object.entries(files).filter(([name]) => replica[name] !== files[name])),
    );
    replicas.set(page, { ...files });
  }
  async function syncInOrder(...pages: Page[]) {
    for (const page of pages) for (const step of [replicateFiles, syncOnFocus, replicateFiles]) await step(page);
  }
  return { files, replicateFiles, syncInOrder };
}

async function rateInLibrary(page: Page, title: string, key: string) {
  await showScreen(page, 'library');
  await page.getByRole('slider', { name: `Rate ${title}`, exact: true }).press(key);
  await expect(getToast(page)).toContainText(new RegExp(`${key} stars? for ${title}`));
}

async function answerSamePerson(page: Page) {
  await page.getByRole('radio', { name: /^The same person/ }).check();
  await getButton(page, 'Continue').dblclick();
  await expect(page.getByRole('heading', { name: 'Who is who?' })).toBeHidden();
}

test('three offline devices converge through one directory, which holds no plaintext', async ({ launchDevice }) => {
  test.slow();
  const directory = createSharedDirectory();
  const libraries = {
    Laptop: [createFilmEntry('Gattaca', 1997, 4, { tags: ['rainy sunday'] }), createFilmEntry('Vertigo', 1958, 3)],
    Desktop: [createFilmEntry('Casablanca', 1942, 2, { note: 'Seen on a ferry' })],
    Tablet: [createFilmEntry('Chinatown', 1974, 5)],
  };
  const pages: Page[] = [];
  for (const [name, entries] of Object.entries(libraries)) {
    const page = await launchDevice(name);
    await openWithLibrary(page, entries, './#/sync');
    await waitUntilOfflineReady(page);
    await page.context().setOffline(true);
    await directory.replicateFiles(page);
    await getButton(page, 'Choose a folder').click();
    await submitSyncDialog(page, name, pages.length === 0 ? 'Start' : 'Join');
    if (pages.length > 0) await answerSamePerson(page);
    await directory.replicateFiles(page);
    pages.push(page);
  }
  const [laptop, desktop, tablet] = pages;

  async function expectConverged(expectedRatings) {
    const [expected, ...others] = await Promise.all(pages.map(readStoredRows));
    expect(others).toEqual([expected, expected]);
    expect(await readStoredRatings(laptop)).toEqual(expectedRatings);
    const settledFiles = { ...directory.files };
    await directory.syncInOrder(...pages);
    expect(directory.files).toEqual(settledFiles);
  }

  await directory.syncInOrder(laptop, desktop);
  await rateInLibrary(desktop, 'Gattaca', '1');
  await rateInLibrary(tablet, 'Gattaca', '2');
  await showScreen(laptop, 'library');
  await getButton(laptop, 'Remove rating: Vertigo').click();
  await expect(getToast(laptop)).toContainText('Vertigo');
  await directory.syncInOrder(tablet, laptop, desktop, tablet, laptop);
  await expectConverged({ Gattaca: 2, Casablanca: 2, Chinatown: 5 });

  // An edit in a second tab is written without a focus event.
  const secondTab = await desktop.context().newPage();
  await secondTab.goto('./#/library');
  const filesBefore = await readSyncFiles(secondTab);
  await rateInLibrary(secondTab, 'Chinatown', '1');
  await expect.poll(() => readSyncFiles(secondTab)).not.toEqual(filesBefore);
  await secondTab.close();
  await rateInLibrary(laptop, 'Casablanca', '5');
  await directory.syncInOrder(desktop, laptop, desktop);
  // Opening the app merges.
  await directory.replicateFiles(tablet);
  await tablet.reload();
  await expect(tablet.getByRole('slider', { name: 'Rate Casablanca' })).toHaveAttribute('aria-valuenow', '5');
  await directory.syncInOrder(tablet);
  const ratings = { Gattaca: 2, Casablanca: 5, Chinatown: 1 };
  await expectConverged(ratings);

  const merged = JSON.stringify(resolveEntries((await readStoredRows(tablet)).entries));
  const fileTexts = Object.entries(directory.files).flatMap(([name, text]) => {
    const { key, payload } = JSON.parse(text);
    return [name, text, ...[key, payload].map((armored) => atob(armored.replace(/-----.*-----/g, '')))];
  });
  expect(Object.keys(directory.files)).toHaveLength(3);
  for (const plaintext of ['Gattaca', 'Casablanca', 'Chinatown', 'rainy sunday', 'Seen on a ferry']) {
    expect(merged).toContain(plaintext);
    expect(fileTexts.join()).not.toContain(plaintext);
  }

  const [[name, text]] = Object.entries(directory.files);
  const badFiles = { [name.replace('.', ' 2.')]: text, 'device-0000000000000000.hushpick-sync': text.slice(0, 900) };
  await writeSyncFiles(tablet, badFiles);
  await showScreen(tablet, 'sync');
  await getButton(tablet, 'Sync now').click();
  for (const badName of Object.keys(badFiles)) await expect(getList(tablet, 'Files not merged')).toContainText(badName);
  await expect(getList(tablet, 'Devices')).toContainText(/Desktop\s*Last merged.*Laptop\s*Last merged/s);
  await expectAccessible(tablet);

  await tablet.evaluate(() => {
    let permission = 'prompt';
    FileSystemHandle.prototype.queryPermission = async () => permission;
    FileSystemHandle.prototype.requestPermission = async () => (permission = 'granted');
  });
  await syncOnFocus(tablet);
  await getButton(tablet, 'Resume sync').click();
  await expect(getButton(tablet, 'Resume sync')).toBeHidden();

  await showScreen(laptop, 'privacy');
  await getButton(laptop, 'Erase everything…').click();
  await Promise.all([laptop.waitForEvent('load'), getButton(laptop, 'Erase for good').click()]);
  await directory.syncInOrder(laptop, desktop);
  expect([await readStoredRatings(laptop), await readStoredRatings(desktop)]).toEqual([{}, ratings]);
});

test('two devices that start separately unite, and a locked one syncs only once unlocked', async ({ launchDevice }) => {
  test.slow();
  const directory = createSharedDirectory();
  const [laptop, desktop] = [await launchDevice('laptop'), await launchDevice('desktop')];
  await openWithLibrary(laptop, [createFilmEntry('Gattaca', 1997, 4)], './#/sync');
  await openWithLibrary(desktop, [createFilmEntry('Casablanca', 1942, 2)], './#/sync');
  for (const page of [laptop, desktop]) {
    await getButton(page, 'Choose a folder').click();
    await submitSyncDialog(page, page === laptop ? 'Kitchen laptop' : 'Desktop', 'Start');
  }
  const [ownFile] = Object.values(await readSyncFiles(laptop));
  const { identity } = await unwrapSyncKey([new Blob([ownFile])], SYNC_PASSPHRASE);
  const secrets = [identity, 'Kitchen laptop', 'Gattaca'];
  expect(await findTextsInStorage(laptop, secrets)).toEqual(secrets);
  await turnOnLock(laptop);
  await directory.syncInOrder(desktop, laptop);
  await laptop.getByRole('link', { name: 'See why' }).click();
  await getButton(laptop, 'It is mine: type its passphrase').click();
  await laptop.getByLabel('Passphrase', { exact: true }).fill(SYNC_PASSPHRASE);
  await getButton(laptop, 'Join').click();
  await answerSamePerson(laptop);
  await directory.syncInOrder(laptop, desktop, laptop);
  expect(await readStoredRatings(desktop)).toEqual({ Gattaca: 4, Casablanca: 2 });

  await showScreen(laptop, 'library');
  await expectLockedBy([laptop], () => getButton(laptop, 'Lock now').click());
  await rateInLibrary(desktop, 'Gattaca', '1');
  await directory.syncInOrder(desktop);
  const filesBefore = { ...directory.files };
  await directory.syncInOrder(laptop);
  expect(directory.files).toEqual(filesBefore);
  expect(await findTextsInStorage(laptop, secrets)).toEqual([]);
  await unlockPage(laptop, PASSPHRASE);
  await expect(laptop.getByRole('slider', { name: 'Rate Gattaca' })).toHaveAttribute('aria-valuenow', '1');

  await showScreen(laptop, 'sync');
  await getButton(laptop, 'Rename').click();
  await laptop.getByLabel('Name', { exact: true }).fill('Old laptop');
  await getButton(laptop, 'Save').click();
  await expect(laptop.getByRole('dialog')).toBeHidden();
  await directory.syncInOrder(laptop, desktop);
  await showScreen(desktop, 'sync');
  await getButton(desktop, 'Remove Old laptop').click();
  await getButton(desktop, 'Remove the device').click();
  await expect(getList(desktop, 'Devices').getByRole('listitem')).toHaveCount(1);
  expect(Object.keys(await readSyncFiles(desktop))).toHaveLength(1);
});

test('a device without directory access sends and opens files', async ({ page }) => {
  const fixture = await readFile(new URL('../fixtures/sync/version-1.hushpick-sync', import.meta.url), 'utf8');
  await page.addInitScript(() => {
    delete window.showDirectoryPicker;
    Object.defineProperty(window, 'launchQueue', {
      value: { setConsumer: (consumer) => (window.launchConsumer = consumer) },
    });
  });
  await openWithLibrary(page, [createFilmEntry('Gattaca', 1997, 4)], './#/library');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'laptop.hushpick-sync.txt'));
    return transfer;
  }, fixture);
  await page.getByRole('slider', { name: 'Rate Gattaca' }).waitFor();
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await page.getByLabel('Passphrase', { exact: true }).fill('incorrect horse battery');
  await getButton(page, 'Join').click();
  await expect(page.getByRole('alert')).toContainText('That passphrase does not open it');
  await submitSyncDialog(page, 'Phone', 'Join');
  await page.getByRole('radio', { name: /^The same person/ }).waitFor();
  expect(await readStoredRatings(page)).toEqual({ Gattaca: 4 });
  await expectAccessible(page);
  await answerSamePerson(page);
  await expect(page.getByText('Merged the library from Laptop.')).toBeVisible();
  expect(Object.keys(await readStoredRatings(page))).toEqual(expect.arrayContaining(['Gattaca', 'Heat']));

  await page.evaluate(() => (navigator.canShare = () => false));
  const download = await captureDownload(page, () => getButton(page, 'Send this device’s file').click());
  expect(download.name).toMatch(/^device-.*\.hushpick-sync$/);
  await chooseFile(page, download);
  await expect(page.getByText('That is this device’s own file.')).toBeVisible();

  await page.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) =>
      void (window.sharedFile = [file.name, file.type, navigator.userActivation.isActive]);
  });
  await getButton(page, 'Send this device’s file').click();
  expect(await page.evaluate(() => window.sharedFile)).toEqual([`${download.name}.txt`, 'text/plain', true]);

  await page.evaluate(
    (text) => window.launchConsumer({ files: [{ getFile: async () => new File([text], 'laptop.hushpick-sync') }] }),
    fixture,
  );
  await expect(page.getByText('That file has been merged already.')).toBeVisible();
  const manifest = await (await page.context().newCDPSession(page)).send('Page.getAppManifest');
  expect(manifest.errors).toEqual([]);

  await getButton(page, 'Stop syncing…').click();
  await getButton(page, 'Stop syncing').click();
  await expect(getButton(page, 'Start here')).toBeVisible();
  expect(await readStoredRatings(page)).toMatchObject({ Gattaca: 4 });
});
