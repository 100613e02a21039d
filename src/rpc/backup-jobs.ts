import { deserializeBackup, type Backup, type SerializedBackup } from '../domain/import.ts';
import type { BackupKey } from '../domain/lock.ts';
import { toJsonBlobsAsync } from '../util/transfer.ts';
import { runEncryptionJob } from './encryption-worker.ts';

export async function writeBackupFile(backup: Backup, key?: BackupKey): Promise<Blob> {
  const serializedBackup = { ...backup, entries: await toJsonBlobsAsync(backup.entries) };
  return (await runEncryptionJob('runBackupJob', { task: 'write', backup: serializedBackup, key })) as Blob;
}

export async function readBackupFile(file: Blob, passphrase: string | undefined, signal: AbortSignal): Promise<Backup> {
  return deserializeBackup(
    (await runEncryptionJob('runBackupJob', { task: 'read', file, passphrase }, { signal })) as SerializedBackup,
  );
}
