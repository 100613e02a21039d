import type { Catalog } from '../../../domain/catalog.ts';
import { findNumberAttributeByRole } from '../../../domain/items.ts';
import type { ModelName } from '../../../domain/recommendation.ts';
import { getContentFeatures, type ContentFeatures } from '../../../math/content-features.ts';
import { addRow, computeRowDot } from '../../../math/csr-matrix.ts';
import type { ItemStats } from '../item-stats.ts';
import type { ScorerLookup } from '../model.ts';
import { MIN_WARM_RATING_COUNT } from '../side-features.ts';
import type { UserHistory } from '../user-history.ts';
import type { BlendScorer } from './blend.ts';

/**
 * The models whose scores are ranker features. The first three are also normalized by their maximum score for the user.
 */
export const BASE_MODELS = [
  'item-regression',
  'implicit-mf',
  'user-knn',
  'item-knn',
  'rating-mf',
  'content',
] as const satisfies ModelName[];

/** The length of a feature row. Changing a row's contents requires a new version of the ranker's section. */
export const RANKER_FEATURE_COUNT = 28;
const [RATING_RESIDUAL_COLUMN, ITEM_RATING_COLUMN, USER_BIAS_COLUMN] = [9, 14, 23];

/** The pseudo-count that shrinks an item's like rate and mean rating toward their priors. */
const PRIOR_RATING_COUNT = 8;
const AGE_BIN_COUNT = 128;

/** The year gap that has no effect on a score: slightly older than the user's newest item. */
const NEUTRAL_GAP_YEARS = -3;

const interpolateLinear = (from: number, outputIndex: number, fraction: number): number =>
  from + fraction * (outputIndex - from);

/** The ranker's user-independent features of each item. */
export interface ItemFeatures {
  features: ContentFeatures;
  logPopularities: Float32Array;
  likeRates: Float32Array;
  /** From 0 to 1: the degree to which an item has external votes but few ratings in the catalog. */
  coldStartWeights: Float32Array;
  /** The items with a positive cold-start weight. */
  coldStartItems: Uint32Array;
  meanRatings: Float32Array;
  /** Years before the catalog's latest year, less than `AGE_BIN_COUNT`. */
  ages: Uint8Array;
  /** The fraction of all ratings that go to items of each age. */
  ageDistribution: Float32Array;
}

export function computeItemFeatures(
  { items }: Catalog,
  { counts, likes, ratingSums, userCount, popularity }: ItemStats,
): ItemFeatures {
  const years = findNumberAttributeByRole(items, 'year')?.values ?? new Float64Array(counts.length);
  const latestYear = years.reduce(
    (maximum, year, item) => (year > maximum && counts[item] > 0 ? year : maximum),
    -Infinity,
  );
  const ages = new Uint8Array(counts.length).map((_, item) =>
    Math.min(Math.max(latestYear - years[item], 0), AGE_BIN_COUNT - 1),
  );
  const totalCount = counts.reduce((sum, count) => sum + count, 1);
  const ageDistribution = new Float32Array(AGE_BIN_COUNT);
  counts.forEach((count, item) => addToAgeHistogram(ageDistribution, ages[item], count / totalCount));
  const mapItems = (getValue: (item: number) => number): Float32Array =>
    new Float32Array(counts.length).map((_, index) => getValue(index));
  const coldStartWeights = mapItems(
    (item) =>
      Math.max(1 - counts[item] / MIN_WARM_RATING_COUNT, 0) *
      Math.max(1 - (counts[item] + 1.5) / (userCount + 2) / popularity[item], 0),
  );
  return {
    coldStartWeights,
    coldStartItems: new Uint32Array(counts.length).map((_, item) => item).filter((item) => coldStartWeights[item] > 0),
    features: getContentFeatures(items),
    logPopularities: mapItems((item) =>
      Math.log(interpolateLinear((counts[item] + 1) / (userCount + 1), popularity[item], coldStartWeights[item])),
    ),
    likeRates: mapItems((item) => (likes[item] + 0.4 * PRIOR_RATING_COUNT) / (counts[item] + PRIOR_RATING_COUNT)),
    meanRatings: mapItems(
      (item) => (ratingSums[item] + 3.3 * PRIOR_RATING_COUNT) / (counts[item] + PRIOR_RATING_COUNT),
    ),
    ages,
    ageDistribution,
  };
}

/** Adds half of `amount` to the bin for `age`, and a quarter to each adjacent bin. */
function addToAgeHistogram(ageHistogram: Float32Array, age: number, amount: number): void {
  ageHistogram[Math.max(age - 1, 0)] += amount / 4;
  ageHistogram[age] += amount / 2;
  ageHistogram[Math.min(age + 1, AGE_BIN_COUNT - 1)] += amount / 4;
}

/** Symmetric logarithm: logarithmic far from zero and linear near it, for scores whose small differences matter. */
const computeSymlog = (value: number, linearThreshold: number): number =>
  Math.sign(value) * Math.log(1 + Math.abs(value) / linearThreshold);

/**
 * Completes `rows` that were built without `rating-mf`, for items that are not cold-start items. The predicted rating
 * enters only one feature of such an item.
 */
export function setPredictedRatings(rows: Float32Array, predictedRatings: Float32Array): void {
  for (let index = 0, start = 0; index < predictedRatings.length; index++, start += RANKER_FEATURE_COUNT)
    rows[start + RATING_RESIDUAL_COLUMN] =
      predictedRatings[index] - rows[start + USER_BIAS_COLUMN] - rows[start + ITEM_RATING_COLUMN];
}

/** Builds the ranker's input rows for one user. */
export class RankerFeatures {
  readonly #itemFeatures: ItemFeatures;
  readonly #getScorer: ScorerLookup;
  readonly #maxScores: number[];
  /** The mean content vector of the user's items, whether liked or not. */
  readonly #meanContentVector: Float32Array;
  readonly #ageLifts: Float32Array;
  readonly #logHistoryLength: number;
  #minAge = AGE_BIN_COUNT;
  #meanLogPopularity = 0;
  #meanItemRating = 0;
  #userBias = 0;

  constructor(itemFeatures: ItemFeatures, userHistory: UserHistory, getScorer: ScorerLookup, blend: BlendScorer) {
    this.#itemFeatures = itemFeatures;
    this.#getScorer = getScorer;
    this.#maxScores = BASE_MODELS.slice(0, 3).map((name) => Math.max(blend.getMaxScore(name), 1e-3));
    const historyLength = userHistory.items.length;
    this.#logHistoryLength = Math.log(1 + historyLength);
    this.#meanContentVector = new Float32Array(itemFeatures.features.featureCount);
    const ageHistogram = new Float32Array(AGE_BIN_COUNT);
    userHistory.items.forEach((item, index) => {
      addRow(
        itemFeatures.features,
        item,
        Math.max(userHistory.implicitWeights[index], 0) / (historyLength + 1),
        this.#meanContentVector,
      );
      addToAgeHistogram(ageHistogram, itemFeatures.ages[item], 1);
      this.#minAge = Math.min(this.#minAge, itemFeatures.ages[item]);
      this.#meanLogPopularity += (itemFeatures.logPopularities[item] + 2.5) / (historyLength + 1);
      this.#meanItemRating += (itemFeatures.meanRatings[item] - 3.6) / (historyLength + 1);
      this.#userBias += (userHistory.ratings[index] - itemFeatures.meanRatings[item] || 0) / (historyLength + 3);
    });
    this.#ageLifts = ageHistogram.map((count, age) =>
      Math.log((count + 0.5) / (historyLength * itemFeatures.ageDistribution[age] + 0.5)),
    );
  }

  /** Returns each base model's scores for `items`: NaN where it has no score or the catalog lacks the model. */
  getBaseModelScores(items: Uint32Array): Float32Array[] {
    return BASE_MODELS.map((name) => this.#getScorer(name)?.score(items) ?? new Float32Array(items.length).fill(NaN));
  }

  buildRows(items: Uint32Array, scores = this.getBaseModelScores(items)): Float32Array {
    const { features, logPopularities, likeRates, meanRatings, ages, coldStartWeights } = this.#itemFeatures;
    const [regressionScores, implicitMfScores, userKnnScores, itemKnnScores, predictedRatings, contentScores] = scores;
    const [maxRegressionScore, maxImplicitMfScore, maxUserKnnScore] = this.#maxScores;
    const rows = new Float32Array(items.length * RANKER_FEATURE_COUNT);
    for (let index = 0, outputIndex = 0; index < items.length; index++) {
      const item = items[index];
      // A cold-start item has only its content-based prediction, from which the collaborative features are imputed.
      const coldStartWeight = coldStartWeights[item];
      const imputedScore = Math.max((implicitMfScores[index] || 0) / maxImplicitMfScore, 0) ** 1.5;
      const regressionScore = interpolateLinear(
        regressionScores[index] || 0,
        imputedScore * maxRegressionScore,
        coldStartWeight,
      );
      const userKnnScore = interpolateLinear(
        userKnnScores[index] || 0,
        imputedScore * maxUserKnnScore,
        coldStartWeight,
      );
      const predictedRating = (predictedRatings[index] || meanRatings[item] + this.#userBias) - this.#userBias;
      const itemRating = interpolateLinear(meanRatings[item], predictedRating, coldStartWeight);
      const yearGap = interpolateLinear(
        this.#logHistoryLength === 0 ? NEUTRAL_GAP_YEARS : this.#minAge - ages[item],
        NEUTRAL_GAP_YEARS,
        Math.round(coldStartWeight),
      );
      rows[outputIndex++] = 1;
      rows[outputIndex++] = computeSymlog(regressionScore, 0.01);
      rows[outputIndex++] = regressionScore / maxRegressionScore;
      rows[outputIndex++] = computeSymlog(implicitMfScores[index] || 0, 0.05);
      rows[outputIndex++] = (implicitMfScores[index] || 0) / maxImplicitMfScore;
      rows[outputIndex++] = computeSymlog(userKnnScore, 0.01);
      rows[outputIndex++] = userKnnScore / maxUserKnnScore;
      rows[outputIndex++] = computeSymlog(itemKnnScores[index] || 0, 0.1);
      rows[outputIndex++] = (itemKnnScores[index] || 0) / (1 + this.#logHistoryLength ** 2);
      rows[outputIndex++] = predictedRating - itemRating;
      rows[outputIndex++] = contentScores[index];
      rows[outputIndex++] = computeSymlog(computeRowDot(features, item, this.#meanContentVector), 0.05);
      rows[outputIndex++] = logPopularities[item];
      rows[outputIndex++] = interpolateLinear(likeRates[item], 0.5 + 0.45 * (itemRating - 3.5), coldStartWeight);
      rows[outputIndex++] = itemRating;
      rows[outputIndex++] = Math.log(1 + ages[item]);
      rows[outputIndex++] = this.#ageLifts[ages[item]];
      rows[outputIndex++] = computeSymlog(yearGap, 1);
      rows[outputIndex++] = Number(yearGap > 0);
      rows[outputIndex++] = Number(yearGap === 0);
      rows[outputIndex++] = this.#logHistoryLength;
      rows[outputIndex++] = this.#meanLogPopularity;
      rows[outputIndex++] = this.#meanItemRating;
      rows[outputIndex++] = this.#userBias;
      rows[outputIndex++] = Math.log(maxRegressionScore);
      rows[outputIndex++] = Math.log(maxImplicitMfScore);
      rows[outputIndex++] = Math.log(maxUserKnnScore);
      rows[outputIndex++] = Math.exp(logPopularities[item]);
    }
    return rows;
  }
}
