import fnv1a from '@sindresorhus/fnv1a';
import { getTitleKey } from '../util/text.ts';
import type { ItemMetadata } from './items.ts';
import type { Feedback } from './profile.ts';
import type {
  EligibilityRules,
  Prediction,
  RecommendationQuery,
  Recommendations,
  RecommendedItem,
} from './recommendation.ts';

export const AGGREGATION_STRATEGIES = ['least-misery', 'fair-turns', 'average'] as const;

export type AggregationStrategy = (typeof AGGREGATION_STRATEGIES)[number];

export const MAX_GROUP_MEMBERS = 12;

export interface GroupOptions {
  strategy: AggregationStrategy;
  /** Also recommends items that some members have seen, unless a member disliked them. */
  rewatches: boolean;
}

export const DEFAULT_GROUP_OPTIONS: GroupOptions = { strategy: 'least-misery', rewatches: false };

export type GroupQuery = Omit<RecommendationQuery, 'candidateIds'> & Partial<GroupOptions>;

/** All the data that a recommended item exposes about one member. */
export interface MemberSummary {
  name: string;
  prediction?: Prediction;
  seen: boolean;
}

/** Its `prediction` is the mean of the members' predictions. */
export interface GroupRecommendedItem extends RecommendedItem {
  members: MemberSummary[];
}

export interface GroupRecommendations extends Recommendations {
  items: GroupRecommendedItem[];
}

export const TASTE_FORMAT = 'hushpick-taste';

export const TASTE_LIMITS = {
  megabytes: 20,
  /** Total for the whole file, like `userCount`. */
  feedbackCount: 100_000,
  userCount: 50,
  /** The sender's friends, and their friends. */
  nestingDepth: 2,
  nameLength: 40,
  titleLength: 300,
  /** Applies to an item's creators, and separately to its alternative titles. */
  namesPerItem: 5,
};

/** Id schemes that identify only an item. A Letterboxd URL can link to the user's diary. */
export const PUBLIC_ID_SCHEMES = ['imdb', 'tmdb', 'movielens', 'goodreads', 'isbn', 'table'];

export interface SharedFeedback extends Pick<Feedback, 'state' | 'rating' | 'liked'> {
  work: Omit<ItemMetadata, 'genres'>;
  tags?: string[];
}

/** The data that one user chose to share. */
export interface SharedTaste {
  /**
   * Random, and constant across the user's files, so that a newer file replaces an older one and no user is counted
   * twice.
   */
  id: string;
  name: string;
  /** Whether the user allows recipients to forward this data in their own files. */
  mayPassOn: boolean;
  opinions: SharedFeedback[];
  friends: ForwardedTaste[];
}

export interface ForwardedTaste extends SharedTaste {
  /** The forwarding user's trust in this user, from 0 to 1. */
  trust: number;
}

/** Collapses `name` to one line and removes control characters, including bidirectional overrides. */
export function normalizeName(name: string): string {
  return name.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ').trim();
}

/** Number of leading bytes needed to detect a taste file. */
export const TASTE_HEADER_BYTES = 256;

export function hasTasteFileHeader(header: string): boolean {
  return header.trimStart().startsWith('{') && header.includes(`"${TASTE_FORMAT}"`);
}

export async function isTasteFile(file: Blob): Promise<boolean> {
  // Reading a dropped directory fails; the next handler reports that error.
  return file
    .slice(0, TASTE_HEADER_BYTES)
    .text()
    .then(hasTasteFileHeader, () => false);
}

/** Maximum number of friends and guests per profile. */
export const MAX_CONTACTS = 100;

/** Rating similarity of two users. */
export interface RatingAgreement {
  /** Number of titles that both users have rated. */
  coRatedCount: number;
  /** Fraction of co-rated titles whose ratings differ by at most 1. */
  closeRatio: number;
  /** Correlation of their ratings, shrunk toward zero when `coRatedCount` is small. */
  correlation: number;
  /** Titles, strongest examples first. */
  sharedFavorites: string[];
  disagreements: { title: string; userRating: number; otherRating: number }[];
}

/** A stored taste file as `text`, with the `name` and `trust` that the user assigned to its sender. */
export interface FriendFile {
  name: string;
  trust: number;
  text: string;
}

/** The user's friends, and the id under which the user may appear in other users' taste files. */
export interface Friends {
  ownId?: string;
  files: FriendFile[];
}

/** A friend, or a contact forwarded in a friend's taste file. */
export interface TrustNetworkMember {
  id: string;
  name: string;
  /** Names on the trust path to this member, starting with the user's direct friend. */
  path: string[];
  /** Product of the trust values along `path`. */
  trust: number;
  titleCount: number;
  agreement: RatingAgreement;
}

/** A taste file that has been validated but not yet stored. */
export interface ContactPreview {
  id: string;
  name: string;
  mayPassOn: boolean;
  /** The taste file, serialized with only the fields that Hushpick recognizes. */
  text: string;
  titleCount: number;
  /** Number of its titles that match an item of the open catalog. */
  matchedCount: number;
  /** Names of the contacts forwarded in the file. */
  forwardedContacts: string[];
  agreement: RatingAgreement;
}

/** The active profile, another profile's entries as JSON, or a taste file. */
export type MemberSource = { name: string; rules?: EligibilityRules } & (
  { from: 'library' } | { from: 'entries' | 'taste'; text: string }
);

export const SHAREABLE_CATEGORIES = ['lowRatings', 'seen', 'saved', 'dismissed', 'tags'] as const;

/** Selects the contents of the user's own taste file. High ratings are always included. */
export interface SharingSettings {
  id: string;
  name: string;
  mayPassOn: boolean;
  include: (typeof SHAREABLE_CATEGORIES)[number][];
  /** Entries with one of these as their kind, genre or tag are excluded. */
  withoutLabels: string[];
  /** Those of `withoutLabels` that were only the user's tags when they were excluded. */
  withoutTags?: string[];
  /** Ids of the excluded entries, and their `getExclusionKeys`. */
  withoutEntries: string[];
  /** Ids of the friends to forward. */
  carry: string[];
}

const hashTitleKey = (title: string, year: number | string): string =>
  fnv1a(`${getTitleKey(title)}|${year}`, { size: 64 }).toString(36);

/** Hashes that identify an excluded title, also after its entry was removed and added again under another id. */
export function getExclusionKeys({ title, year }: Pick<ItemMetadata, 'title' | 'year'>): string[] {
  return [hashTitleKey(title, year ?? 'unknown'), hashTitleKey(title, 'any')];
}

/** The keys whose exclusion covers this title. Services differ by a year, and some give none. */
export function getCoveringKeys({ title, year }: Pick<ItemMetadata, 'title' | 'year'>): string[] {
  return (year === undefined ? ['any'] : ['unknown', year - 1, year, year + 1]).map((key) => hashTitleKey(title, key));
}

export interface SharingPreview {
  /** The serialized taste file. */
  text: string;
  /** The user's titles, including those that were excluded individually. */
  rows: {
    title: string;
    summary: string;
    /** The keys to store in order to exclude the title. The first is an entry id. */
    keys: string[];
    /** Those of `withoutEntries` that exclude it now. */
    matchedKeys: string[];
  }[];
  /** Number of titles that are withheld because the open catalog cannot show that they lack an excluded genre. */
  unclassifiedCount: number;
  /** Labels that can be excluded, most frequent first. */
  labels: { label: string; count: number; isTag: boolean }[];
  forwardedContacts: { name: string; path: string[]; trust: number; titleCount: number }[];
}
