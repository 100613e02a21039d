import type { LockSecrets } from '../../../domain/lock.ts';
import { runEncryptionJob } from '../../../rpc/encryption-worker.ts';
import type { LockKeys } from './lock-actions.ts';

/** The results of a change's steps. A field is set only if the change has the step of that name. */
export interface StepResults {
  current: LockSecrets;
  passphrase: string;
  /** The recipient of a new recovery key. */
  recovery: string;
}

export interface LockChange {
  title: string;
  /** Shown in the first step. */
  description?: string;
  steps: (keyof StepResults)[];
  /** The label of the last step's button. */
  action: string;
  successMessage: string;
  /** Undefined turns the lock off. */
  createKeys(results: StepResults): Promise<LockKeys | undefined>;
}

export const LOCK_CHANGES = {
  turnOn: {
    title: 'Lock your library',
    description:
      'Nobody can reset this passphrase. If you lose it and the recovery key that comes next, your library and its encrypted backups are lost for good.',
    steps: ['passphrase', 'recovery'],
    action: 'Turn on the lock',
    successMessage: 'The lock is on',
    createKeys: async ({ passphrase, recovery }) => ({
      recipients: { passphrase: await runEncryptionJob('createPassphraseKeyPair', passphrase), recovery },
    }),
  },
  changePassphrase: {
    title: 'Change your passphrase',
    description: 'Your recovery key stays the same. Earlier backups still open with the old passphrase.',
    steps: ['current', 'passphrase'],
    action: 'Change it',
    successMessage: 'Your passphrase is changed',
    createKeys: async ({ current: { recipients, passkey }, passphrase }) => ({
      recipients: { ...recipients, passphrase: await runEncryptionJob('createPassphraseKeyPair', passphrase) },
      passkey,
    }),
  },
  replaceRecoveryKey: {
    title: 'Make a new recovery key',
    description: 'The old key will no longer open your library, only your earlier backups.',
    steps: ['current', 'recovery'],
    action: 'Use the new key',
    successMessage: 'Your recovery key is replaced',
    createKeys: async ({ current: { recipients, passkey }, recovery }) => ({
      recipients: { ...recipients, recovery },
      passkey,
    }),
  },
  addPasskey: {
    title: 'Add a passkey',
    description: 'Your device will ask for your fingerprint, face or PIN, perhaps twice.',
    steps: ['current'],
    action: 'Add it',
    successMessage: 'Your passkey is added',
    createKeys: async ({ current: { recipients } }) => ({
      recipients,
      passkey: await (await import('./passkey.ts')).createPasskey(),
    }),
  },
  removePasskey: {
    title: 'Remove your passkey',
    steps: ['current'],
    action: 'Remove it',
    successMessage: 'Your passkey is removed',
    createKeys: async ({ current: { recipients } }) => ({ recipients }),
  },
  turnOff: {
    title: 'Turn off the lock',
    description:
      'Anyone using this browser will be able to read your library. Keep your passphrase: earlier backups still need it.',
    steps: ['current'],
    action: 'Turn it off',
    successMessage: 'The lock is off',
    createKeys: async () => undefined,
  },
} satisfies Record<string, LockChange>;
