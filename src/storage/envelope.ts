import type { PersonalData } from '../domain/profile.ts';
import { hashKey } from '../profile/identity.ts';

export type DataStore = keyof PersonalData;
export type RowStoreName = DataStore | 'journal';
export type StoredRow<Store extends DataStore> = PersonalData[Store][number];

/** Identifies a row within its store. A profile has no `profileId`. */
export interface RowAddress {
  id: string;
  profileId?: string;
}

/** How IndexedDB holds a row or, in an encrypted database, a bucket of rows. */
export interface Envelope<Value = string> {
  profileId: string;
  /** Opaque, and unique within the store and profile. */
  key: string;
  /** JSON text, which IndexedDB copies faster than an object, or ciphertext. */
  value: Value;
}

export type EnvelopeKey = [profileId: string, key: string];

/** A record's id can contain the user's text. All other ids are already opaque. */
export function getEnvelopeKey(store: RowStoreName, { id, profileId }: RowAddress): EnvelopeKey {
  if (store === 'profiles') return [id, ''];
  return [profileId as string, store === 'records' ? hashKey(id) : id];
}

export function createEnvelope([profileId, key]: EnvelopeKey, value: unknown): Envelope {
  return { profileId, key, value: JSON.stringify(value) };
}

export function openEnvelope({ value }: Envelope): unknown {
  return JSON.parse(value);
}
