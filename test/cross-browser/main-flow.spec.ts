import { writeFile } from 'node:fs/promises';
import { createZip } from '../unit/formats/files/helpers.ts';
import { expect, test } from './fixtures.ts';

async function writeOutputFile(name: string, contents: Uint8Array) {
  await writeFile(test.info().outputPath(name), contents);
  return test.info().outputPath(name);
}

test('rate, get recommendations, import, back up with a passphrase, erase and restore', async ({
  openTab,
  hushpick,
}) => {
  const tab = await openTab(await hushpick.serve());
  const ratedTitles = [];
  for (let count = 0; count < 10; count++) ratedTitles.push(await tab.rateNextItem(count % 3 ? 5 : 2));
  await tab.clickControl('See my picks');
  const recommendedTitles = await tab.getRecommendedTitles();
  expect(recommendedTitles.length).toBeGreaterThanOrEqual(10);
  expect(recommendedTitles.filter((title) => ratedTitles.includes(title))).toEqual([]);
  for (const text of ['Because you gave', 'Novelty', 'Diversity', 'Serendipity', 'Hidden gems'])
    await tab.expectText(text);
  await tab.showScreen('taste', 'taste');
  await tab.expectText('From the 10 films');

  const ratingsCsv = 'Date,Name,Year,Letterboxd URI,Rating\n2020-01-20,Stalker,1979,https://boxd.it/a,4.5\n';
  await tab.showScreen('import', '');
  await tab.chooseFiles([await writeOutputFile('letterboxd.zip', await createZip({ 'ratings.csv': ratingsCsv }))]);
  await tab.clickControl('Import 1');
  await tab.expectText('Saved to your library');

  await tab.showScreen('backup', 'Backup');
  await tab.clickControl('Back up with a passphrase');
  for (const field of [1, 2]) await tab.typeText(`(//input[@type="password"])[${field}]`, 'plain words');
  const backupPath = await writeOutputFile(
    'backup.json.age',
    await tab.captureDownload(() => tab.clickControl('Encrypt and save')),
  );

  await tab.showScreen('privacy', 'Privacy');
  await tab.clickControl('Erase everything');
  await tab.waitForPageLoad(() => tab.clickControl('Erase for good'));
  await tab.expectText('0 of 10 rated');

  await tab.showScreen('backup', 'Backup');
  await tab.chooseFiles([backupPath]);
  await tab.typeText('//input[@type="password"]', 'plain words');
  await tab.clickControl('Unlock');
  await tab.expectText('11 titles added');
  await tab.clickControl('Restore');
  await tab.expectText('Your backup is restored');
  await tab.reload();
  // The list is virtualized and this is its last row, so it is rendered only after a search.
  await tab.showScreen('library', 'Library');
  await tab.typeText('//input[@type="search"]', 'Stalker');
  await tab.expectRating('Stalker', 4.5);
});
