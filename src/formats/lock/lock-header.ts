import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { armor } from 'age-encryption';
import { LOCK_VERSION, type Lock, type LockHeader, type LockSecrets } from '../../domain/lock.ts';
import { getErrorMessage, InputError } from '../../util/errors.ts';
import { createLockDecrypter, createLockEncrypter } from './locked-file.ts';

const DATA_KEY_BYTES = 32;
const ID_BYTES = 16;

/** Creates a lock with a new data key, which the passphrase and recovery key of `recipients` open, and `passkey`. */
export async function createLock({ recipients, passkey }: Pick<LockSecrets, 'recipients' | 'passkey'>): Promise<Lock> {
  const id = bytesToHex(randomBytes(ID_BYTES));
  const secrets = { id, dataKey: bytesToHex(randomBytes(DATA_KEY_BYTES)), recipients, passkey };
  const encrypter = createLockEncrypter(recipients);
  if (passkey) encrypter.addRecipient(passkey.recipient);
  const keyFile = armor.encode(await encrypter.encrypt(JSON.stringify(secrets)));
  return { header: { version: LOCK_VERSION, id, keyFile, passkey }, secrets };
}

/** `secret` is the passphrase, the recovery key or the passkey's identity. */
export async function openLock({ header, secret }: { header: LockHeader; secret: string }): Promise<LockSecrets> {
  if (header.version > LOCK_VERSION) {
    throw new InputError('This library was locked by a newer Hushpick. Reload this page while online to update.');
  }
  try {
    const keyFile = armor.decode(header.keyFile);
    const decrypter = await createLockDecrypter(keyFile, secret);
    if (!decrypter) throw new Error('The key file has no passphrase stanza.');
    return JSON.parse(await decrypter.decrypt(keyFile, 'text'));
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const isWrongSecret = getErrorMessage(cause).includes('no identity matched');
    throw new InputError(
      isWrongSecret
        ? 'That does not open this library. Check it and try again.'
        : `The lock could not be opened: ${getErrorMessage(cause)}`,
      { cause },
    );
  }
}
