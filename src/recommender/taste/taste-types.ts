import type { AttributeRole, ItemCard } from '../../domain/items.ts';

export interface MapPoint {
  x: number;
  y: number;
}

export interface MappedItem extends MapPoint {
  id: string;
  title: string;
  rating?: number;
  /** Label of the nearest feature centroid, as a text description of the position. */
  nearestLabel?: string;
}

export interface TasteMap {
  /** Whether distance reflects collaborative similarity (`raters`) or attribute similarity (`content`). */
  basis: 'raters' | 'content';
  /** The most popular items. */
  catalog: MapPoint[];
  /** Centroids of the items of a genre, era or other feature, most distinctive first. */
  featureCentroids: (MapPoint & { label: string })[];
  userItems: MappedItem[];
  recommendedItems: MappedItem[];
}

/** Statistics of one feature (a genre, era or person) in the user's history and over all users. */
export interface FeatureAffinity {
  label: string;
  count: number;
  proportion: number;
  globalProportion: number;
  /** The mean of all of the user's ratings for this feature. */
  rating?: number;
  /** The mean over those of the same items that have enough ratings for a representative mean. */
  globalRating?: number;
}

export interface TasteFacet {
  label: string;
  role?: AttributeRole;
  affinities: FeatureAffinity[];
}

export interface RatingDeviation extends ItemCard {
  rating: number;
  globalRating: number;
}

export interface RepeatedItem extends ItemCard {
  viewingCount: number;
}

export interface HistoryStats {
  count: number;
  /**
   * From 0 to 1: the fraction of all ratings that belong to items less popular than these. It is 0.5 over all users.
   */
  popularityPercentile: number;
  /** 1 - mean content similarity over all pairs. */
  diversity: number;
}

export interface TasteSummary {
  overall: HistoryStats;
  /** The number of rated or seen items of each kind that has any. */
  kindCounts: { kind: string; count: number }[];
  globalDiversity: number;
  /** Mean difference between the user's ratings and the global mean ratings of the same items. */
  userBias?: number;
  facets: TasteFacet[];
  positiveDeviations: RatingDeviation[];
  negativeDeviations: RatingDeviation[];
  /** The items with the most viewings, if they have several. The later viewing breaks a tie. */
  repeatedItems: RepeatedItem[];
  /** Oldest first. If the dates span too short a range, periods are consecutive runs in entry order. */
  history: { isDated: boolean; periods: (HistoryStats & { label: string })[] };
}
