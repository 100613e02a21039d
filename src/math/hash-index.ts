import { buildIndptr } from './csr-matrix.ts';

/**
 * A multimap from strings to items in typed arrays, so that it can be stored and used without rebuilding. It holds no
 * keys: one hash selects a bucket, and a second 32-bit hash identifies the key within it.
 */
export interface HashIndex {
  /** The bucket count is a power of two. */
  indptr: Uint32Array;
  fingerprints: Int32Array;
  items: Uint32Array;
}

export type AddKey = (key: string, item: number) => void;

const ENTRIES_PER_BUCKET = 4;
const BUCKET_MULTIPLIER = 0x9e3779b1;
const FINGERPRINT_MULTIPLIER = 0x5bd1e995;

function hashKey(key: string, multiplier: number): number {
  let hash = multiplier ^ key.length;
  for (let index = 0; index < key.length; index++) {
    hash = Math.imul(hash ^ key.charCodeAt(index), multiplier);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** `populate` must add the items in ascending order. */
export function buildHashIndex(populate: (addKey: AddKey) => void): HashIndex {
  let triples = new Int32Array(3 * 64);
  let end = 0;
  populate((key, item) => {
    if (end === triples.length) {
      const filledTriples = triples;
      (triples = new Int32Array(2 * end)).set(filledTriples);
    }
    triples[end++] = hashKey(key, BUCKET_MULTIPLIER);
    triples[end++] = hashKey(key, FINGERPRINT_MULTIPLIER);
    triples[end++] = item;
  });
  const entryCount = end / 3;
  const bucketMask = 2 ** Math.ceil(Math.log2(1 + entryCount / ENTRIES_PER_BUCKET)) - 1;
  const bucketSizes = new Uint32Array(bucketMask + 1);
  for (let index = 0; index < end; index += 3) bucketSizes[triples[index] & bucketMask]++;
  const indptr = buildIndptr(bucketSizes);
  const writeOffsets = indptr.slice();
  const [fingerprints, items] = [new Int32Array(entryCount), new Uint32Array(entryCount)];
  for (let index = 0; index < end; index += 3) {
    const offset = writeOffsets[triples[index] & bucketMask]++;
    fingerprints[offset] = triples[index + 1];
    items[offset] = triples[index + 2];
  }
  return { indptr, fingerprints, items };
}

/** Returns the distinct items of `key`, in ascending order. */
export function findItemsByKey({ indptr, fingerprints, items }: HashIndex, key: string): number[] {
  const bucket = hashKey(key, BUCKET_MULTIPLIER) & (indptr.length - 2);
  const fingerprint = hashKey(key, FINGERPRINT_MULTIPLIER);
  const matches: number[] = [];
  for (let index = indptr[bucket]; index < indptr[bucket + 1]; index++)
    if (fingerprints[index] === fingerprint && items[index] !== matches.at(-1)) matches.push(items[index]);
  return matches;
}
