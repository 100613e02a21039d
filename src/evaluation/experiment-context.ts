import { readSection, type Catalog } from '../domain/catalog.ts';
import type { DataSummary } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { SourceData } from '../domain/sources.ts';
import { getRowCount } from '../math/csr-matrix.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { unpackSample, USER_KNN_SECTION } from '../recommender/models/user-knn/user-sample.ts';
import { Recommender } from '../recommender/ranking/recommender.ts';
import { buildCatalog, type BuildOptions } from '../training/build-catalog.ts';
import { StageTracker } from '../training/stage-tracker.ts';
import { InputError } from '../util/errors.ts';

/**
 * Returns the catalog's user sample as a dataset for retraining. The catalog's own models were trained on these users,
 * so they cannot be tested on them.
 */
export function extractCatalogRatings(catalog: Catalog): SourceData {
  const sample = readSection(catalog, USER_KNN_SECTION);
  if (!sample) throw new InputError('This catalog holds nobody’s ratings. Give a data set that has some.');
  return { description: catalog.info, items: catalog.items, ratings: unpackSample(sample), groupings: [] };
}

/** The resources that an experiment runs with. */
export interface ExperimentContext {
  pool: KernelPool;
  /** Returns milliseconds. */
  clock: () => number;
  /** The experiment's steps divide all of this tracker's progress. */
  stages: StageTracker;
}

export interface TrainedRecommender {
  recommender: Recommender;
  /** Duration of each build stage. */
  seconds: Record<string, number>;
}

type ExperimentTrainingOptions = Pick<BuildOptions, 'seed' | 'models' | 'detectShilling'> & {
  label: string;
  share: number;
};

const MIN_USER_COUNT = 10;
const MIN_RATING_COUNT = 100;

/** Throws `InputError` if the dataset is below `MIN_USER_COUNT` or `MIN_RATING_COUNT`. */
export function summarizeDataset({ description, items, ratings }: SourceData): DataSummary {
  const counts = { items: items.ids.length, raters: getRowCount(ratings), ratings: ratings.indices.length };
  if (counts.raters >= MIN_USER_COUNT && counts.ratings >= MIN_RATING_COUNT)
    return { name: description.name, ...counts };
  throw new InputError(
    `An experiment needs at least ${MIN_RATING_COUNT} ratings by ${MIN_USER_COUNT} raters, and this has ${counts.ratings} by ${counts.raters}.`,
  );
}

/**
 * Builds a catalog with the production builder. The recommender and its memory are valid only until `callback`
 * completes.
 */
export function withTrainedRecommender<Result>(
  source: SourceData,
  { label, share, ...options }: ExperimentTrainingOptions,
  { pool, clock, stages }: ExperimentContext,
  callback: (trained: TrainedRecommender) => Result | Promise<Result>,
): Promise<Result> {
  return pool.withScopeAsync(async () => {
    const trained = await stages.run({ name: 'train', label, share }, async (reportProgress) => {
      const buildStages = new StageTracker(clock, ({ fraction }) => reportProgress(fraction));
      const catalog = await buildCatalog(source, { ...options, pool, stages: buildStages });
      return { recommender: new Recommender(catalog, pool), seconds: buildStages.seconds };
    });
    return callback(trained);
  });
}

/** Returns `requestedModels`, which defaults to all trained models. Throws if one was not trained. */
export function resolveModelNames(
  { modelNames }: Recommender,
  requestedModels: readonly ModelName[] = modelNames,
): readonly ModelName[] {
  const missingModel = requestedModels.find((model) => !modelNames.includes(model));
  if (missingModel) throw new InputError(`The "${missingModel}" model cannot be trained on this data.`);
  return requestedModels;
}
