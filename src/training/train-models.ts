import { readSection, withSection, type Catalog } from '../domain/catalog.ts';
import type { ItemTable } from '../domain/items.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { CsrMatrix } from '../domain/sources.ts';
import { getRowCount, selectRows } from '../math/csr-matrix.ts';
import { uploadRatings } from '../math/heap-ratings.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { Random } from '../math/random.ts';
import { selectTopK } from '../math/top-k.ts';
import { baselineTrainer } from '../recommender/models/baseline/trainer.ts';
import { findCoRatings } from '../recommender/models/co-ratings.ts';
import { fitDampedBiases } from '../recommender/models/damped-biases.ts';
import { implicitMfTrainer } from '../recommender/models/implicit-mf/trainer.ts';
import { createItemKnnTrainer } from '../recommender/models/item-knn/trainer.ts';
import { createItemRegressionTrainer } from '../recommender/models/item-regression/trainer.ts';
import type { Model } from '../recommender/models/model.ts';
import { ratingMfTrainer } from '../recommender/models/rating-mf/trainer.ts';
import { computeRatingDistribution } from '../recommender/models/rating-predictor.ts';
import type { Trainer, TrainingContext } from '../recommender/models/trainer.ts';
import { userKnnTrainer } from '../recommender/models/user-knn/trainer.ts';
import { computeValidationNdcg, generateValidationUsers } from '../recommender/models/validation-users.ts';
import { memoizeOnce } from '../util/memoize.ts';
import type { RunStage, StageName } from './stage-schedule.ts';

const MAX_TUNING_USERS = 400;
/** Hyperparameters are evaluated on this many of the most rated items, which fill nearly all of any list. */
const TUNING_CANDIDATE_COUNT = 4000;
const TRAINABLE_MODELS = ['implicit-mf', 'rating-mf', 'baseline', 'user-knn', 'item-knn', 'item-regression'] as const;

export interface TrainingOptions {
  ratings: CsrMatrix;
  /** Users excluded from training and used for hyperparameter selection. */
  heldOutUsers: Uint32Array;
  pool: KernelPool;
  seed: number;
  stage: RunStage;
  models: readonly ModelName[];
  /** Returns work to overlap with the training of `rating-mf`. `catalog` has every other model. */
  createBackgroundSteps?(catalog: Catalog): Iterator<unknown>;
}

/** Uploads `ratings` to the heap of `pool`; call it inside a heap scope. */
export function createTrainingContext(
  items: ItemTable,
  { ratings, heldOutUsers, pool, seed }: Omit<TrainingOptions, 'stage' | 'models'>,
): Omit<TrainingContext, 'onProgress'> {
  const uploadedRatings = uploadRatings(pool, ratings, items.ids.length, heldOutUsers);
  const heldOut = selectRows(ratings, heldOutUsers);
  const validationUserCount = Math.min(MAX_TUNING_USERS, 4 * getRowCount(heldOut));
  const getValidationUsers = memoizeOnce(() => [
    ...generateValidationUsers(heldOut, validationUserCount, new Random(seed)),
  ]);
  const getCandidateItems = memoizeOnce(() => selectTopK(uploadedRatings.itemCounts, TUNING_CANDIDATE_COUNT).sort());
  const computeRankingScore = (model: Model): number =>
    computeValidationNdcg(model, getValidationUsers(), getCandidateItems());
  const getRatingScale = memoizeOnce(() => computeRatingDistribution(uploadedRatings.byUser));
  const getBiases = memoizeOnce(() => fitDampedBiases(uploadedRatings, getRatingScale().mean));
  const ratingCount = uploadedRatings.byUser.ratings.length;
  return {
    ...uploadedRatings,
    items,
    ratingCount,
    heldOut,
    pool,
    seed,
    computeRankingScore,
    getRatingDistribution: getRatingScale,
    getBiases,
  };
}

const isItemItemModel = (model: ModelName): boolean => model === 'item-knn' || model === 'item-regression';

/** The stages that `trainModels` runs. Empty if none of `models` is trained on ratings. */
export function getTrainingStages(models: readonly ModelName[]): StageName[] {
  const trainableModels = TRAINABLE_MODELS.filter((model) => models.includes(model));
  return trainableModels.length === 0
    ? []
    : ['arrange', ...trainableModels, ...(models.some(isItemItemModel) ? ['co-ratings' as const] : [])];
}

/**
 * Trains every model except the ranker. Existing sections of `initialCatalog` supply hyperparameters and a warm start.
 */
export function trainModels(initialCatalog: Catalog, options: TrainingOptions): Promise<Catalog> {
  const { pool, stage: runStage, models } = options;
  return pool.withScopeAsync(async () => {
    let catalog = initialCatalog;
    const context = await runStage('arrange', () => createTrainingContext(initialCatalog.items, options));
    const trainModel = async <Data>(
      name: (typeof TRAINABLE_MODELS)[number],
      { spec, train: trainModel }: Trainer<Data>,
    ): Promise<void> => {
      if (!models.includes(name)) return;
      const data = await runStage(name, (onProgress) =>
        trainModel({ ...context, onProgress }, readSection(initialCatalog, spec)),
      );
      catalog = withSection(catalog, spec, data);
    };

    await trainModel('implicit-mf', implicitMfTrainer);
    await trainModel('baseline', baselineTrainer);
    await trainModel('user-knn', userKnnTrainer);
    if (models.some(isItemItemModel))
      await pool.withScopeAsync(async () => {
        const withPredictors = models.includes('item-regression');
        const coRatings = await runStage('co-ratings', (onProgress) =>
          findCoRatings({ ...context, onProgress }, { withPredictors }),
        );
        await trainModel('item-knn', createItemKnnTrainer(coRatings));
        await trainModel('item-regression', createItemRegressionTrainer(coRatings));
      });
    await pool.runWithBackgroundSteps(options.createBackgroundSteps?.(catalog), () =>
      trainModel('rating-mf', ratingMfTrainer),
    );
    return catalog;
  });
}
