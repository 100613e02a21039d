import type { Catalog } from '../../../domain/catalog.ts';
import type { ModelName } from '../../../domain/recommendation.ts';
import type { HeapFloats, Kernels } from '../../../math/kernels.ts';
import type { Random } from '../../../math/random.ts';
import { selectTopK } from '../../../math/top-k.ts';
import { findTopProducts } from '../../../math/top-products.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import { readItemStats, type ItemStats } from '../item-stats.ts';
import type { ScorerLookup } from '../model.ts';
import type { RatingHistory, RatingPredictor } from '../rating-predictor.ts';
import { gatherValues } from '../scores.ts';
import { buildHistoryFromRatings, MIN_LIKED_RATING, type UserHistory } from '../user-history.ts';
import type { ValidationUser } from '../validation-users.ts';
import { fitBlend, type BlendScorer } from './blend.ts';
import type { TrainingList } from './network.ts';
import { computeItemFeatures, RankerFeatures, setPredictedRatings } from './ranker-features.ts';

/** These models score all items at a cost that depends on the history, not on the item count. */
const RETRIEVAL_MODELS: readonly ModelName[] = ['item-regression', 'user-knn'];
const CANDIDATE_COUNT = 300;
const SHORTLIST_SIZE = 100;
/** Samples from outside the shortlist, so that the ranker can also order a watchlist or a filtered list. */
const NEGATIVE_SAMPLE_COUNT = 24;
const POSITIVE_SAMPLE_RATE = 0.15;
const EMPTY_HISTORY = buildHistoryFromRatings([], []);

/** A list whose rows lack the feature from `rating-mf`, so that it can be built while that model is in training. */
export interface PartialTrainingList extends TrainingList {
  items: Uint32Array;
  history: RatingHistory;
}

/** Samples items with probability proportional to `weights`. */
function createWeightedSampler(weights: Float32Array, random: Random): { drawItem: () => number; totalWeight: number } {
  let totalWeight = 0;
  const cumulative = new Float64Array(weights).map((weight) => (totalWeight += weight));
  const drawItem = (): number => {
    const target = random.next() * totalWeight;
    let [low, high] = [0, weights.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  };
  return { drawItem, totalWeight };
}

/**
 * Retrieves candidates with `RETRIEVAL_MODELS`, and returns the top of the full blend among them. The indexes of
 * `blend` are those of the candidates.
 * @param warmItemMask 0 for a cold-start item, otherwise 1.
 */
function selectShortlist(
  kernels: Kernels,
  itemStats: ItemStats,
  warmItemMask: HeapFloats,
  userHistory: UserHistory,
  getScorer: ScorerLookup,
): { shortlist: Uint32Array; blend: BlendScorer } {
  const retrievalScores = fitBlend(kernels, itemStats, userHistory, (name) =>
    RETRIEVAL_MODELS.includes(name) ? getScorer(name) : undefined,
  ).scoreAll();
  for (const item of userHistory.items) retrievalScores[item] = 0;
  const { indexes: candidates } = kernels.withScope(() =>
    findTopProducts(kernels, kernels.upload(retrievalScores), warmItemMask, CANDIDATE_COUNT),
  );
  const candidateStats = { ...itemStats, popularity: gatherValues(itemStats.popularity, candidates) };
  const blend = fitBlend(kernels, candidateStats, EMPTY_HISTORY, (name) => {
    const scorer = getScorer(name);
    return scorer && { ...scorer, scoreAll: memoizeOnce(() => scorer.score(candidates)) };
  });
  return { blend, shortlist: selectTopK(blend.scoreAll(), SHORTLIST_SIZE).map((index) => candidates[index]) };
}

/**
 * Returns a function that converts a user to a training list, or to undefined if the list would have no positive. The
 * catalog's models must not have been trained on that user. Allocates in the heap of `kernels`.
 */
export function createListBuilder(
  catalog: Catalog,
  kernels: Kernels,
  fitUser: (userHistory: UserHistory) => ScorerLookup,
  random: Random,
): (validationUser: ValidationUser) => PartialTrainingList | undefined {
  const itemStats = readItemStats(catalog);
  const itemFeatures = computeItemFeatures(catalog, itemStats);
  const { drawItem, totalWeight } = createWeightedSampler(itemStats.popularity, random);
  // These users had no exposure to cold-start items, so a missing rating must not count as a negative.
  const warmItemMask = kernels.upload(itemFeatures.coldStartWeights.map((weight) => Number(!(weight > 0))));
  return ({ userHistory, testRatings }) => {
    const isRelevant = (item: number): boolean => (testRatings.get(item) ?? 0) >= MIN_LIKED_RATING;
    const getAnyScorer = fitUser(userHistory);
    const getScorer: ScorerLookup = (name) => (name === 'rating-mf' ? undefined : getAnyScorer(name));
    const { shortlist, blend } = selectShortlist(kernels, itemStats, warmItemMask, userHistory, getScorer);
    const sampledItems = [
      ...Array.from({ length: NEGATIVE_SAMPLE_COUNT }, drawItem).filter((item) => !isRelevant(item)),
      ...[...testRatings.keys()]
        .filter((item) => isRelevant(item) && random.next() < POSITIVE_SAMPLE_RATE)
        .slice(0, 2 * NEGATIVE_SAMPLE_COUNT),
    ].filter(
      (item) => warmItemMask.view[item] > 0 && !userHistory.consumedItems.has(item) && !shortlist.includes(item),
    );
    const items = new Uint32Array(shortlist.length + sampledItems.length);
    items.set(shortlist);
    items.set(sampledItems, shortlist.length);
    const [gains, offsets] = [new Float32Array(items.length), new Float32Array(items.length)];
    for (let index = 0; index < items.length; index++) gains[index] = Number(isRelevant(items[index]));
    if (!gains.includes(1)) return undefined;
    // Outside the shortlist, positives and negatives are sampled at different rates, which multiplies the odds by the
    // ratio of the rates.
    for (let index = shortlist.length; index < items.length; index++)
      offsets[index] = Math.log(
        (POSITIVE_SAMPLE_RATE * totalWeight) / (NEGATIVE_SAMPLE_COUNT * itemStats.popularity[items[index]]),
      );
    const rows = new RankerFeatures(itemFeatures, userHistory, getScorer, blend).buildRows(items);
    return { rows, gains, offsets, items, history: { items: userHistory.items, ratings: userHistory.ratings } };
  };
}

/** Completes the rows of `list` in place. */
export function completeList(
  { items, history, ...list }: PartialTrainingList,
  ratingModel: RatingPredictor,
): TrainingList {
  setPredictedRatings(list.rows, ratingModel.fit(history).score(items));
  return list;
}
