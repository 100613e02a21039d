import * as v from 'valibot';
import { constraintSchema, type Constraint } from './constraints.ts';
import type { ItemCard } from './items.ts';
import type { EligibilityRules } from './recommendation.ts';

const keyAndTextFields = { key: v.string(), text: v.string() };

/** Search preferences learned from the user's selections, per catalog kind. */
export const searchPreferencesSchema = v.object({
  weights: v.array(v.object({ ...keyAndTextFields, factor: v.pipe(v.number(), v.finite(), v.gtValue(0)) })),
  critiques: v.array(v.object({ ...keyAndTextFields, uses: v.number() })),
  requirements: v.array(v.object({ key: v.string(), requirement: constraintSchema, uses: v.number() })),
});

export type SearchPreferences = v.InferOutput<typeof searchPreferencesSchema>;

export const EMPTY_SEARCH_PREFERENCES: SearchPreferences = { weights: [], critiques: [], requirements: [] };

export function getUseCount(list: { key: string; uses: number }[], key: string): number {
  return list.find((element) => element.key === key)?.uses ?? 0;
}

export function getWeightFactor(preferences: SearchPreferences, key: string): number {
  return preferences.weights.find((element) => element.key === key)?.factor ?? 1;
}

/** Initial number of results displayed. The next constant is the same for simple critiques. */
export const PAGE_SIZE = 12;
export const VISIBLE_SIMPLE_CRITIQUE_COUNT = 8;

export interface ConstraintQuery {
  /** As in `RecommendationQuery`. The `like` item may have another kind. */
  kind?: string;
  constraints: Constraint[];
  /**
   * The anchor item for similarity. Unless `symmetric` is true, a better attribute value does not count as a
   * difference.
   */
  like?: { id: string; symmetric?: boolean };
  /** Overrides the ranking. A location attribute sorts by distance from the search center. */
  sort?: { attribute: string; descending?: boolean };
  /** Defaults to 1. */
  tasteWeight?: number;
  /** Includes items that the user has rated, seen or dismissed. */
  includeSeen?: boolean;
  /** Excludes the items that violate these rules, regardless of `includeSeen`. */
  eligibilityRules?: EligibilityRules;
  /** Attributes excluded from refinement questions. */
  skippedAttributes?: string[];
  preferences?: SearchPreferences;
  /** Leaves the result's `facets`, `question`, `suggestions` and `plot` empty, which is faster. */
  skipRefinements?: boolean;
  /** Leaves the result's critiques empty, which is faster. */
  skipCritiques?: boolean;
  topN: number;
}

export interface ResultReason {
  kind: 'meets' | 'misses' | 'similar' | 'strength';
  text: string;
  isHard?: boolean;
}

/** One term of the utility function. */
export interface UtilityTermInfo {
  key: string;
  text: string;
  /** Normalized weight: the shares of all terms sum to 1. */
  share: number;
  /** Whether the user's selections adjust its weight. The user sets a soft constraint's weight explicitly. */
  isLearnable: boolean;
}

export interface ResultItem extends ItemCard {
  /** From 0 to 1. */
  utility: number;
  /** The item's value for each of the result's `terms`, from 0 to 1. */
  termValues: number[];
  reasons: ResultReason[];
  /** Distance from the search center. */
  km?: number;
}

/** A constraint that could be added, with the `count` of items that would then match. */
export interface ConstraintOption {
  constraint: Constraint;
  count: number;
}

/** The values of one attribute among the matching items. */
export interface Facet {
  attribute: string;
  options: ConstraintOption[];
  /** Whether there are more values than `options`. */
  isTruncated: boolean;
}

export interface RefinementQuestion {
  attribute: string;
  /** Whether the query already constrains this attribute. */
  isFollowUp: boolean;
  options: ConstraintOption[];
}

export interface Critique {
  /** One element per changed attribute. Its `key` is independent of the anchor item. */
  changes: { key: string; text: string }[];
  constraints: Constraint[];
  count: number;
}

/** Explains an empty result. Constraints are identified by their index in the query. */
export interface Diagnosis {
  /** Minimal conflict sets: no item satisfies the set, but some item satisfies each proper subset. */
  conflicts: number[][];
  /** Minimal sets of constraints whose removal gives a match. */
  repairs: { constraintIndices: number[]; count: number }[];
  /** Minimal bound adjustments that give a match. */
  relaxations: { adjustments: { constraintIndex: number; relaxedConstraint: Constraint }[]; count: number }[];
}

/** Points as interleaved latitude and longitude values. Long lists are downsampled evenly. */
export interface LocationPlot {
  allItems: Float32Array;
  matches: Float32Array;
}

export interface ConstraintSearchResult {
  count: number;
  /** Number of matches excluded because the user has rated, seen or dismissed them. */
  seenCount: number;
  /** Number of matches excluded by the query's `eligibilityRules`. */
  ineligibleCount: number;
  items: ResultItem[];
  terms: UtilityTermInfo[];
  anchor?: ItemCard;
  /** Attribute names in descending order of importance. */
  rankedAttributes: string[];
  facets: Facet[];
  question?: RefinementQuestion;
  suggestions: ConstraintOption[];
  simpleCritiques: Critique[];
  dynamicCritiques: Critique[];
  diagnosis?: Diagnosis;
  plot?: LocationPlot;
}

/** Maps a fact about the user to constraints. */
export interface ConstraintRule {
  name: string;
  requirements: Constraint[];
}

/** Maps lowercase query words, such as "funny", to constraints. */
export interface Synonym {
  words: string[];
  constraints: Constraint[];
}

export interface ParsedQuery {
  constraints: Constraint[];
  /** Set if the words name another kind than the query's, as "funny books" does in a search for films. */
  kind?: string;
  /** The anchor item in "like Alien, but newer". */
  like?: { id: string; title: string };
  /** The radius in "within 5 km of me". */
  deviceRadiusKm?: number;
  /** Words that match nothing in this catalog. */
  unrecognizedWords: string[];
  /** The words that are neither a constraint nor negated, as they were phrased: "a family falling apart". */
  freeText?: string;
}
