import type { Page } from '@playwright/test';
import { expect } from './fixtures.ts';
import { writeFilmSources } from './support/cli-runner.ts';
import {
  enterNewPassphrase,
  enterSecret,
  expectLockedBy,
  findTextsInFiles,
  findTextsInStorage,
  getLockScreenHeading,
  PASSPHRASE,
  prepareLock,
  turnOnLock,
  unlockPage,
} from './support/lock.ts';
import { test } from './support/persistent-browser.ts';
import {
  captureDownload,
  chooseFile,
  createSyntheticBackup,
  getButton,
  pressRatingKey,
  readStoredRows,
  restoreBackup,
} from './support/profile-data.ts';
import { expectAccessible, navigateTo } from './support/screens.ts';
import { readSyncFiles, stubDirectoryPicker, submitSyncDialog, SYNC_PASSPHRASE, syncOnFocus } from './support/sync.ts';
import { buildCatalogInApp, expectActiveCatalog, expectRecommendations, getCatalogCard } from './support/visit.ts';

/** None of these is in the catalog or in the app's files. */
const PRIVATE = {
  title: 'Zyqwolmbrat',
  tag: 'vexnuphtag',
  profile: 'Jorvexquill',
  search: 'Plimzorquax',
  note: 'Drubnixelorp',
  device: 'Quoznebrilt',
};
const PRIVATE_TEXTS = Object.values(PRIVATE);

const getRatingSlider = (page: Page, title: string) => page.getByRole('slider', { name: `Rate ${title}`, exact: true });

const listBackupFiles = (page: Page) =>
  page.evaluate(async () => {
    const files = [];
    for await (const [name, handle] of await window.showDirectoryPicker()) {
      const bytes = await handle
        .getFile()
        .then((file) => file.bytes())
        .catch(() => []);
      if (bytes.length > 0 && /\.(json|age)$/.test(name)) files.push({ name, bytes: [...bytes] });
    }
    return files;
  });

const listBackupExtensions = async (page: Page) =>
  (await listBackupFiles(page)).map(({ name }) => name.slice(name.indexOf('.')));

/** Enters each of `PRIVATE_TEXTS` through the app, without a reload, and starts sync and automatic backups. */
async function enterPrivateTexts(page: Page) {
  await page.goto('./#/import');
  const csv = `Date,Name,Year,Letterboxd URI,Rating\n2020-01-01,${PRIVATE.title},1999,https://boxd.it/x1,4`;
  await chooseFile(page, { name: 'ratings.csv', mimeType: 'text/csv', buffer: Buffer.from(csv) });
  await getButton(page, 'Import 1 title').click();
  await page.getByRole('heading', { name: 'Saved to your library' }).waitFor();

  await navigateTo(page, 'Library');
  await page.getByRole('searchbox').pressSequentially(PRIVATE.title);
  await page.getByRole('link', { name: PRIVATE.title }).click();
  await getButton(page, 'Add tags').click();
  await page.getByLabel('Your tags').pressSequentially(PRIVATE.tag);
  await page.keyboard.press('Enter');
  await getButton(page, `Tags: ${PRIVATE.tag}`).waitFor();
  await page.getByRole('textbox', { name: 'Your note' }).pressSequentially(PRIVATE.note);
  await page.getByText('Only you see it. Saved.').waitFor();

  await page.goto('./#/people');
  await getButton(page, 'New profile').click();
  await page.getByRole('dialog').getByRole('textbox').pressSequentially(PRIVATE.profile);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();

  // The directory is in the origin private file system, so a scan of the browser profile includes it.
  await page.goto('./#/sync');
  await getButton(page, 'Choose a folder').click();
  await submitSyncDialog(page, PRIVATE.device, 'Start');
  await syncOnFocus(page);
  expect(Object.values(await readSyncFiles(page))).toEqual([expect.stringContaining('hushpick-sync')]);

  await page.goto('./#/backup');
  await getButton(page, 'Choose a folder').click();
  await expect.poll(() => listBackupExtensions(page)).toHaveLength(1);
  await page.getByRole('link', { name: 'Search', exact: true }).click();
  await page.getByRole('searchbox').pressSequentially(PRIVATE.search);
}

/** While `isFull` is true, every IndexedDB put throws a `QuotaExceededError`. */
function setStorageFull(page: Page, isFull: boolean) {
  return page.evaluate((isFull) => {
    window.originalPut ??= IDBObjectStore.prototype.put;
    const throwQuotaError = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    IDBObjectStore.prototype.put = isFull ? throwQuotaError : window.originalPut;
  }, isFull);
}

async function typeUnsavedNote(page: Page, text: string) {
  await navigateTo(page, 'Library');
  await getButton(page, `Date and note: ${PRIVATE.title}`).click();
  await setStorageFull(page, true);
  await page.getByRole('textbox', { name: 'Your note' }).fill(text);
  await page.getByText('Not saved yet.').waitFor();
  await page.keyboard.press('Escape');
}

for (const isLocked of [false, true]) {
  const name = isLocked
    ? 'with the lock on from the start, no file of the browser profile has a private text'
    : 'control: without the lock, the scan of the browser profile finds every private text';
  test(name, async ({ launchBrowser }) => {
    const { page, profileDirectory } = await launchBrowser();
    await page.addInitScript(stubDirectoryPicker);
    const secrets = isLocked ? [PASSPHRASE, SYNC_PASSPHRASE, await turnOnLock(page)] : [];
    await enterPrivateTexts(page);
    if (isLocked) await expect(page.locator('input:not([autocomplete=off])')).toHaveCount(0);
    // Chromium writes its session files and `sessionStorage` after a delay of up to five seconds.
    await page.waitForTimeout(6000);
    const scanProfile = () => findTextsInFiles(profileDirectory, [...PRIVATE_TEXTS, ...secrets]);
    const matches = await scanProfile();
    await page.context().close();
    matches.push(...(await scanProfile()));

    if (isLocked) return expect(matches).toEqual([]);
    for (const [directory, texts] of Object.entries({
      IndexedDB: [PRIVATE.title, PRIVATE.tag, PRIVATE.note, PRIVATE.profile, PRIVATE.device],
      'File System': [PRIVATE.title, PRIVATE.note],
      'Session Storage': [PRIVATE.search],
    })) {
      for (const text of texts) expect(matches).toContainEqual(expect.stringMatching(`${directory}.*: ${text}`));
    }
  });
}

test('an existing library is locked in every tab, backed up, unlocked, erased and restored', async ({
  launchBrowser,
}) => {
  test.slow();
  const { page } = await launchBrowser();
  await page.addInitScript(stubDirectoryPicker);
  await enterPrivateTexts(page);
  expect(await findTextsInStorage(page, PRIVATE_TEXTS)).toEqual(PRIVATE_TEXTS);
  const secondPage = await page.context().newPage();
  await secondPage.goto('./#/library');
  await secondPage.getByRole('searchbox').fill(PRIVATE.title);
  await page.bringToFront();

  let recoveryKey;
  await expectLockedBy([secondPage], async () => (recoveryKey = await turnOnLock(page)));
  await expectAccessible(page);
  await expect.poll(() => listBackupExtensions(page)).toEqual(['.json.age', '.json.age']);
  for (const tab of [page, secondPage]) expect(await findTextsInStorage(tab, PRIVATE_TEXTS)).toEqual([]);

  await test.step('Lock now commits a pending rating, and reloads every tab', async () => {
    await enterSecret(secondPage, 'a wrong passphrase');
    await expect(secondPage.getByRole('alert')).toContainText('does not open this library');
    await expectAccessible(secondPage);
    await unlockPage(secondPage, PASSPHRASE);
    await expectLockedBy([page, secondPage], () =>
      getRatingSlider(secondPage, PRIVATE.title).evaluate((slider) => {
        slider.dispatchEvent(new KeyboardEvent('keydown', { key: '2', bubbles: true }));
        document.querySelector('[aria-label="Lock now"]').click();
      }),
    );
    await unlockPage(secondPage, recoveryKey);
    await expect(getRatingSlider(secondPage, PRIVATE.title)).toHaveAttribute('aria-valuenow', '2');
    await secondPage.close();
  });

  await test.step('a note whose write has failed is written when the library locks', async () => {
    await unlockPage(page, recoveryKey);
    await typeUnsavedNote(page, 'First draft');
    await setStorageFull(page, false);
    await expectLockedBy([page], () => getButton(page, 'Lock now').click());
    await unlockPage(page, recoveryKey);
    await expect(page.getByRole('article', { name: PRIVATE.title })).toContainText('First draft');
  });

  await test.step('if that write fails too, the library is hidden before a prompt offers to retain the note', async () => {
    await typeUnsavedNote(page, 'Second draft');
    await page.evaluate(() => {
      let isLibraryPainted = true;
      const sampleFrame = () => {
        isLibraryPainted = document.querySelector('article') !== null;
        requestAnimationFrame(sampleFrame);
      };
      sampleFrame();
      addEventListener('beforeunload', () => (window.wasLibraryPaintedAtUnload = isLibraryPainted));
    });
    const [prompt] = await Promise.all([page.waitForEvent('dialog'), getButton(page, 'Lock now').click()]);
    await prompt.dismiss();
    await expect(getLockScreenHeading(page)).toBeVisible();
    expect(await page.evaluate(() => window.wasLibraryPaintedAtUnload)).toBe(false);
    await setStorageFull(page, false);
    await unlockPage(page, recoveryKey);
    await expect(page.getByRole('article', { name: PRIVATE.title })).toContainText('Second draft');
  });

  await test.step('another catalog is built and switched, and nothing private is stored in plain text', async () => {
    await page.goto('./#/catalogs');
    await buildCatalogInApp(page, await writeFilmSources(test.info().outputPath('films')));
    await expectActiveCatalog(page, 'MovieLens 32M');
    await expectLockedBy([page], () => page.reload());
    await unlockPage(page, recoveryKey);
    await expectActiveCatalog(page, 'MovieLens 32M');
    await getCatalogCard(page, 'Starter catalog').getByRole('button', { name: 'Use this one' }).dblclick();
    await expectActiveCatalog(page, 'Starter catalog');
    await expectRecommendations(page);
    expect(await findTextsInStorage(page, [...PRIVATE_TEXTS, 'Second draft'])).toEqual([]);
    await page.goto('./#/lock');
    await expectLockedBy([page], () => getButton(page, 'Lock now').click());
  });

  const newPassphrase = 'amber kite orchard';
  await test.step('the recovery key sets a new passphrase', async () => {
    await unlockPage(page, recoveryKey);
    await getButton(page, 'Change your passphrase…').click();
    await enterSecret(page, recoveryKey);
    await enterNewPassphrase(page, newPassphrase);
    await expect(page.getByText('Your passphrase is changed')).toBeVisible();
    await expect.poll(() => listBackupExtensions(page)).toHaveLength(3);
    await page.reload();
    await enterSecret(page, PASSPHRASE);
    await expect(page.getByRole('alert')).toContainText('does not open this library');
    await unlockPage(page, newPassphrase);
  });

  await test.step('a change of profile asks for the passphrase again', async () => {
    await page.goto('./#/people');
    for (const profileName of [PRIVATE.profile, 'Me']) {
      await expectLockedBy([page], () => getButton(page, `Switch to ${profileName}`).click());
      await unlockPage(page, recoveryKey);
      await expect(page.getByText(`Profile: ${profileName}`)).toBeVisible();
      await page.getByRole('link', { name: 'Switch profile' }).click();
    }
  });

  await page.goto('./#/backup');
  const manualBackup = await captureDownload(page, () => getButton(page, 'Back up now').click());
  expect(manualBackup.name).toMatch(/\.json\.age$/);

  await test.step('the idle timeout locks the library, and input defers it', async () => {
    await page.goto('./#/lock');
    await page.getByLabel('Lock when I am away').selectOption('After 5 minutes');
    const startTime = Date.now();
    for (const minutes of [4, 8]) {
      await page.clock.setSystemTime(startTime + minutes * 60_000);
      await page.keyboard.press('Shift');
      await expect(getButton(page, 'Lock now')).toBeVisible();
    }
    await expectLockedBy([page], () => page.clock.setSystemTime(startTime + 14 * 60_000));
  });

  await test.step('after erasing from the lock screen, every backup opens', async () => {
    await page.getByText('Forgot your passphrase?').click();
    await getButton(page, 'Erase and start again…').click();
    await getButton(page, 'Erase for good').click();
    await expect(page.getByText('No one is watching.')).toBeVisible();
    await page.goto('./#/backup');
    const automaticBackups = (await listBackupFiles(page)).map(({ name, bytes }) => [
      { name, mimeType: '', buffer: Buffer.from(bytes) },
      recoveryKey,
    ]);
    for (const [index, [file, secret]] of [...automaticBackups, [manualBackup, newPassphrase]].entries()) {
      if (index > 0) await getButton(page, 'Cancel').click();
      await chooseFile(page, file);
      await page.getByLabel('Passphrase').fill(secret);
      await getButton(page, 'Unlock').click();
      await expect(getButton(page, 'Restore')).toBeEnabled();
    }
    await getButton(page, 'Restore').click();
    await expect(page.getByText('Your backup is restored.')).toBeVisible();
    await navigateTo(page, 'Library');
    await expect(getRatingSlider(page, PRIVATE.title)).toHaveAttribute('aria-valuenow', '2');
  });
});

test('turning the lock on and off is atomic when the browser is killed', async ({ launchBrowser }) => {
  test.slow();
  /** Kills the browser after `action` has cleared the stores and written 100 of the new entry envelopes. */
  const killDuring = async ({ page, killBrowser }, action) => {
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      let putCount = 0;
      IDBObjectStore.prototype.put = function (...args) {
        if (this.name === 'entries' && ++putCount === 100) alert();
        return put.apply(this, args);
      };
    });
    await Promise.all([page.waitForEvent('dialog'), action()]);
    await killBrowser();
    return launchBrowser();
  };

  let browser = await launchBrowser();
  await restoreBackup(browser.page, createSyntheticBackup(300));
  const expectedRows = await readStoredRows(browser.page);
  await navigateTo(browser.page, 'Library');
  await browser.page.getByRole('link', { name: 'Lock your library' }).click();
  await prepareLock(browser.page);
  browser = await killDuring(browser, () => getButton(browser.page, 'Turn on the lock').click());

  await browser.page.goto('./#/lock');
  expect(await readStoredRows(browser.page)).toEqual(expectedRows);
  const recoveryKey = await turnOnLock(browser.page);
  const turnOffLock = async () => {
    await getButton(browser.page, 'Turn off the lock…').click();
    await browser.page.getByLabel('Passphrase or recovery key').fill(recoveryKey);
    await getButton(browser.page, 'Turn it off').click();
  };
  browser = await killDuring(browser, turnOffLock);

  await browser.page.goto('./#/lock');
  await unlockPage(browser.page, recoveryKey);
  expect(await findTextsInStorage(browser.page, ['Made-up film'])).toEqual([]);
  await turnOffLock();
  await expect(browser.page.getByRole('heading', { name: 'The lock is off' })).toBeVisible();
  expect(await readStoredRows(browser.page)).toEqual(expectedRows);
});

test('a passkey unlocks the library, also after the data key is replaced', async ({ browser, site, originMonitor }) => {
  // WebAuthn refuses an IP address.
  const baseURL = site.url.replace('127.0.0.1', 'localhost');
  originMonitor.allowedOrigins.add(new URL(baseURL).origin);
  await using context = await browser.newContext({ baseURL });
  originMonitor.watchContext(context);
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const { authenticatorId } = await devtools.send('WebAuthn.addVirtualAuthenticator', {
    options: {
      protocol: 'ctap2',
      ctap2Version: 'ctap2_1',
      transport: 'internal',
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
      hasPrf: true,
    },
  });

  const recoveryKey = await turnOnLock(page);
  await getButton(page, 'Add a passkey…').click();
  await enterSecret(page, recoveryKey);
  await expect(getButton(page, 'Remove your passkey…')).toBeVisible();
  await getButton(page, 'Make a new recovery key…').click();
  await getButton(page, 'Use your passkey').click();
  await page.getByLabel('I have put it somewhere safe').check();
  await getButton(page, 'Use the new key').click();
  await expect(page.getByText('Your recovery key is replaced')).toBeVisible();
  await page.goto('./#/sharpen');
  const title = await pressRatingKey(page, 4);
  await page.goto('./#/library');

  await expectLockedBy([page], () => getButton(page, 'Lock now').click());
  await enterSecret(page, recoveryKey);
  await expect(page.getByRole('alert')).toContainText('does not open this library');
  await getButton(page, 'Use your passkey').dblclick();
  await expect(getRatingSlider(page, title)).toHaveAttribute('aria-valuenow', '4');

  await devtools.send('WebAuthn.clearCredentials', { authenticatorId });
  await page.reload();
  await getButton(page, 'Use your passkey').click();
  await expect(page.getByRole('alert')).toContainText('The passkey did not open');
  await expect(getLockScreenHeading(page)).toBeVisible();
});
