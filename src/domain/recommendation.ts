import type { Constraint } from './constraints.ts';
import type { RecommendationContext } from './context.ts';
import type { ItemCard } from './items.ts';

export const MODEL_NAMES = [
  'hybrid',
  'popularity',
  'baseline',
  'content',
  'user-knn',
  'item-knn',
  'item-regression',
  'implicit-mf',
  'rating-mf',
  'demographic',
] as const;

export type ModelName = (typeof MODEL_NAMES)[number];

/** Both range from 0 to 1. With both at 0, items are ranked by relevance only. */
export interface RerankWeights {
  /** From familiar (0) to novel (1). */
  novelty: number;
  /** From focused (0) to diverse (1). */
  diversity: number;
}

export const DEFAULT_RERANK_WEIGHTS: RerankWeights = { novelty: 0.35, diversity: 0.35 };

export interface RecommendationQuery extends Partial<RerankWeights> {
  topN: number;
  /** Defaults to the best model in the catalog. */
  model?: ModelName;
  /** Lists only items of this kind. The catalog's default kind applies if it is undefined or not in the catalog. */
  kind?: string;
  /** Ranks only these item ids, regardless of their kind and of the user's feedback: a watchlist or a pasted list. */
  candidateIds?: string[];
  /** Restricts the list to items that satisfy every hard constraint. */
  filters?: Constraint[];
  context?: RecommendationContext;
}

/** A user's stored restrictions, which apply wherever an item is offered. */
export interface EligibilityRules {
  filtersByKind?: { kind: string; filters: Constraint[] }[];
  /** The selected context tag. */
  occasion?: string;
}

/** A predicted rating with its 80% prediction interval. */
export interface Prediction {
  rating: number;
  low: number;
  high: number;
}

export interface Reason {
  /** The source: a user entry, an item feature, other users' ratings, or a score adjustment. */
  kind: 'entry' | 'feature' | 'crowd' | 'occasion' | 'season' | 'trend' | 'aspect' | 'group' | 'friend' | 'impression';
  text: string;
  /** Signed fraction of all contributions to the score, from -1 to 1. A negative value lowered the score. */
  weight: number;
  /** The catalog item that an `entry` reason refers to. */
  itemId?: string;
}

/** A short named list beside the main one. */
export interface Shelf {
  name: string;
  items: RecommendedItem[];
}

export interface RecommendedItem extends ItemCard {
  score: number;
  /** Undefined if the catalog has no ratings. */
  prediction?: Prediction;
  /** Strongest first, positive before negative. */
  reasons: Reason[];
}

/** An item that the user is asked to rate. */
export interface ElicitationCard extends ItemCard {
  /** Equal for items of the same era. */
  eraIndex: number;
}

export interface ListStats {
  /** Mean of -log2(fraction of users who rated the item), in bits. */
  novelty: number;
  /** 1 - mean content similarity over all pairs. */
  diversity: number;
  /** Fraction of the list that is not among the content model's top items. */
  serendipity: number;
}

export interface ListComparison {
  stats: ListStats;
  /** The same statistics for an equally long list of the most popular unseen items. */
  popularStats: ListStats;
}

export interface Recommendations extends ListComparison {
  items: RecommendedItem[];
}

/** Maximum number of lines in a pasted list, and of items that are ranked from one. */
export const MAX_LIST_LINES = 2000;
