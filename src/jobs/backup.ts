import { deserializeBackup, serializeBackup, type BackupJob, type SerializedBackup } from '../domain/import.ts';
import { readBackup, writeBackup } from '../formats/backup/backup-file.ts';

/** Resolves to the file for `write`, and to its content for `read`. */
export async function runBackupJob(job: BackupJob): Promise<Blob | SerializedBackup> {
  return job.task === 'write'
    ? writeBackup(await deserializeBackup(job.backup), job.key)
    : serializeBackup(await readBackup(job.file, job.passphrase));
}
