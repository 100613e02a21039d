import { getRowCount } from '../../../math/csr-matrix.ts';
import { copyRows, uploadRatings } from '../../../math/heap-ratings.ts';
import { searchByHillClimbing } from '../../../math/hill-climbing.ts';
import { computeGramMatrix } from '../../../math/linear-algebra.ts';
import { dequantizeMatrix, quantizeMatrix } from '../../../math/quantization.ts';
import { Random } from '../../../math/random.ts';
import { MIN_WARM_RATING_COUNT } from '../side-features.ts';
import type { Trainer, TrainingContext } from '../trainer.ts';
import { toImplicitWeight } from '../user-history.ts';
import { Als, type AlsProblem } from './als.ts';
import { fillFromContent, getFactorReliability } from './cold-start.ts';
import { createImplicitModel } from './model.ts';
import {
  getConfidenceWeight,
  getRhsWeight,
  IMPLICIT_MF_SECTION,
  type ImplicitData,
  type ImplicitSettings,
} from './section.ts';

const FACTOR_COUNT = 64;
const STEP_COUNT = 2;
/** User factors start at zero, so their first solve takes more steps. */
const FIRST_STEP_COUNT = 4;
const INITIAL_SCALE = 0.01;
const CONFIDENCE = 2;
const SHORT_HISTORY_REGULARIZATIONS = [0, 3, 10, 30, 100];
const REGULARIZATION_MULTIPLIERS = [0.25, 0.5, 1, 2, 4];
const TRIAL_EPOCH_COUNT = 3;
/** Above this rating count, an epoch is expensive and the initial estimate of the regularization is good enough. */
const LARGE_RATING_COUNT = 3_000_000;
/** On large sets, a search chooses between this and 10 by chance. */
const LARGE_SHORT_HISTORY_REGULARIZATION = 30;
const EPOCH_COUNT = 6;
/** A large training runs its first epochs on every `SAMPLE_STRIDE`th user, and then needs fewer on all users. */
const SAMPLE_STRIDE = 5;
const SAMPLE_EPOCH_COUNT = 5;
const EPOCH_COUNT_AFTER_SAMPLE = 2;

class ImplicitTraining {
  readonly als: Als;
  readonly ratedItemCount: number;
  #completedEpochCount = 0;

  constructor(
    readonly context: TrainingContext,
    private readonly expectedEpochCount: number,
  ) {
    this.als = new Als(context.pool, context, FACTOR_COUNT);
    this.ratedItemCount = Math.max(context.itemCounts.filter((count) => count > 0).length, 1);
  }

  /** Initializes from the `previous` factors for items that had ratings, and from random noise otherwise. */
  initializeFactors(previous?: ImplicitData): void {
    const { itemCounts, ratingCount, seed } = this.context;
    const factors = this.als.itemFactors.values.view;
    if (previous) dequantizeMatrix(previous.factors, factors);
    const random = new Random(seed);
    itemCounts.forEach((count, item) => {
      const noise = INITIAL_SCALE * Math.sqrt((12 * count * this.ratedItemCount) / ratingCount);
      const retainedFraction = previous ? getFactorReliability(count) ** 2 : 0;
      for (let index = item * FACTOR_COUNT; index < (item + 1) * FACTOR_COUNT; index++) {
        factors[index] = retainedFraction * factors[index] + (1 - retainedFraction) * noise * (random.next() - 0.5);
      }
    });
  }

  /**
   * Regularization removes components weaker than a threshold, whose optimal value grows as this power of
   * `ratingCount`.
   */
  estimateSettings(): ImplicitSettings {
    const { ratingCount, byUser } = this.context;
    const threshold = 0.06 * ratingCount ** 0.43;
    const regularization = threshold / Math.sqrt(this.ratedItemCount * byUser.rowCount);
    return { confidence: CONFIDENCE, regularization, shortHistoryRegularization: SHORT_HISTORY_REGULARIZATIONS[2] };
  }

  async runEpochs(settings: ImplicitSettings, epochCount: number): Promise<void> {
    const problem: AlsProblem = {
      getWeight: (rating) => getConfidenceWeight(toImplicitWeight(rating), settings),
      getRhsWeight: (rating) => getRhsWeight(toImplicitWeight(rating), settings),
      userRegularization: settings.regularization * this.ratedItemCount,
      itemRegularization: settings.regularization * this.context.byUser.rowCount,
      regularizationPerRating: settings.regularization * settings.confidence,
    };
    for (let epoch = 0; epoch < epochCount; epoch++) {
      await this.als.updateUsers(problem, this.#completedEpochCount === 0 ? FIRST_STEP_COUNT : STEP_COUNT);
      await this.als.updateItems(problem, STEP_COUNT);
      this.context.onProgress(Math.min(++this.#completedEpochCount / (this.expectedEpochCount + 1), 0.95));
    }
  }

  async evaluateSettings(settings: ImplicitSettings): Promise<number> {
    const { pool, computeRankingScore } = this.context;
    const gram = await computeGramMatrix(pool, this.als.itemFactors);
    return computeRankingScore(
      createImplicitModel(pool, this.als.itemFactors, { ...settings, gram, ratedItemCount: this.ratedItemCount }),
    );
  }

  /** Every trial continues from the same factors, and the best trial's factors are retained. */
  async tuneRegularization(initialSettings: ImplicitSettings): Promise<ImplicitSettings> {
    const factorArrays = [this.als.userFactors.values, this.als.itemFactors.values];
    const restoreFactors = (saved: Float32Array[]): void =>
      factorArrays.forEach((factorArray, index) => factorArray.view.set(saved[index]));
    const initialFactors = factorArrays.map((factorArray) => factorArray.copy());
    const trials = REGULARIZATION_MULTIPLIERS.map((multiplier) => ({
      settings: { ...initialSettings, regularization: multiplier * initialSettings.regularization },
      finalFactors: initialFactors,
    }));
    const bestTrial = await searchByHillClimbing(trials, REGULARIZATION_MULTIPLIERS.indexOf(1), async (trial) => {
      restoreFactors(initialFactors);
      await this.runEpochs(trial.settings, TRIAL_EPOCH_COUNT);
      trial.finalFactors = factorArrays.map((factorArray) => factorArray.copy());
      return this.evaluateSettings(trial.settings);
    });
    restoreFactors(bestTrial.finalFactors);
    return bestTrial.settings;
  }

  async buildSection({
    confidence,
    regularization,
    shortHistoryRegularization,
  }: ImplicitSettings): Promise<ImplicitData> {
    const { context, als, ratedItemCount } = this;
    const gram = await computeGramMatrix(context.pool, als.itemFactors);
    await fillFromContent(context, als.itemFactors);
    const getLevelCount = (item: number): number => (context.itemCounts[item] >= MIN_WARM_RATING_COUNT ? 63 : 7);
    return {
      confidence,
      regularization,
      shortHistoryRegularization,
      gram,
      ratedItemCount,
      factors: quantizeMatrix(als.itemFactors.values.view, FACTOR_COUNT, getLevelCount),
    };
  }
}

/** Returns item factors that are trained on a sample of the users. */
function trainOnUserSample(context: TrainingContext): Promise<Float32Array> {
  const { pool, byUser, byItem } = context;
  return pool.withScopeAsync(async () => {
    const users = Uint32Array.from(
      { length: Math.ceil(byUser.rowCount / SAMPLE_STRIDE) },
      (_, index) => SAMPLE_STRIDE * index,
    );
    const sample = uploadRatings(pool, copyRows(byUser, users), byItem.rowCount);
    const sampleContext = {
      ...context,
      ...sample,
      ratingCount: sample.byUser.ratings.length,
      onProgress: () => undefined,
    };
    const training = new ImplicitTraining(sampleContext, SAMPLE_EPOCH_COUNT);
    training.initializeFactors();
    await training.runEpochs(training.estimateSettings(), SAMPLE_EPOCH_COUNT);
    return training.als.itemFactors.values.copy();
  });
}

async function trainFromScratch(context: TrainingContext, isLarge: boolean): Promise<ImplicitData> {
  const sampleFactors = isLarge ? await trainOnUserSample(context) : undefined;
  const epochCount = isLarge ? EPOCH_COUNT_AFTER_SAMPLE : EPOCH_COUNT;
  const training = new ImplicitTraining(context, isLarge ? epochCount : epochCount + 3 * TRIAL_EPOCH_COUNT);
  if (sampleFactors) training.als.itemFactors.values.view.set(sampleFactors);
  else training.initializeFactors();
  const initialSettings = training.estimateSettings();
  await training.runEpochs(initialSettings, epochCount);
  if (isLarge)
    return training.buildSection({
      ...initialSettings,
      shortHistoryRegularization: LARGE_SHORT_HISTORY_REGULARIZATION,
    });
  if (getRowCount(context.heldOut) === 0) return training.buildSection(initialSettings);
  const settings = await training.tuneRegularization(initialSettings);
  const shortHistoryRegularization = await searchByHillClimbing(
    SHORT_HISTORY_REGULARIZATIONS,
    SHORT_HISTORY_REGULARIZATIONS.indexOf(initialSettings.shortHistoryRegularization),
    (candidate) => training.evaluateSettings({ ...settings, shortHistoryRegularization: candidate }),
  );
  return training.buildSection({ ...settings, shortHistoryRegularization });
}

async function continueTraining(
  context: TrainingContext,
  previous: ImplicitData,
  epochCount: number,
): Promise<ImplicitData> {
  const training = new ImplicitTraining(context, epochCount);
  training.initializeFactors(previous);
  await training.runEpochs(previous, epochCount);
  return training.buildSection(previous);
}

export const implicitMfTrainer: Trainer<ImplicitData> = {
  spec: IMPLICIT_MF_SECTION,
  train(context, previous) {
    const isLarge = context.ratingCount > LARGE_RATING_COUNT;
    return context.pool.withScopeAsync(() =>
      previous ? continueTraining(context, previous, isLarge ? 1 : 4) : trainFromScratch(context, isLarge),
    );
  },
};
