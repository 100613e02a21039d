import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { ItemMetadata } from './items.ts';

const BUCKET_COUNT = 4093;
const HASH_BYTE_COUNT = 5;

/** A cheap prefix of an impression key, so that a search for a key hashes only a few titles. */
export function getTitleBucket(title: string, year?: number): number {
  return Math.abs(Math.trunc(year || 0) * 37 + title.length) % BUCKET_COUNT;
}

/** An opaque key that is equal in every catalog that gives the item the same kind, title and year. */
export function getImpressionKey({ kind, title, year }: ItemMetadata): string {
  const hash = sha256(new TextEncoder().encode([kind, title.toLowerCase(), year].join('|')));
  return `${getTitleBucket(title, year)}-${bytesToHex(hash.subarray(0, HASH_BYTE_COUNT))}`;
}

export function getKeyBucket(key: string): number {
  return Number.parseInt(key, 10);
}
