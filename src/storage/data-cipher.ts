import { hexToBytes } from '@noble/hashes/utils.js';
import { StorageError } from './storage-error.ts';

const NONCE_BYTES = 12;
/** A plaintext is padded with spaces to a multiple of this length, so that its length does not identify a title. */
const PADDING_BYTES = 512;
const SPACE = 0x20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

const encodeContext = (context: readonly string[]): Uint8Array<ArrayBuffer> => encoder.encode(JSON.stringify(context));

/** AES-256-GCM and HMAC-SHA-256 under non-extractable keys that HKDF derives from a lock's data key. */
export class DataCipher {
  readonly #encryptionKey: CryptoKey;
  readonly #hashKey: CryptoKey;

  static async create(dataKey: string): Promise<DataCipher> {
    const baseKey = await crypto.subtle.importKey('raw', hexToBytes(dataKey), 'HKDF', false, ['deriveKey']);
    const deriveKey = (
      info: string,
      algorithm: AesKeyGenParams | HmacKeyGenParams,
      usages: KeyUsage[],
    ): Promise<CryptoKey> => {
      const parameters = { name: 'HKDF', hash: 'SHA-256', salt: new Uint8Array(), info: encoder.encode(info) };
      return crypto.subtle.deriveKey(parameters, baseKey, algorithm, false, usages);
    };
    return new DataCipher(
      await deriveKey('hushpick/1/encryption', { name: 'AES-GCM', length: 256 }, ['encrypt', 'decrypt']),
      await deriveKey('hushpick/1/hash', { name: 'HMAC', hash: 'SHA-256', length: 256 }, ['sign']),
    );
  }

  private constructor(encryptionKey: CryptoKey, hashKey: CryptoKey) {
    this.#encryptionKey = encryptionKey;
    this.#hashKey = hashKey;
  }

  async computeHash(context: readonly string[]): Promise<Uint8Array> {
    return new Uint8Array(await crypto.subtle.sign('HMAC', this.#hashKey, encodeContext(context)));
  }

  /** Returns a random nonce followed by the ciphertext of `json`, with `context` as the associated data. */
  async encrypt(context: readonly string[], json: string): Promise<ArrayBuffer> {
    const bytes = encoder.encode(json);
    const plaintext = new Uint8Array(Math.ceil(bytes.length / PADDING_BYTES) * PADDING_BYTES).fill(SPACE);
    plaintext.set(bytes);
    const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
    const algorithm = { name: 'AES-GCM', iv, additionalData: encodeContext(context) };
    const ciphertext = new Uint8Array(await crypto.subtle.encrypt(algorithm, this.#encryptionKey, plaintext));
    const output = new Uint8Array(NONCE_BYTES + ciphertext.length);
    output.set(iv);
    output.set(ciphertext, NONCE_BYTES);
    return output.buffer;
  }

  /** Throws a `StorageError` if `ciphertext` was modified, or was encrypted with another `context`. */
  async decrypt(context: readonly string[], ciphertext: ArrayBuffer): Promise<string> {
    try {
      const iv = new Uint8Array(ciphertext, 0, NONCE_BYTES);
      const algorithm = { name: 'AES-GCM', iv, additionalData: encodeContext(context) };
      return decoder.decode(
        await crypto.subtle.decrypt(algorithm, this.#encryptionKey, new Uint8Array(ciphertext, NONCE_BYTES)),
      );
    } catch (cause) {
      throw new StorageError('damaged', { cause });
    }
  }
}
