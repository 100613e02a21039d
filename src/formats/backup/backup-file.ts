import { BACKUP_FORMAT, detectBackupKind, type Backup } from '../../domain/import.ts';
import type { BackupKey } from '../../domain/lock.ts';
import { InputError } from '../../util/errors.ts';
import { BACKUP_LISTS, createCorruptBackupError, validateBackup } from './backup-schema.ts';
import { decryptBackup, encryptBackup } from './encryption.ts';

/**
 * Increment when a field changes its meaning or a list is added. A new optional field in a row needs no new version.
 */
const VERSION = 2;
/** About one million entries, and below the maximum string length of browsers. */
export const MAX_BACKUP_MEGABYTES = 400;

const NOT_A_BACKUP_MESSAGE = 'This is not a Hushpick backup. To bring in an export from another service, use Import.';

export class NewerBackupError extends InputError {}

/** Writes one row per line, so that the file is readable by humans and by line-based tools. */
export async function writeBackup(backup: Backup, key?: BackupKey): Promise<Blob> {
  const header = JSON.stringify({ format: BACKUP_FORMAT, version: VERSION, createdAt: backup.createdAt }).slice(0, -1);
  const serializedLists = BACKUP_LISTS.map(
    (listName) => `,\n"${listName}":[\n${backup[listName].map((row) => JSON.stringify(row)).join(',\n')}\n]`,
  );
  const plaintext = new Blob([header, ...serializedLists, '}\n'], { type: 'application/json' });
  return key ? encryptBackup(plaintext, key) : plaintext;
}

function parseBackup(text: string): Backup {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    throw text.includes(`"${BACKUP_FORMAT}"`)
      ? createCorruptBackupError('it was cut short or altered')
      : new InputError(NOT_A_BACKUP_MESSAGE);
  }
  if (file?.format !== BACKUP_FORMAT) throw new InputError(NOT_A_BACKUP_MESSAGE);
  if (!Number.isInteger(file.version) || file.version < 1) throw createCorruptBackupError('it has no version');
  if (file.version > VERSION) {
    throw new NewerBackupError(
      'This backup was made by a newer Hushpick. Update Hushpick to open it. Nothing was changed.',
    );
  }
  return validateBackup(file);
}

export async function readBackup(file: Blob, passphrase = ''): Promise<Backup> {
  if (file.size === 0) throw new InputError('This file is empty. Nothing was changed.');
  if (file.size > MAX_BACKUP_MEGABYTES * 1e6) {
    throw new InputError(`This file is too large to be a backup: the limit is ${MAX_BACKUP_MEGABYTES} MB.`);
  }
  const kind = await detectBackupKind(file);
  const isEncrypted = kind === 'encrypted' || kind === 'armored';
  return parseBackup(isEncrypted ? await decryptBackup(file, passphrase, kind === 'armored') : await file.text());
}
