import * as v from 'valibot';
import { defineRecord, fractionSchema } from './record-type.ts';

/** The user's demographic group by the name of a catalog grouping: `{ age: '25 to 34' }`. */
export type DemographicGroups = Record<string, string>;

export const TRENDS = ['rising', 'fading'] as const;

export type Trend = (typeof TRENDS)[number];

/**
 * Context for a list, in addition to the user's overall taste. Fields that the catalog or library cannot support are
 * ignored.
 */
export interface RecommendationContext {
  /** Upweights the entries that have this context tag in their `occasions`. */
  mark?: string;
  /** From 0 (whole history) to 1 (recent history). */
  recency?: number;
  /** Boosts items that are seasonal in this month, from 1 to 12. */
  month?: number;
  trend?: Trend;
  /** Boosts items with a high predicted rating for this aspect. */
  aspect?: string;
  groups?: DemographicGroups;
  /** The log-odds to subtract from each item that was shown repeatedly without feedback, by `getImpressionKey`. */
  impressionPenalties?: Record<string, number>;
}

/** With this context tag, only items that are known to suit children are eligible. */
export const CHILDREN_CONTEXT_TAG = 'With children';

/** Suggested context tags, listed before the user's own. */
export const DEFAULT_CONTEXT_TAGS = [
  'Alone',
  'With a partner',
  CHILDREN_CONTEXT_TAG,
  'With friends',
  'To cheer up',
  'To unwind',
  'At home',
  'Travelling',
];

export const MAX_CONTEXT_TAG_LENGTH = 40;
export const MAX_CONTEXT_TAGS = 40;

/** A day with more entries than this is treated as bulk entry of past items, so its date is uninformative. */
export const BULK_ENTRY_THRESHOLD = 5;

export const MONTHS = Array.from({ length: 12 }, (_, month) =>
  new Date(2000, month).toLocaleString('en', { month: 'long' }),
);

/** A grouping of the catalog's users that is predictive of taste. */
export interface DemographicAttribute {
  name: string;
  label: string;
  groups: string[];
}

/** Linear model of a user's overall rating: `intercept` plus the sum of each aspect rating times its weight. */
export interface AspectModel {
  /** In the order of the catalog's aspects. They sum to 1. */
  weights: number[];
  intercept: number;
  /** Number of ratings that it was fitted on. */
  ratingCount: number;
}

/** Imputes a missing aspect rating with the mean of the others. Returns undefined if all are missing. */
export function fillAspectRatings(
  aspects: readonly string[],
  ratingByAspect: Record<string, number> = {},
): number[] | undefined {
  const ratings = aspects.map((aspect) => (Object.hasOwn(ratingByAspect, aspect) ? ratingByAspect[aspect] : undefined));
  const presentRatings = ratings.filter((rating) => rating !== undefined);
  if (presentRatings.length === 0) return undefined;
  const mean = presentRatings.reduce((sum, rating) => sum + rating) / presentRatings.length;
  return ratings.map((rating) => rating ?? mean);
}

export function predictOverallRating({ weights, intercept }: AspectModel, ratings: readonly number[]): number {
  return ratings.reduce((sum, rating, aspectIndex) => sum + weights[aspectIndex] * rating, intercept);
}

/** The context options that this library and catalog support, so that the UI offers only those. */
export interface ContextOptions {
  /** Context tags on matched entries, most frequent first, and `CHILDREN_CONTEXT_TAG` if any item suits children. */
  contextTags: { mark: string; count: number }[];
  /** Number of dated entries, excluding bulk entry days. */
  datedCount: number;
  /** For each month, the most seasonal titles. */
  seasons: string[][];
  /** First month of the recent-ratings window, such as "March 2015". */
  trendsSince?: string;
  aspects: { aspect: string; count: number }[];
}

/** The user's context settings for the For you list. They persist until changed. */
export interface ContextSettings extends Omit<RecommendationContext, 'month' | 'groups'> {
  /** A month from 1 to 12, or `now` for the current month. */
  season?: number | 'now';
}

const nonEmptyStringSchema = v.pipe(v.string(), v.nonEmpty());

/** An invalid value is parsed as undefined, so that the other settings still apply. */
function createSettingSchema<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.GenericSchema<unknown, Value | undefined> {
  return v.fallback(v.optional(schema), undefined);
}

export const CONTEXT_SETTINGS_RECORD = defineRecord<ContextSettings>(
  'occasion',
  v.pipe(
    v.unknown(),
    v.transform(Object),
    v.object({
      mark: createSettingSchema(nonEmptyStringSchema),
      recency: createSettingSchema(v.pipe(fractionSchema, v.gtValue(0))),
      season: createSettingSchema(
        v.union([v.literal('now'), v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(12))]),
      ),
      trend: createSettingSchema(v.picklist(TRENDS)),
      aspect: createSettingSchema(nonEmptyStringSchema),
    }),
  ),
);

/** An empty string is a cleared answer. A record without any answer is valid, and is parsed as undefined. */
export const DEMOGRAPHIC_GROUPS_RECORD = defineRecord<DemographicGroups>(
  'groups',
  v.pipe(
    v.custom<object>((value) => typeof value === 'object' && value !== null),
    v.transform((value) => Object.entries(value)),
    v.check((entries) => entries.length === 0 || entries.some(([, group]) => typeof group === 'string')),
    v.filterItems(([, group]) => v.is(nonEmptyStringSchema, group)),
    v.transform((entries) => (entries.length > 0 ? Object.fromEntries(entries) : undefined)),
  ),
);

/** From this many entries on, demographic groups add no information to the user's own history. */
export const DEMOGRAPHIC_CUTOFF_ENTRY_COUNT = 20;
