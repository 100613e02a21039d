// A locked file is an age file that opens with a lock's passphrase or its recovery key. age does not combine a passphrase
// with other recipients, so the passphrase protects an X25519 identity, which the file's header carries in a stanza.
import { armor, Decrypter, Encrypter, generateX25519Identity, identityToRecipient, Stanza } from 'age-encryption';
import type { LockRecipients, ProtectedKeyPair } from '../../domain/lock.ts';
import { InputError } from '../../util/errors.ts';

const IDENTITY_STANZA_TYPE = 'hushpick-passphrase-v1';
const IDENTITY_PREFIX = 'AGE-SECRET-KEY-1';

/** A typed or pasted recovery key may have spaces, line breaks and lower case. */
const normalizeIdentity = (text: string): string => text.replace(/\s/g, '').toUpperCase();
/** Keyboards differ in how they compose accented letters. */
const normalizePassphrase = (passphrase: string): string => passphrase.normalize('NFC');
const isIdentity = (secret: string): boolean => normalizeIdentity(secret).startsWith(IDENTITY_PREFIX);

export async function generateKeyPair(): Promise<{ identity: string; recipient: string }> {
  const identity = await generateX25519Identity();
  return { identity, recipient: await identityToRecipient(identity) };
}

export async function createPassphraseKeyPair(passphrase: string): Promise<ProtectedKeyPair> {
  // `createLockDecrypter` would read it as an identity.
  if (isIdentity(passphrase)) throw new InputError('That looks like a recovery key. Choose another passphrase.');
  const { identity, recipient } = await generateKeyPair();
  const encrypter = new Encrypter();
  encrypter.setPassphrase(normalizePassphrase(passphrase));
  return { recipient, encryptedIdentity: armor.encode(await encrypter.encrypt(identity)) };
}

export function createLockEncrypter({ passphrase, recovery }: LockRecipients): Encrypter {
  const encrypter = new Encrypter();
  encrypter.addRecipient(recovery);
  encrypter.addRecipient(passphrase.recipient);
  encrypter.addRecipient({
    wrapFileKey: () => [new Stanza([IDENTITY_STANZA_TYPE], armor.decode(passphrase.encryptedIdentity))],
  });
  return encrypter;
}

export async function encryptLockedFile(plaintext: Blob, recipients: LockRecipients): Promise<Blob> {
  return new Response(await createLockEncrypter(recipients).encrypt(plaintext.stream())).blob();
}

async function readIdentityStanza(file: Uint8Array): Promise<Stanza | undefined> {
  let headerStanzas: Stanza[] = [];
  const decrypter = new Decrypter();
  decrypter.addIdentity({ unwrapFileKey: (stanzas) => ((headerStanzas = stanzas), null) });
  // This always rejects, because the identity matches nothing. Decryption reports a malformed header.
  await decrypter.decryptHeader(file).catch(() => undefined);
  return headerStanzas.find(({ args }) => args[0] === IDENTITY_STANZA_TYPE);
}

/**
 * Returns a decrypter for `file`, or undefined if it is not a locked file. `secret` is the passphrase, or an age
 * identity such as the recovery key.
 */
export async function createLockDecrypter(file: Uint8Array, secret: string): Promise<Decrypter | undefined> {
  const stanza = await readIdentityStanza(file);
  if (!stanza) return undefined;
  const decrypter = new Decrypter();
  if (!isIdentity(secret)) {
    const identityDecrypter = new Decrypter();
    identityDecrypter.addPassphrase(normalizePassphrase(secret));
    decrypter.addIdentity(await identityDecrypter.decrypt(stanza.body, 'text'));
    return decrypter;
  }
  try {
    decrypter.addIdentity(normalizeIdentity(secret));
    return decrypter;
  } catch {
    // The cause is dropped, because its message quotes `secret`.
    throw new InputError('That recovery key has a typing mistake, or part of it is missing.');
  }
}
