import { withSection, type Catalog } from '../domain/catalog.ts';
import type { CsrMatrix } from '../domain/sources.ts';
import { getRowCount, selectRows } from '../math/csr-matrix.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { Random } from '../math/random.ts';
import type { RankerSection } from '../recommender/models/hybrid/hybrid.ts';
import type { TrainingList } from '../recommender/models/hybrid/network.ts';
import { BASE_MODELS } from '../recommender/models/hybrid/ranker-features.ts';
import { trainRanker } from '../recommender/models/hybrid/trainer.ts';
import {
  completeList,
  createListBuilder,
  type PartialTrainingList,
} from '../recommender/models/hybrid/training-lists.ts';
import { countItemRatings, RATING_COUNTS_SECTION } from '../recommender/models/item-stats.ts';
import { ratingMfDefinition } from '../recommender/models/rating-mf/model.ts';
import { generateValidationUsers } from '../recommender/models/validation-users.ts';
import { Recommender } from '../recommender/ranking/recommender.ts';
import { excludeUsers, selectHeldOutUsers } from './hold-out.ts';
import type { RunStage } from './stage-schedule.ts';
import { trainModels } from './train-models.ts';

const MAX_VALIDATION_USERS = 4000;
const SAMPLES_PER_USER = 5;
/** With fewer held-out users, the models are retrained on further folds to produce more ranker training data. */
const TARGET_HELD_OUT_USERS = 500;
const MAX_FOLDS = 4;
/** The training time of a fold grows with the item count, however few the users. */
const MAX_ITEMS_ACROSS_FOLDS = 80_000;
/** With fewer held-out users, a fixed blend outperforms a trained ranker. */
const MIN_HELD_OUT_USERS = 25;
/** Fraction of the time spent generating training lists, before the network is trained. */
const LIST_PROGRESS_SHARE = 0.6;

export interface RankerTrainingOptions {
  /** Ratings of all users. */
  ratings: CsrMatrix;
  /** Ratings of the first fold's users, which the catalog's models were not trained on. */
  heldOut: CsrMatrix;
  pool: KernelPool;
  seed: number;
}

const runStageWithoutProgress: RunStage = async (_name, task) => task(() => undefined);

/** Trains without a warm start, since the weights of `catalog` were fitted on this fold's users. */
async function trainFold(
  catalog: Catalog,
  fold: number,
  { ratings, pool, seed }: RankerTrainingOptions,
): Promise<[Catalog, CsrMatrix]> {
  const heldOutUsers = selectHeldOutUsers(ratings, seed, fold);
  const trainRatings = excludeUsers(ratings, heldOutUsers);
  const untrainedCatalog = withSection(
    { ...catalog, sections: {} },
    RATING_COUNTS_SECTION,
    countItemRatings(trainRatings, catalog.items.ids.length),
  );
  const options = {
    pool,
    seed,
    stage: runStageWithoutProgress,
    models: BASE_MODELS,
    ratings: trainRatings,
    heldOutUsers: new Uint32Array(),
  };
  return [await trainModels(untrainedCatalog, options), selectRows(ratings, heldOutUsers)];
}

/**
 * Trains the ranker in two phases. The first fold's lists need no `rating-mf` until they are completed, so they can be
 * built as background steps while that model is in training.
 */
export class RankerTraining {
  readonly #options: RankerTrainingOptions;
  readonly #random: Random;
  readonly #partialLists: PartialTrainingList[] = [];
  #steps: Iterable<number> = [];

  constructor(options: RankerTrainingOptions) {
    this.#options = options;
    this.#random = new Random(options.seed);
  }

  /**
   * Returns the steps that build the lists of a fold, by default the first. Each yields the completed fraction. `train`
   * takes any steps that remain.
   */
  startLists(catalog: Catalog, heldOut: CsrMatrix = this.#options.heldOut): Iterator<number> {
    return (this.#steps = this.#buildLists(catalog, heldOut));
  }

  /** Call `startLists` first. `catalog` has all base models, trained without the first fold. */
  async train(catalog: Catalog, onProgress: (fraction: number) => void): Promise<RankerSection | undefined> {
    const { heldOut, pool } = this.#options;
    if (getRowCount(heldOut) < MIN_HELD_OUT_USERS) return undefined;
    const maxFoldsForItemCount = Math.ceil(MAX_ITEMS_ACROSS_FOLDS / catalog.items.ids.length);
    const foldCount = Math.min(
      Math.ceil(TARGET_HELD_OUT_USERS / getRowCount(heldOut)),
      maxFoldsForItemCount,
      MAX_FOLDS,
    );
    const lists: TrainingList[] = [];
    for (let fold = 0; fold < foldCount; fold++) {
      const [foldCatalog, foldRatings] =
        fold === 0 ? [catalog, heldOut] : await trainFold(catalog, fold, this.#options);
      if (fold > 0) this.startLists(foldCatalog, foldRatings);
      let startFraction: number | undefined;
      for (const fraction of this.#steps) {
        startFraction ??= fraction;
        onProgress((LIST_PROGRESS_SHARE * (fold + (fraction - startFraction) / (1 - startFraction))) / foldCount);
      }
      pool.withScope(() => {
        const ratingModel = ratingMfDefinition.load(foldCatalog, pool);
        if (!ratingModel) throw new Error('The ranker needs the rating-mf section of the catalog.');
        for (const list of this.#partialLists.splice(0)) lists.push(completeList(list, ratingModel));
      });
    }
    return trainRanker(lists, pool, this.#random, (fraction) =>
      onProgress(LIST_PROGRESS_SHARE + (1 - LIST_PROGRESS_SHARE) * fraction),
    );
  }

  *#buildLists(catalog: Catalog, heldOut: CsrMatrix): Generator<number> {
    if (getRowCount(this.#options.heldOut) < MIN_HELD_OUT_USERS) return;
    const kernels = this.#options.pool.createSeparateKernels();
    const recommender = new Recommender(catalog, kernels);
    const buildList = createListBuilder(
      catalog,
      kernels,
      (history) => recommender.fit(history).getScorer,
      this.#random,
    );
    const userCount = Math.min(MAX_VALIDATION_USERS, SAMPLES_PER_USER * getRowCount(heldOut));
    let completedCount = 0;
    for (const validationUser of generateValidationUsers(heldOut, userCount, this.#random)) {
      yield completedCount++ / userCount;
      const list = buildList(validationUser);
      if (list) this.#partialLists.push(list);
    }
  }
}
