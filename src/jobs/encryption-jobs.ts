import type { LockRecipients } from '../domain/lock.ts';
import { createLock, openLock } from '../formats/lock/lock-header.ts';
import { createPassphraseKeyPair, encryptLockedFile, generateKeyPair } from '../formats/lock/locked-file.ts';
import { runBackupJob } from './backup.ts';

/** The jobs that use age. They share a worker to bundle it once. */
export const ENCRYPTION_JOBS = {
  runBackupJob,
  generateKeyPair,
  createPassphraseKeyPair,
  createLock,
  openLock,
  encryptFile: ({ file, recipients }: { file: Blob; recipients: LockRecipients }): Promise<Blob> =>
    encryptLockedFile(file, recipients),
};
