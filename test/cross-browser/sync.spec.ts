import { writeFile } from 'node:fs/promises';
import { test } from './fixtures.ts';

test('a rating, its diary date and its note reach a second device through a sync file', async ({
  openTab,
  createHost,
}) => {
  const passphrase = 'plain words';
  // Each origin has its own storage, so it acts as a separate device.
  const laptop = await openTab((await createHost()).url);
  const title = await laptop.rateNextItem(5);
  await laptop.showScreen('library', 'Library');
  await laptop.clickControl('Date and note');
  await laptop.clickControl('Add to diary');
  await laptop.waitForElement('//*[@aria-label="Dates"]');
  await laptop.typeText('//textarea', 'Better the second time');
  await laptop.expectText('Only you see it. Saved.');

  await laptop.reload();
  await laptop.showScreen('sync', 'Sync');
  await laptop.clickControl('Start here');
  for (const field of [1, 2]) await laptop.typeText(`(//input[@type="password"])[${field}]`, passphrase);
  await laptop.driver.click('//dialog//button[@type="submit"]');
  await laptop.waitUntil(() => document.querySelector('dialog') === null);
  const syncPath = test.info().outputPath('laptop.hushpick-sync');
  await writeFile(syncPath, await laptop.captureDownload(() => laptop.clickControl('Send this device')));

  const phone = await openTab(`${(await createHost()).url}#/sync`);
  await phone.chooseFiles([syncPath]);
  await phone.typeText('//input[@type="password"]', passphrase);
  await phone.driver.click('//dialog//button[@type="submit"]');
  await phone.expectText('Merged the library from');
  await phone.expectRating(title, 5);
  await phone.expectText('Better the second time');
  await phone.driver.click(await phone.waitForElement('//label[contains(., "Diary")]'));
  await phone.expectText('1 date');
});
