import { bytesToHex } from '@noble/hashes/utils.js';
import { unwrap } from 'idb';
import type { LockRecipients, LockSecrets } from '../domain/lock.ts';
import { compareStrings } from '../profile/json.ts';
import { DataCipher } from './data-cipher.ts';
import type { Envelope, EnvelopeKey, RowAddress, RowStoreName } from './envelope.ts';
import {
  getPrefixRange,
  ROWS_PER_BATCH,
  yieldToEventLoop,
  type RowCipher,
  type RowStore,
  type RowWrite,
  type Transaction,
} from './row-store.ts';

/** A WebCrypto call has a fixed cost, so rows are encrypted in buckets: about 20 rows each at 20,000 entries. */
const BUCKET_COUNT = 1024;
const BUCKETS_PER_BATCH = 64;
const KEY_PREFIX_BYTES = 12;

type Bucket = [id: string, row: unknown][];

interface EncryptedDeviceValue {
  ciphertext: ArrayBuffer;
  /** Objects without a JSON form, such as directory handles. The JSON has `{ $attachment: index }` for each. */
  attachments: unknown[];
}

function getOrCreate<Value>(cache: Map<string, Value>, key: string, createValue: () => Value): Value {
  if (!cache.has(key)) cache.set(key, createValue());
  return cache.get(key) as Value;
}

function isHostObject(value: unknown): boolean {
  return value instanceof Object && !Array.isArray(value) && Object.getPrototypeOf(value) !== Object.prototype;
}

/** Assigns rows to buckets by a keyed hash, and encrypts each bucket with its store and key as associated data. */
class EncryptedRowStore implements RowStore {
  readonly recipients: LockRecipients;
  readonly #transaction: Transaction;
  readonly #cipher: DataCipher;
  readonly #hashes = new Map<string, Promise<Uint8Array>>();
  readonly #buckets = new Map<string, Promise<Bucket>>();
  #keepAliveRequest?: Promise<unknown>;

  constructor(transaction: Transaction, cipher: DataCipher, recipients: LockRecipients) {
    this.#transaction = transaction;
    this.#cipher = cipher;
    this.recipients = recipients;
  }

  async get(store: RowStoreName, address: RowAddress): Promise<unknown> {
    const bucket = await this.#readBucket(store, await this.#keepAlive(this.#computeBucketKey(store, address)));
    return bucket.find(([id]) => id === address.id)?.[1];
  }

  async getAll(store: RowStoreName, profileId?: string): Promise<unknown[]> {
    const range = profileId === undefined ? null : getPrefixRange(await this.getKeyPrefix(profileId));
    const envelopes = (await this.#transaction.objectStore(store).getAll(range)) as Envelope<ArrayBuffer>[];
    const buckets = await this.#mapInBatches(envelopes, BUCKETS_PER_BATCH, (envelope) =>
      this.#decryptBucket(store, envelope),
    );
    return buckets
      .flatMap((bucket) => bucket.map(([, row]) => row as RowAddress))
      .sort((a, b) => compareStrings(a.profileId ?? '', b.profileId ?? '') || compareStrings(a.id, b.id));
  }

  async write(store: RowStoreName, writes: RowWrite[]): Promise<void> {
    const keyedWrites = await this.#mapInBatches(writes, ROWS_PER_BATCH, async ([address, row]) => ({
      bucketKey: await this.#computeBucketKey(store, address),
      id: address.id,
      row,
    }));
    const groups = [...Map.groupBy(keyedWrites, ({ bucketKey }) => bucketKey.join()).values()];
    const rawStore = unwrap(this.#transaction).objectStore(store);
    await this.#mapInBatches(groups, BUCKETS_PER_BATCH, async (group) => {
      const [{ bucketKey }] = group;
      const rowsById = new Map(await this.#readBucket(store, bucketKey));
      for (const { id, row } of group) rowsById.set(id, row);
      const bucket = [...rowsById].filter(([, row]) => row);
      const value = await this.#keepAlive(this.#cipher.encrypt([store, ...bucketKey], JSON.stringify(bucket)));
      if (bucket.length > 0) rawStore.put({ profileId: bucketKey[0], key: bucketKey[1], value });
      else rawStore.delete(bucketKey);
      this.#buckets.delete([store, bucketKey].join());
    });
  }

  getKeyPrefix(profileId: string): Promise<string> {
    return this.#keepAlive(this.#computeKeyPrefix(profileId));
  }

  async encodeDeviceValue(key: string, value: unknown): Promise<EncryptedDeviceValue> {
    const attachments: unknown[] = [];
    const json = JSON.stringify({ value }, (_name, member) =>
      isHostObject(member) ? { $attachment: attachments.push(member) - 1 } : member,
    );
    return { ciphertext: await this.#keepAlive(this.#cipher.encrypt(['device', key], json)), attachments };
  }

  async decodeDeviceValue(key: string, storedValue: unknown): Promise<unknown> {
    const { ciphertext, attachments } = storedValue as EncryptedDeviceValue;
    const json = await this.#keepAlive(this.#cipher.decrypt(['device', key], ciphertext));
    return JSON.parse(json, (_name, member) => attachments[member?.$attachment] ?? member).value;
  }

  #computeHash(context: string[]): Promise<Uint8Array> {
    return getOrCreate(this.#hashes, JSON.stringify(context), () => this.#cipher.computeHash(context));
  }

  async #computeKeyPrefix(profileId: string): Promise<string> {
    return bytesToHex((await this.#computeHash([profileId])).subarray(0, KEY_PREFIX_BYTES));
  }

  async #computeBucketKey(store: RowStoreName, { id, profileId = '' }: RowAddress): Promise<EnvelopeKey> {
    const [prefix, hash] = await Promise.all([
      this.#computeKeyPrefix(profileId),
      this.#computeHash([store, profileId, id]),
    ]);
    return [prefix, String((hash[0] * 256 + hash[1]) % BUCKET_COUNT)];
  }

  #readBucket(store: RowStoreName, bucketKey: EnvelopeKey): Promise<Bucket> {
    return getOrCreate(this.#buckets, [store, bucketKey].join(), async () => {
      const envelope = await this.#transaction.objectStore(store).get(bucketKey);
      return envelope ? this.#keepAlive(this.#decryptBucket(store, envelope as Envelope<ArrayBuffer>)) : [];
    });
  }

  async #decryptBucket(store: RowStoreName, { profileId, key, value }: Envelope<ArrayBuffer>): Promise<Bucket> {
    return JSON.parse(await this.#cipher.decrypt([store, profileId, key], value));
  }

  /** Each batch starts while the transaction is active. */
  async #mapInBatches<Input, Output>(
    inputs: readonly Input[],
    batchSize: number,
    transform: (input: Input) => Promise<Output>,
  ): Promise<Output[]> {
    const outputs: Output[] = [];
    for (let start = 0; start < inputs.length; start += batchSize) {
      outputs.push(...(await this.#keepAlive(Promise.all(inputs.slice(start, start + batchSize).map(transform)))));
    }
    return outputs;
  }

  /**
   * A transaction commits as soon as it has no pending request, and accepts new ones only in a request's callback. So
   * this issues requests until `promise` settles, and then settles in such a callback.
   */
  async #keepAlive<Result>(promise: Promise<Result>): Promise<Result> {
    const state = { isSettled: false };
    void Promise.allSettled([promise]).then(() => (state.isSettled = true));
    while (!state.isSettled) {
      await (this.#keepAliveRequest ??= yieldToEventLoop(this.#transaction).finally(
        () => (this.#keepAliveRequest = undefined),
      ));
    }
    return promise;
  }
}

export async function createRowCipher({ id, dataKey, recipients }: LockSecrets): Promise<RowCipher> {
  const cipher = await DataCipher.create(dataKey);
  return { lockId: id, createRowStore: (transaction) => new EncryptedRowStore(transaction, cipher, recipients) };
}
