import { formatLocalDate } from '../../../profile/entry-edits.ts';
import { isLive } from '../../../profile/resolve-entry.ts';
import { writeBackupFile } from '../../../rpc/backup-jobs.ts';
import type { ProfileDatabase } from '../../../storage/profile-database.ts';
import { writeFile } from '../../services/write-file.ts';
import { encryptPlainBackups, FILE_PREFIX } from './encrypt-plain-backups.ts';
import { takeSnapshot } from './snapshot.ts';

/** If the entry count falls below this fraction of the file's maximum, the backup goes to a new file. */
const MIN_ENTRY_RATIO = 0.95;
/** Earlier generations beyond this number are deleted, except those that hold titles which the library then lost. */
const MAX_EARLIER_FILE_COUNT = 30;

/** Writes the current generation, or starts a new one. */
export async function writeAutomaticBackup(database: ProfileDatabase): Promise<void> {
  // The directory handle is read in the same transaction as the data, and erasing deletes it, so an erased library is
  // never written.
  const [{ backupFolder: backupDirectory }, { backup, changeCounters, lockRecipients, lastBackup }] =
    await database.read((reader) => Promise.all([reader.getDeviceState(), takeSnapshot(reader)]));
  if (!backupDirectory) return;
  const { handle, file: lastFile } = backupDirectory;
  const entryCount = backup.entries.filter(isLive).length;
  const extension = lockRecipients ? '.json.age' : '.json';
  const namePrefix = `${FILE_PREFIX}${formatLocalDate(lastBackup.at)}-`;
  const { writes, bulkWrites = 0 } = changeCounters;
  const hasShrunk = lastFile !== undefined && entryCount < lastFile.mostEntries * MIN_ENTRY_RATIO;
  const isSameGeneration =
    lastFile?.name.startsWith(namePrefix) === true && (lastFile.bulkWrites ?? 0) === bulkWrites && !hasShrunk;
  const file = isSameGeneration
    ? { ...lastFile, writes, mostEntries: Math.max(entryCount, lastFile.mostEntries) }
    : {
        name: `${namePrefix}${crypto.randomUUID().slice(0, 8)}${extension}`,
        writes,
        bulkWrites,
        mostEntries: entryCount,
      };
  let earlierFiles = [...(backupDirectory.earlierFiles ?? [])];
  if (lastFile && !isSameGeneration && !hasShrunk) earlierFiles.push(lastFile.name);

  await writeFile(handle, file.name, await writeBackupFile(backup, lockRecipients));
  if (lockRecipients && !lastFile?.name.endsWith(extension)) {
    await encryptPlainBackups(handle, lockRecipients);
    earlierFiles = earlierFiles.map((name) => name.replace(/\.json$/, extension));
  }
  const expiredFiles = earlierFiles.splice(0, earlierFiles.length - MAX_EARLIER_FILE_COUNT);
  await database.write(async (reader) =>
    (await reader.getDeviceState()).backupFolder
      ? { device: { lastBackup, backupFolder: { handle, file, earlierFiles } } }
      : {},
  );
  // The user may already have deleted them.
  await Promise.allSettled(expiredFiles.map((name) => handle.removeEntry(name)));
}
