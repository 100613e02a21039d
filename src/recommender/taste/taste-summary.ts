import { mean, sum } from 'd3-array';
import { getCatalogKinds } from '../../domain/catalog.ts';
import { deriveTable } from '../../domain/derived-tables.ts';
import { createItemCard } from '../../domain/items.ts';
import { getKindSubset } from '../kind-subset.ts';
import type { Recommender } from '../ranking/recommender.ts';
import { computeGlobalProportions, computeTasteFacets } from './facets.ts';
import {
  computeHistoryStats,
  computeMeanDissimilarity,
  computePopularityPercentiles,
  computeTimeline,
} from './history-stats.ts';
import { getItemMeanRating, type Interaction } from './interactions.ts';
import type { RatingDeviation, TasteSummary } from './taste-types.ts';

const MAX_DEVIATION_COUNT = 5;
const MAX_REPEATED_ITEM_COUNT = 5;
/** A smaller difference is below the step of the rating scale. */
const MIN_RATING_DIFFERENCE = 0.5;

interface KindStats {
  proportions: ReturnType<typeof computeGlobalProportions>;
  diversity: number;
}

/** Returns each item's popularity percentile within its kind, and the statistics of each of `getCatalogKinds`. */
function computeCatalogStats({ catalog, itemStats, features }: Recommender): {
  percentiles: Float32Array;
  statsByKind: KindStats[];
} {
  const percentiles = new Float32Array(itemStats.popularity.length);
  const statsByKind = getCatalogKinds(catalog.info).map((kind) => {
    const { mask } = getKindSubset(catalog, kind);
    const popularity = itemStats.popularity.map((value, item) => value * mask[item]);
    computePopularityPercentiles(popularity).forEach((percentile, item) => {
      if (mask[item]) percentiles[item] = percentile;
    });
    return {
      proportions: computeGlobalProportions(features, popularity),
      diversity: computeMeanDissimilarity(features, popularity.keys(), popularity),
    };
  });
  return { percentiles, statsByKind };
}

/**
 * Returns a function that compares a user's history with the catalog. Each kind is compared with its own items, and
 * counts in proportion to its share of the history.
 */
export function createTasteSummarizer(recommender: Recommender): (history: Interaction[]) => TasteSummary {
  const { catalog, itemStats, features } = recommender;
  const { percentiles, statsByKind } = deriveTable(catalog.items, 'taste stats', () =>
    computeCatalogStats(recommender),
  );
  const kindStats = getCatalogKinds(catalog.info).map((kind, index) => ({
    ...statsByKind[index],
    kind,
    mask: getKindSubset(catalog, kind).mask,
  }));

  return (history) => {
    const kindCounts = kindStats
      .map((stats) => ({ ...stats, count: sum(history, ({ item }) => stats.mask[item]) }))
      .filter(({ count }) => count > 0);
    const computeWeightedMean = (getValue: (stats: (typeof kindStats)[number]) => number): number =>
      sum(kindCounts, (stats) => (stats.count / history.length) * getValue(stats));
    const globalProportions = new Float64Array(features.featureCount).map((_, feature) =>
      computeWeightedMean(({ proportions }) => proportions[feature]),
    );
    const deviations = history.flatMap(({ item, rating }) => {
      const globalRating = getItemMeanRating(itemStats, item);
      return rating === undefined || globalRating === undefined
        ? []
        : { item, rating, globalRating, difference: rating - globalRating };
    });
    const getLargestDeviations = (sign: number): RatingDeviation[] =>
      deviations
        .filter(({ difference }) => sign * difference >= MIN_RATING_DIFFERENCE)
        .sort((a, b) => sign * (b.difference - a.difference))
        .slice(0, MAX_DEVIATION_COUNT)
        .map(({ item, rating, globalRating }) => ({ ...createItemCard(catalog, item), rating, globalRating }));
    return {
      overall: computeHistoryStats(features, percentiles, history),
      kindCounts: kindCounts.map(({ kind, count }) => ({ kind, count })),
      globalDiversity: computeWeightedMean(({ diversity }) => diversity),
      userBias: mean(deviations.map(({ difference }) => difference)),
      facets: computeTasteFacets(features, itemStats, globalProportions, history),
      positiveDeviations: getLargestDeviations(1),
      negativeDeviations: getLargestDeviations(-1),
      repeatedItems: history
        .flatMap(({ item, viewings = [] }) => (viewings.length > 1 ? { item, viewingCount: viewings.length } : []))
        .reverse()
        .sort((a, b) => b.viewingCount - a.viewingCount)
        .slice(0, MAX_REPEATED_ITEM_COUNT)
        .map(({ item, viewingCount }) => ({ ...createItemCard(catalog, item), viewingCount })),
      history: computeTimeline(features, percentiles, history),
    };
  };
}
