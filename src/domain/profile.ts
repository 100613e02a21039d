import { normalizeText } from '../util/text.ts';
import type { ItemMetadata } from './items.ts';

export const ENTRY_STATES = ['rated', 'seen', 'saved', 'dismissed'] as const;

export type EntryState = (typeof ENTRY_STATES)[number];

/** A user's feedback on an item. */
export interface Feedback {
  state: EntryState;
  /** From 0 to 5. Present if and only if `state` is `rated`. */
  rating?: number;
  /** The rating on the source service's scale. */
  original?: { value: number; min: number; max: number };
  liked?: boolean;
  /** ISO date of the feedback. */
  date?: string;
}

/**
 * Fields for merging two copies of a profile: `editedAt` is monotonic per `id`, and a deletion is an edit (a
 * tombstone).
 */
export interface VersionedRow {
  id: string;
  profileId: string;
  /** Unix time in milliseconds. */
  editedAt: number;
  deleted?: true;
}

/**
 * An entry's fields other than its feedback. Features add optional JSON fields here; merges and backups preserve them.
 */
export interface EntryAnnotations {
  /** The user's manual match, which overrides automatic matching. `none` rejects the offered candidates. */
  correction?: ItemMetadata | 'none';
  /** With `none`, the rejected candidates, so that a larger catalog can still offer others. */
  rejected?: ItemMetadata[];
  /** Retained in the library, but excluded from recommendation input. */
  setAside?: true;
  /** User-defined tags. */
  tags?: string[];
  /** Context tags, such as "With children". */
  occasions?: string[];
  /** Ratings for the catalog's aspects, such as story. */
  aspects?: Record<string, number>;
  /** ISO dates on which the user watched or read the item, in ascending order. */
  viewings?: string[];
  /** Private text. It must not leave the device except in a backup or the library's CSV export. */
  note?: string;
}

/**
 * One item in a user's library, resolved from the assertions of one or more `StoredEntry` rows. It never holds a catalog
 * row index, so it is independent of any catalog.
 */
export interface Entry extends VersionedRow, Feedback, EntryAnnotations {
  work: ItemMetadata;
  /** The ids of the other stored entries that are linked to this one and shown as part of it. */
  linkedIds?: string[];
}

/**
 * A hybrid logical clock value: 11 base-36 digits of Unix milliseconds, a hyphen and a unique suffix. It sorts after
 * every value that its device has written or merged, whatever the system clock says.
 */
export type Clock = string;

/** The latest clock of each writer, by `Assertion.key`. */
export type VersionVector = Record<string, Clock>;

/** One immutable statement about an entry. docs/formats.md lists the fields and their values. */
export interface Assertion {
  field: string;
  /** The member of a set or map that the assertion is about. */
  key?: string;
  /** `null` clears the field or the member. */
  value: unknown;
  /** The id of the import, or the clock of the edit, whose undo retracts this assertion. Undefined for a manual edit. */
  source?: string;
  /** Gives an assertion with a `source` the precedence of a manual edit. */
  isExplicit?: true;
  /** The ISO date that the assertion refers to. */
  date?: string;
  clock: Clock;
  /** Orders the assertions of one operation. Defaults to 0. */
  index?: number;
  /** Set on the copy that the undo of a removal writes. */
  reinstatedAt?: Clock;
  /** The versions of a note that this one is based on. */
  replaces?: VersionVector;
}

/** Everything asserted about one `ItemMetadata`. Two copies merge by set union. */
export interface StoredEntry {
  /** A hash of the metadata. */
  id: string;
  profileId: string;
  /** Undefined in a tombstone. */
  work?: ItemMetadata;
  /** In clock order. Storage deletes a row that has none. */
  assertions: Assertion[];
}

/** Any other profile data, such as a setting or a saved search. The feature that owns a `type` validates its values. */
export interface ProfileRecord extends VersionedRow {
  type: string;
  key: string;
  /** Schema version of `value`. */
  version: number;
  value: unknown;
}

export interface Profile {
  id: string;
  name: string;
  editedAt: number;
  deleted?: true;
}

/** One committed import. `deleted` means that it was undone. */
export interface ImportLog extends VersionedRow {
  /** User-facing name of the import's source. */
  source: string;
  importedAt: number;
  added: number;
  updated: number;
}

/** All personal data, or any subset of it. */
export interface PersonalData {
  profiles: Profile[];
  entries: StoredEntry[];
  records: ProfileRecord[];
  imports: ImportLog[];
}

/** Every device starts with this profile, so its id does not identify a user. */
export const DEFAULT_PROFILE: Profile = { id: 'first', name: 'Me', editedAt: 0 };

export const MAX_TAGS = 20;
export const MAX_TAG_LENGTH = 40;

/** Deduplicates `tags` ignoring case and accents, and retains the first spelling of each. */
export function normalizeTags(tags: readonly string[]): string[] {
  const spellings = new Map<string, string>();
  for (const rawTag of tags) {
    const tag = rawTag.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (tag !== '' && !spellings.has(normalizeText(tag))) spellings.set(normalizeText(tag), tag);
  }
  return [...spellings.values()];
}

/** Feedback that comes from an entry still has the entry's annotations at run time. */
export function getTags({ tags = [] }: Feedback & EntryAnnotations): string[] {
  return tags;
}

/** The item of the open catalog that an entry matches unambiguously. A deleted entry has the status `unknown`. */
export type EntryMatch = { entryId: string } & ({ status: 'matched'; itemId: string } | { status: 'unknown' });
