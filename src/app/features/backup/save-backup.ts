import { formatLocalDate } from '../../../profile/entry-edits.ts';
import { writeBackupFile } from '../../../rpc/backup-jobs.ts';
import type { DeviceState } from '../../../storage/device-state.ts';
import type { ProfileDatabase } from '../../../storage/profile-database.ts';
import { saveFile } from './save-file.ts';
import { takeSnapshot } from './snapshot.ts';

/** Retained if the share sheet refused to open, so that the next attempt opens it within the user's gesture. */
let unsavedBackup: { file: Blob; writes: number; passphrase?: string } | undefined;

/**
 * Without `passphrase`, the backup is encrypted exactly if the library is. Returns undefined if the user cancelled.
 */
export async function saveBackup(database: ProfileDatabase, passphrase?: string): Promise<DeviceState['lastBackup']> {
  const { backup, changeCounters, lockRecipients, lastBackup } = await database.read(takeSnapshot);
  const key = passphrase ?? lockRecipients;
  const name = `hushpick-backup-${formatLocalDate(lastBackup.at)}.json${key ? '.age' : ''}`;
  const { writes } = changeCounters;
  const unsaved = unsavedBackup;
  const isReusable = unsaved?.writes === writes && unsaved.passphrase === passphrase;
  const file = isReusable ? unsaved.file : await writeBackupFile(backup, key);
  unsavedBackup = { file, writes, passphrase };
  const isSaved = await saveFile(file, name);
  unsavedBackup = undefined;
  return isSaved ? lastBackup : undefined;
}
