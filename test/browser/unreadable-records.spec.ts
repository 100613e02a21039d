import { readProfileFixture } from '../support/database-dump.ts';
import { expect, test } from './fixtures.ts';
import { captureDownload, getButton, restoreBackup } from './support/profile-data.ts';

test('an unreadable setting is reported once, can be set again, and stays in backups', async ({ page }) => {
  const row = { profileId: 'first', editedAt: 5, key: '' };
  const backup = {
    ...JSON.parse(readProfileFixture('complete-backup-v1.json')),
    entries: [],
    imports: [],
    records: [
      { ...row, id: 'theme/', type: 'theme', version: 1, value: 'sepia' },
      { ...row, id: 'model/', type: 'model', version: 2, value: { name: 'content' } },
    ],
  };
  await page.goto('./#/backup');
  await restoreBackup(page, {
    name: 'backup.json',
    mimeType: 'application/json',
    buffer: Buffer.from(JSON.stringify(backup)),
  });

  await page.goto('./#/settings');
  await page.reload();
  const notice = page.getByRole('status').filter({ hasText: 'could not read' });
  await expect(notice).toContainText('your choice of model and the colour theme');
  await page.getByRole('radio', { name: 'Dark', exact: true }).check();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await notice.getByRole('button', { name: 'Dismiss' }).click();
  await expect(notice).toBeHidden();

  await page.goto('./#/backup');
  await page.reload();
  const { buffer } = await captureDownload(page, () => getButton(page, 'Back up now').click());
  await expect(notice).toBeHidden();
  expect(JSON.parse(buffer.toString()).records).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: 'theme/', value: 'dark' }),
      expect.objectContaining({ id: 'quarantine:theme/@5', value: 'sepia' }),
      backup.records[1],
    ]),
  );
});
