import { test } from './fixtures.ts';

// Encryption keeps an IndexedDB transaction open across WebCrypto calls, which depends on each browser's event loop.
test('turn the lock on, rate, lock, unlock and turn it off', async ({ openTab, site }) => {
  const passphrase = 'plain words';
  const tab = await openTab(site.url);
  const plainTitle = await tab.rateNextItem(4);
  await tab.showScreen('lock', 'Lock');
  await tab.clickControl('Choose a passphrase');
  for (const field of [1, 2]) await tab.typeText(`(//input[@type="password"])[${field}]`, passphrase);
  await tab.clickControl('Continue');
  await tab.driver.click(await tab.waitForElement('//input[@type="checkbox"]'));
  await tab.clickControl('Turn on the lock');
  await tab.expectText('The lock is on');
  await tab.showScreen('sharpen', '');
  const encryptedTitle = await tab.rateNextItem(2);

  await tab.showScreen('lock', 'Lock');
  await tab.waitForPageLoad(() => tab.clickControl('Lock every tab now'));
  await tab.typeText('//input[@type="password"]', passphrase);
  await tab.clickControl('Unlock');
  await tab.clickControl('Turn off the lock');
  await tab.typeText('//input[@type="password"]', passphrase);
  await tab.clickControl('Turn it off');
  await tab.expectText('The lock is off');
  await tab.reload();
  await tab.expectRating(plainTitle, 4);
  await tab.expectRating(encryptedTitle, 2);
});
