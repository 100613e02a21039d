import { armor, Decrypter, Encrypter } from 'age-encryption';
import type { BackupKey } from '../../domain/lock.ts';
import { getErrorMessage, InputError } from '../../util/errors.ts';
import { createLockDecrypter, encryptLockedFile } from '../lock/locked-file.ts';
import { createCorruptBackupError } from './backup-schema.ts';

export async function encryptBackup(plaintext: Blob, key: BackupKey): Promise<Blob> {
  if (typeof key !== 'string') return encryptLockedFile(plaintext, key);
  const encrypter = new Encrypter();
  encrypter.setPassphrase(key);
  return new Response(await encrypter.encrypt(plaintext.stream())).blob();
}

/** For a locked file, `passphrase` can also be the recovery key. `isArmored` selects the ASCII encoding that `age --armor` writes. */
export async function decryptBackup(file: Blob, passphrase: string, isArmored: boolean): Promise<string> {
  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  try {
    const bytes = isArmored ? armor.decode(await file.text()) : new Uint8Array(await file.arrayBuffer());
    return await ((await createLockDecrypter(bytes, passphrase)) ?? decrypter).decrypt(bytes, 'text');
  } catch (error) {
    if (error instanceof InputError) throw error;
    if (getErrorMessage(error).includes('no identity matched')) {
      throw new InputError('That passphrase does not open this backup. Nothing was changed.');
    }
    if (getErrorMessage(error).includes('work factor')) {
      throw new InputError('This file takes more memory to unlock than a browser has. Decrypt it with age first.');
    }
    throw createCorruptBackupError('it was cut short or altered');
  }
}
