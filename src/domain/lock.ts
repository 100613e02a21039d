/** The version of `LockHeader`, `LockSecrets` and the encrypted rows. */
export const LOCK_VERSION = 1;

/** An age key pair whose identity is stored as an armored age file. */
export interface ProtectedKeyPair {
  recipient: string;
  encryptedIdentity: string;
}

export interface Passkey extends ProtectedKeyPair {
  /** The `AGE-PLUGIN-FIDO2PRF-1` string that names the WebAuthn credential. It is not secret. */
  credential: string;
}

/** What is needed to encrypt a file that the passphrase or the recovery key decrypts. */
export interface LockRecipients {
  passphrase: ProtectedKeyPair;
  recovery: string;
}

/** What encrypts a backup: a passphrase of its own, or the library's lock. */
export type BackupKey = string | LockRecipients;

/** The plaintext of `LockHeader.keyFile`. */
export interface LockSecrets {
  id: string;
  /** 32 random bytes in hexadecimal. */
  dataKey: string;
  recipients: LockRecipients;
  passkey?: Passkey;
}

/** The part of a lock that is stored without encryption. */
export interface LockHeader {
  version: number;
  /** Random, and replaced together with the data key. */
  id: string;
  /** An armored age file of `LockSecrets`. */
  keyFile: string;
  passkey?: Passkey;
}

export interface Lock {
  header: LockHeader;
  secrets: LockSecrets;
}

/** `off` means that the database is not encrypted, and `locked` that this tab lacks its key. */
export type LockStatus = 'off' | 'locked' | 'unlocked';
