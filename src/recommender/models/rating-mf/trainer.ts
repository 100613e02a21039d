import { uploadRatingTable } from '../../../math/heap-ratings.ts';
import { dequantizeMatrix, quantizeMatrix } from '../../../math/quantization.ts';
import { Random } from '../../../math/random.ts';
import { blendLinkedRows } from '../linked-items.ts';
import { calibrateIntervals, type RatingDistribution } from '../rating-predictor.ts';
import { estimateRatingCounts, MIN_WARM_RATING_COUNT, uploadSideFeatures } from '../side-features.ts';
import type { Trainer, TrainingContext } from '../trainer.ts';
import { FactorPosteriors } from './factor-posteriors.ts';
import { createRatingModel } from './model.ts';
import {
  FACTOR_COUNT,
  getImplicitScale,
  ITEM_BIAS_INDEX,
  ITEM_GAMMA_SHAPE,
  RATING_MF_SECTION,
  unpackMeans,
  unpackVariances,
  USER_BIAS_INDEX,
  USER_GAMMA_SHAPE,
  type RatingData,
} from './section.ts';

const STEP_COUNT = 2;
const FIRST_STEP_COUNT = 4;
const RELAXATION_FACTOR = 1.5;
/**
 * Until the factors fit some structure, all variance is attributed to noise, and fitted priors would shrink them to
 * zero.
 */
const WARMUP_EPOCH_COUNT = 2;
const CONTENT_REGULARIZATION = 2;
const WARM_START_SWEEP_COUNT = 4;
const LINK_SHARE = 0.5;
/** Initial values, for ratings with a variance of 1. */
const INITIAL_VALUES = { noisePrecision: 1.8, precision: 16, biasPrecision: 5, factorScale: 0.17 };

/** More ratings converge in fewer epochs, and make each epoch more expensive. */
function getEpochCount(ratingCount: number): number {
  return Math.round(Math.min(Math.max(7.5 * (1e7 / ratingCount) ** 0.4, 7), 40));
}

class RatingTraining {
  readonly users: FactorPosteriors;
  readonly items: FactorPosteriors;
  readonly scale: RatingDistribution;
  readonly #variance: number;
  #noisePrecision = 1;

  constructor(private readonly context: TrainingContext) {
    const { pool, byUser, byItem, ratingCount } = context;
    const { variance, ...scale } = context.getRatingDistribution();
    [this.scale, this.#variance] = [scale, variance];
    this.users = new FactorPosteriors(pool, byUser, {
      features: { rows: byItem, table: uploadRatingTable(pool, () => 1) },
      getScale: getImplicitScale,
      regularization: Math.max((ratingCount / 1e5) ** 0.35, 1),
      fixedIndex: ITEM_BIAS_INDEX,
      gammaShape: USER_GAMMA_SHAPE,
    });
    this.items = new FactorPosteriors(pool, byItem, {
      features: uploadSideFeatures(context, estimateRatingCounts(context)),
      getScale: () => 1,
      regularization: CONTENT_REGULARIZATION,
      fixedIndex: USER_BIAS_INDEX,
      gammaShape: ITEM_GAMMA_SHAPE,
    });
  }

  initializeRandomly(): void {
    const random = new Random(this.context.seed);
    const standardDeviation = Math.sqrt(this.#variance);
    const precisions = new Float32Array(FACTOR_COUNT)
      .fill(INITIAL_VALUES.precision / standardDeviation)
      .fill(INITIAL_VALUES.biasPrecision / this.#variance, 0, 2);
    this.users.setPrecisions(precisions);
    this.items.setPrecisions(precisions);
    const means = new Float32Array(this.items.means.length);
    for (let index = 0; index < means.length; index++)
      if (index % FACTOR_COUNT !== ITEM_BIAS_INDEX) means[index] = INITIAL_VALUES.factorScale * (random.next() - 0.5);
    this.items.initializeMeans(means);
    this.#noisePrecision = INITIAL_VALUES.noisePrecision / this.#variance;
  }

  async initializeFromPrevious(previous: RatingData): Promise<void> {
    const { users, items } = this;
    Object.assign(this.scale, { mean: previous.mean, intervalMultipliers: previous.intervalMultipliers });
    this.#noisePrecision = previous.noisePrecision;
    users.setPrecisions(previous.userPrecisions);
    users.priorIntercept.set(previous.priorIntercept);
    dequantizeMatrix(previous.implicitFactors, users.ridge.weights.view);
    await users.setToPriorMean('all');

    const unpacked = new Float32Array(previous.factors.codes.length);
    const catalogRows = unpacked.subarray(0, items.means.length);
    unpackMeans(previous, unpacked);
    items.initializeMeans(catalogRows);
    unpackVariances(previous, unpacked);
    items.variances.view.set(catalogRows);
    items.relativePrecisions.view.set(previous.relativePrecisions.subarray(0, -1));
    items.setPrecisions(previous.itemPrecisions);
    for (let sweep = 0; sweep < WARM_START_SWEEP_COUNT; sweep++) await items.fitPriorMeans();
    // The users' relative precisions are not stored, and can only be estimated after the users have been fitted.
    await users.update(items, {
      mean: previous.mean,
      noisePrecision: this.#noisePrecision,
      stepCount: FIRST_STEP_COUNT,
      relaxationFactor: 1,
    });
  }

  async runEpochs(epochCount: number, warmupEpochCount: number): Promise<void> {
    const { users, items } = this;
    for (let epoch = 0; epoch < epochCount; epoch++) {
      const shouldFitPriors = epoch >= warmupEpochCount;
      const updateOptions = {
        mean: this.scale.mean,
        stepCount: STEP_COUNT,
        relaxationFactor: shouldFitPriors && epoch < epochCount - 1 ? RELAXATION_FACTOR : 1,
      };
      await users.update(items, { ...updateOptions, noisePrecision: this.#noisePrecision });
      await users.fitPriorMeans();
      if (shouldFitPriors) {
        this.#noisePrecision = users.fitNoisePrecision(this.#noisePrecision);
        users.fitPrecisions();
      }
      await items.update(users, { ...updateOptions, noisePrecision: this.#noisePrecision });
      await items.fitPriorMeans();
      if (shouldFitPriors) {
        items.fitNoisePrecision(this.#noisePrecision);
        items.fitPrecisions();
      }
      this.context.onProgress((epoch + 1) / (epochCount + 1));
    }
  }

  /** An item that is not in the catalog gets the mean vector of the items with at most the median rating count. */
  #computeUnknownItemMean(means: Float32Array): Float32Array {
    const { itemCounts } = this.context;
    const median = itemCounts.toSorted()[itemCounts.length >> 1];
    const longTailItems = [...itemCounts.keys()].filter((item) => itemCounts[item] <= median);
    const unknownItemMean = new Float32Array(FACTOR_COUNT);
    for (const item of longTailItems)
      for (let factorIndex = 0; factorIndex < FACTOR_COUNT; factorIndex++)
        unknownItemMean[factorIndex] += means[item * FACTOR_COUNT + factorIndex] / longTailItems.length;
    return unknownItemMean;
  }

  async buildSection(): Promise<RatingData> {
    const { users, items } = this;
    const { itemCounts } = this.context;
    await items.setToPriorMean('unrated');
    const means = new Float32Array(items.means.length + FACTOR_COUNT);
    means.set(items.means.view);
    blendLinkedRows(means, this.context.items, itemCounts, {
      width: FACTOR_COUNT,
      firstColumn: 2,
      linkShare: LINK_SHARE,
      keepsNorm: false,
    });
    means.set(this.#computeUnknownItemMean(means), items.means.length);
    const biases = Float32Array.from(
      { length: itemCounts.length + 1 },
      (_, item) => means[item * FACTOR_COUNT + ITEM_BIAS_INDEX],
    );
    biases.forEach((_, item) => means.fill(0, item * FACTOR_COUNT, item * FACTOR_COUNT + 2));
    const relativePrecisions = Float32Array.from([...items.relativePrecisions.view, 1]);
    const weightSums = Float32Array.from(
      [...items.weightSums.view, 0],
      (weight, item) => this.#noisePrecision * relativePrecisions[item] * weight,
    );
    const createLevelSelector = (warmLevelCount: number, coldLevelCount: number) => (item: number) =>
      itemCounts[item] >= MIN_WARM_RATING_COUNT ? warmLevelCount : coldLevelCount;
    return {
      ...this.scale,
      noisePrecision: this.#noisePrecision,
      factors: quantizeMatrix(means, FACTOR_COUNT, createLevelSelector(63, 7)),
      biases,
      relativePrecisions,
      weightSums,
      itemPrecisions: items.precisions.copy(),
      userMoments: users.computeSecondMoments(),
      implicitFactors: quantizeMatrix(users.ridge.weights.view, FACTOR_COUNT, createLevelSelector(15, 3)),
      priorIntercept: users.priorIntercept,
      userPrecisions: users.precisions.copy(),
    };
  }
}

export const ratingMfTrainer: Trainer<RatingData> = {
  spec: RATING_MF_SECTION,
  async train(context, previous) {
    const { pool, ratingCount, heldOut, seed } = context;
    const epochCount = getEpochCount(ratingCount);
    const data = await pool.withScopeAsync(async () => {
      const training = new RatingTraining(context);
      if (previous) await training.initializeFromPrevious(previous);
      else training.initializeRandomly();
      await (previous
        ? training.runEpochs(Math.floor(epochCount / 4), 0)
        : training.runEpochs(epochCount, WARMUP_EPOCH_COUNT));
      return training.buildSection();
    });
    return previous
      ? data
      : {
          ...data,
          intervalMultipliers: pool.withScope(() => calibrateIntervals(createRatingModel(pool, data), heldOut, seed)),
        };
  },
};
