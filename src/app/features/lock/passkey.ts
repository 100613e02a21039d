// WebAuthn is available only on the main thread. The authenticator derives the key, so nothing here is slow.
import { armor, Decrypter, Encrypter, generateX25519Identity, identityToRecipient, webauthn } from 'age-encryption';
import type { Passkey } from '../../../domain/lock.ts';
import { InputError } from '../../../util/errors.ts';

export async function createPasskey(): Promise<Passkey> {
  try {
    const credential = await webauthn.createCredential({ keyName: 'Hushpick library' });
    const identity = await generateX25519Identity();
    const encrypter = new Encrypter();
    encrypter.addRecipient(new webauthn.WebAuthnRecipient({ identity: credential }));
    const encryptedIdentity = armor.encode(await encrypter.encrypt(identity));
    return { credential, encryptedIdentity, recipient: await identityToRecipient(identity) };
  } catch (cause) {
    throw new InputError('No passkey was added: it was cancelled, or this kind of passkey cannot encrypt.', { cause });
  }
}

export async function decryptPasskeyIdentity({ credential, encryptedIdentity }: Passkey): Promise<string> {
  try {
    const decrypter = new Decrypter();
    decrypter.addIdentity(new webauthn.WebAuthnIdentity({ identity: credential }));
    return await decrypter.decrypt(armor.decode(encryptedIdentity), 'text');
  } catch (cause) {
    throw new InputError('The passkey did not open this library. Try again, or use your passphrase.', { cause });
  }
}
