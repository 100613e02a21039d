// The part of an item's score that comes from its fame, acclaim and age, and from how much those matter to the user.
import { deviation, max, mean } from 'd3-array';
import { LRUCache } from 'lru-cache';
import { deriveTable } from '../../../domain/derived-tables.ts';
import { findNumberAttributeByRole, getLatestYear, type ItemTable } from '../../../domain/items.ts';
import { getMaxCredibleAcclaim } from '../credible-acclaim.ts';
import { MIN_WARM_RATING_COUNT } from '../side-features.ts';
import type { SignalWeights } from './signal-weights.ts';

/** An exposure is a fraction of the highest vote count. */
const EXPOSURE_FLOOR = 0.001;
const MAX_IMPUTED_EXPOSURE = 0.01;
/** Above this exposure, nearly everyone has heard of an item, and more votes add little. */
const SATURATION_EXPOSURE = 0.1;
/** At this exposure, acclaim counts half, since an obscure title's average comes mostly from its own fans. */
const HALF_ACCLAIM_EXPOSURE = 0.002;
/** In standard deviations. A small unit gives this rare term the variance of the others, which one prior regularizes. */
const EXCESS_ACCLAIM_UNIT = 0.2;
const TYPICAL_LOG_EXPOSURE = -2;
/** Without this bound, a history of obscure items would rank the least known items first. */
const MIN_POPULARITY_MATCH = -1.5;
const RECENCY_YEARS = 2;
const TYPICAL_RECENCY = 0.15;
/** Without this bound, a history of old items would count a release date against an item. */
const MIN_RECENCY_MATCH = -2.5;
/** The pseudo-count that shrinks a history's means toward the typical values. */
const PRIOR_ITEM_COUNT = 3;
const CACHED_YEAR_COUNT = 4;

/** Returns each item's share of the highest vote count, imputed from `popularity` where it has no votes. */
export function computeExposures(votes: Float64Array, popularity: Float32Array): Float32Array {
  const [maxVotes, maxPopularity] = [max(votes) || 1, max(popularity) ?? 1];
  return popularity.map(
    (fraction, item) =>
      EXPOSURE_FLOOR + (votes[item] / maxVotes || Math.min(fraction / maxPopularity, MAX_IMPUTED_EXPOSURE)),
  );
}

/** An item's elements are valid only after `loadItem`, since a list reads few of a large catalog's items. */
interface PriorTerms {
  recencies: Float32Array;
  generalScores: Float32Array;
  loadItem(item: number): void;
}

/** Returns the score of an item for a history. Ages are counted from `year`, that of the history's latest dated entry. */
export type ItemPrior = (historyItems: Uint32Array, year?: number) => (item: number) => number;

export function createItemPrior(
  items: ItemTable,
  ratingCounts: Uint32Array,
  exposures: Float32Array,
  weights: SignalWeights,
): ItemPrior {
  const acclaim = findNumberAttributeByRole(items, 'acclaim')?.values ?? [];
  const [acclaimMean, acclaimDeviation, maxCredibleAcclaim] = deriveTable(items, 'acclaim stats', () =>
    Float64Array.of(mean(acclaim) ?? 0, deviation(acclaim) ?? 1, getMaxCredibleAcclaim(items)),
  );
  const years = findNumberAttributeByRole(items, 'year')?.values ?? [];
  const latestYear = getLatestYear(items);
  const logExposures = deriveTable(items, 'log exposures', () => exposures.map(Math.log));

  function createTerms(year: number): PriorTerms {
    const [recencies, generalScores] = [new Float32Array(exposures.length), new Float32Array(exposures.length)];
    const loadedMask = new Uint8Array(exposures.length);
    function loadItem(item: number): void {
      if (loadedMask[item]) return;
      loadedMask[item] = 1;
      recencies[item] = Math.exp(-Math.max(year - years[item], 0) / RECENCY_YEARS) || 0;
      const exposure = exposures[item];
      const popularity = Math.log(exposure / (exposure + SATURATION_EXPOSURE));
      const acclaimScore = (acclaim[item] - acclaimMean) / acclaimDeviation || 0;
      const excessAcclaim =
        Math.max(acclaim[item] - maxCredibleAcclaim, 0) / (EXCESS_ACCLAIM_UNIT * acclaimDeviation) || 0;
      const coldness = Math.max(1 - ratingCounts[item] / MIN_WARM_RATING_COUNT, 0);
      generalScores[item] =
        weights.excessAcclaim * coldness * excessAcclaim +
        weights.popularity * popularity +
        (weights.recency + weights.recentPopularity * (popularity + 1)) * recencies[item] +
        (weights.acclaim * acclaimScore * exposure) / (exposure + HALF_ACCLAIM_EXPOSURE);
    }
    return { recencies, generalScores, loadItem };
  }

  const termsByYear = new LRUCache<number, PriorTerms>({
    max: CACHED_YEAR_COUNT,
    memoMethod: createTerms,
  });

  return (historyItems, year = latestYear) => {
    const { recencies, generalScores, loadItem } = termsByYear.memo(Math.min(year, latestYear));
    for (let index = 0; index < historyItems.length; index++) loadItem(historyItems[index]);
    function computeShrunkMean(values: Float32Array, typicalValue: number): number {
      let total = PRIOR_ITEM_COUNT * typicalValue;
      for (let index = 0; index < historyItems.length; index++) total += values[historyItems[index]];
      return total / (historyItems.length + PRIOR_ITEM_COUNT);
    }
    const popularityMatch = computeShrunkMean(logExposures, TYPICAL_LOG_EXPOSURE) - TYPICAL_LOG_EXPOSURE;
    const recencyMatch = Math.log(computeShrunkMean(recencies, TYPICAL_RECENCY) / TYPICAL_RECENCY);
    const popularityWeight = weights.popularityMatch * Math.max(popularityMatch, MIN_POPULARITY_MATCH);
    const recencyWeight = weights.recencyMatch * Math.max(recencyMatch, MIN_RECENCY_MATCH);
    return (item) => {
      loadItem(item);
      return generalScores[item] + popularityWeight * logExposures[item] + recencyWeight * recencies[item];
    };
  };
}
