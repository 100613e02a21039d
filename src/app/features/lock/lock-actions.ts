import type { LockHeader, LockSecrets } from '../../../domain/lock.ts';
import { runEncryptionJob } from '../../../rpc/encryption-worker.ts';
import { changeLock } from '../../../storage/change-lock.ts';
import { createRowCipher } from '../../../storage/encrypted-row-store.ts';
import { InputError } from '../../../util/errors.ts';
import { library } from '../../services/library-instance.ts';

export type LockKeys = Pick<LockSecrets, 'recipients' | 'passkey'>;

/** Returns the passphrase, the recovery key or the passkey's identity. */
export type SecretProvider = (header: LockHeader) => string | Promise<string>;

/** Throws unless the secret from `getSecret` opens the stored lock. */
export async function readLockSecrets(getSecret: SecretProvider): Promise<LockSecrets> {
  const header = await library.database.readLockHeader();
  if (!header) throw new InputError('The lock was turned off in another tab. Reload this page.');
  return runEncryptionJob('openLock', { header, secret: await getSecret(header) });
}

export async function unlockLibrary(secrets: LockSecrets): Promise<void> {
  await library.database.unlock(await createRowCipher(secrets));
}

/**
 * Replaces the lock `current` by one that `nextKeys` open. Undefined stands for no lock. The data key is always new, so
 * a replaced passphrase or passkey decrypts nothing that is stored afterwards, even with a copy of the old header.
 */
export async function replaceLock(current: LockSecrets | undefined, nextKeys: LockKeys | undefined): Promise<void> {
  await changeLock(library.database, current?.id, nextKeys && (await runEncryptionJob('createLock', nextKeys)));
}
