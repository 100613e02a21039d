import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { ExternalIds, ItemMetadata } from '../domain/items.ts';
import type { Entry } from '../domain/profile.ts';
import { getTitleKey } from '../util/text.ts';

const HASH_BYTE_COUNT = 12;
/** One item has many editions, so different ids in these schemes are not a conflict. */
const EDITION_SCHEMES = ['isbn', 'goodreads'];
/** Ids in this scheme are local to one table, so equal ids are not a match. */
const LOCAL_SCHEME = 'table';

const encoder = new TextEncoder();

/** Returns an opaque key that is the same on every device. */
export function hashKey(key: string): string {
  return bytesToHex(sha256(encoder.encode(key)).subarray(0, HASH_BYTE_COUNT));
}

/** Equal for identical metadata. It contains the title, so it must be hashed before it is stored. */
export function getMetadataKey({ kind, title, year, ids, creators }: ItemMetadata): string {
  const externalIdKeys = Object.entries(ids).map(([scheme, id]) => `${scheme}:${id}`);
  return [kind, title, year, ...(externalIdKeys.length > 0 ? externalIdKeys.sort() : [creators?.[0]])].join('|');
}

/**
 * Derived from the metadata, so that two tabs or devices that add the same item edit one entry. `collisionCount` is the
 * number of earlier ids that belong to entries corrected to another item.
 */
export function computeEntryId(metadata: ItemMetadata, collisionCount = 0): string {
  return hashKey(getMetadataKey(metadata) + '+'.repeat(collisionCount));
}

/** Whether the user corrected the entry to an item other than the one in its metadata. */
export function isRedirected({ correction, work }: Pick<Entry, 'correction' | 'work'>): boolean {
  return correction !== undefined && (correction === 'none' || getMetadataKey(correction) !== getMetadataKey(work));
}

export function getIdKeys({ kind, ids }: ItemMetadata): string[] {
  return Object.keys(ids).flatMap((scheme) => (scheme === LOCAL_SCHEME ? [] : `id|${kind}|${scheme}|${ids[scheme]}`));
}

/** A title match also requires the same year or creator, or no year on both sides. */
export function getTitleKeys({ kind, title, year, creators }: ItemMetadata): string[] {
  const name = `${kind}|${getTitleKey(title)}`;
  return creators?.length
    ? [`year|${name}|${year}`, `by|${name}|${getTitleKey(creators[0])}`]
    : [`year|${name}|${year}`];
}

/** The schemes of `ids` in which two different ids are two different items. */
export function getDistinguishingSchemes(ids: ExternalIds): string[] {
  return Object.keys(ids).filter((scheme) => !EDITION_SCHEMES.includes(scheme));
}

export function hasIdConflict(a: ExternalIds, b: ExternalIds): boolean {
  return getDistinguishingSchemes(a).some((scheme) => scheme in b && a[scheme] !== b[scheme]);
}
