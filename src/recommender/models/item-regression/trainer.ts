import { getRowCount } from '../../../math/csr-matrix.ts';
import { searchByHillClimbing } from '../../../math/hill-climbing.ts';
import { declareRangeKernel, type HeapFloats, type HeapIndexes } from '../../../math/kernels.ts';
import { Random } from '../../../math/random.ts';
import type { CoRatings } from '../co-ratings.ts';
import { packItemWeights } from '../item-weight-matrix.ts';
import { MAX_TUNED_RATING_COUNT, type Trainer, type TrainingContext } from '../trainer.ts';
import { computeValidationNdcg, generateValidationUsers } from '../validation-users.ts';
import {
  createRegressionModel,
  ITEM_REGRESSION_SECTION,
  type RegressionSection,
  type RegressionSettings,
} from './model.ts';

const CANDIDATE_SETTINGS: RegressionSettings[] = [
  { regularization: 5, diagonalRegularization: 0.03 },
  { regularization: 15, diagonalRegularization: 0.1 },
  { regularization: 40, diagonalRegularization: 0.3 },
  { regularization: 100, diagonalRegularization: 1 },
  { regularization: 200, diagonalRegularization: 3 },
  { regularization: 400, diagonalRegularization: 9 },
];
const DEFAULT_SETTINGS_INDEX = 3;
/** The settings above `MAX_TUNED_RATING_COUNT`. */
const LARGE_SETTINGS_INDEX = 2;
/** The most rated items fill nearly all of any list, so settings are evaluated on them only. */
const TRIAL_TARGET_COUNT = 800;
const TRIAL_USER_COUNT = 800;

const solveItemRegressions =
  declareRangeKernel<
    [
      gram: HeapFloats,
      indptr: HeapIndexes,
      predictors: HeapIndexes,
      regularization: number,
      diagonalRegularization: number,
      weights: HeapFloats,
    ]
  >('solveItemRegressions');

/**
 * A sparse variant of Steck's EASE: for each item j, B(., j) = (X'X + regularization I + diagonalRegularization
 * diag(X'X))^-1 X'y_j, solved over that item's top predictors only. Returns a weight for each slot of
 * `predictors`, which is 0 for targets outside [startRank, endRank).
 */
function solveWeights(
  { pool }: TrainingContext,
  { gram, predictors }: CoRatings,
  { regularization, diagonalRegularization }: RegressionSettings,
  [startRank, endRank]: [number, number],
): Promise<Float32Array> {
  return pool.withScopeAsync(async () => {
    const weights = pool.allocateFloats(predictors.pairs.length / 2);
    const maxStride = (predictors.indptr.view[1] ?? 0) + 4;
    const range = { count: endRank - startRank, chunkSize: 8, scratchBytes: 4 * maxStride * maxStride };
    await pool.run(
      solveItemRegressions,
      range,
      gram,
      predictors.indptr.subarray(startRank),
      predictors.pairs,
      regularization,
      diagonalRegularization,
      weights,
    );
    return weights.copy();
  });
}

/** Settings, with their weights for the first `TRIAL_TARGET_COUNT` targets. */
interface Trial {
  settings: RegressionSettings;
  weights?: Float32Array;
}

async function tuneSettings(context: TrainingContext, coRatings: CoRatings): Promise<Trial> {
  if (context.ratingCount > MAX_TUNED_RATING_COUNT) return { settings: CANDIDATE_SETTINGS[LARGE_SETTINGS_INDEX] };
  if (getRowCount(context.heldOut) === 0) return { settings: CANDIDATE_SETTINGS[DEFAULT_SETTINGS_INDEX] };
  // Short histories need far stronger regularization, but other models serve them better in any case.
  const validationUsers = [...generateValidationUsers(context.heldOut, TRIAL_USER_COUNT, new Random(context.seed), 1)];
  const targets = coRatings.items.subarray(0, TRIAL_TARGET_COUNT);
  const trials = CANDIDATE_SETTINGS.map((settings): Trial => ({ settings }));
  return searchByHillClimbing(trials, DEFAULT_SETTINGS_INDEX, async (trial) => {
    const weights = (trial.weights = await solveWeights(context, coRatings, trial.settings, [0, targets.length]));
    const itemWeights = packItemWeights(coRatings.items, coRatings.predictors, (slot) => weights[slot]);
    return computeValidationNdcg(
      createRegressionModel(itemWeights, context.items.ids.length),
      validationUsers,
      targets,
    );
  });
}

export function createItemRegressionTrainer(coRatings: CoRatings): Trainer<RegressionSection> {
  const { items, predictors } = coRatings;
  return {
    spec: ITEM_REGRESSION_SECTION,
    async train(context, previous) {
      const trial: Trial = previous ? { settings: previous } : await tuneSettings(context, coRatings);
      if (trial.weights) context.onProgress(0.7);
      const startRank = trial.weights ? Math.min(TRIAL_TARGET_COUNT, items.length) : 0;
      const weights = await solveWeights(context, coRatings, trial.settings, [startRank, items.length]);
      if (trial.weights) weights.set(trial.weights.subarray(0, predictors.indptr.view[startRank]));
      const { regularization, diagonalRegularization } = trial.settings;
      return {
        regularization,
        diagonalRegularization,
        itemWeights: packItemWeights(items, predictors, (slot) => weights[slot]),
      };
    },
  };
}
