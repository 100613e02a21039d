import { withSection, type Catalog } from '../domain/catalog.ts';
import { MODEL_NAMES, type ModelName } from '../domain/recommendation.ts';
import type { CsrMatrix, SourceData } from '../domain/sources.ts';
import { WIKIPEDIA_SECTION } from '../domain/wikipedia-leads.ts';
import { getRowCount, selectRows } from '../math/csr-matrix.ts';
import type { KernelPool } from '../math/kernel-pool.ts';
import { findColdItemVotes } from '../recommender/models/hybrid/external-signals.ts';
import { RANKER_SECTION } from '../recommender/models/hybrid/hybrid.ts';
import { countItemRatings, RATING_COUNTS_SECTION, type RatingCounts } from '../recommender/models/item-stats.ts';
import { withContextSections } from './context/context-sections.ts';
import { selectHeldOutUsers } from './hold-out.ts';
import { describeShillingGroups, removeShillingRatings } from './shilling/detect-shilling.ts';
import { scheduleStages, type StageName } from './stage-schedule.ts';
import type { StageTracker } from './stage-tracker.ts';
import { getTrainingStages, trainModels } from './train-models.ts';
import { RankerTraining } from './train-ranker.ts';

/** Up to this fraction of held-out users, retraining with them gives no measurable gain. */
const MAX_HELD_OUT_SHARE_WITHOUT_RETRAINING = 0.05;
const SHILLING_PROGRESS_SHARE = 0.02;

export interface BuildOptions {
  pool: KernelPool;
  seed: number;
  stages: StageTracker;
  /** Fraction of the progress of `stages` that this build uses. Defaults to 1. */
  share?: number;
  /** Models to train. The default, `hybrid`, depends on all the others. */
  models?: readonly ModelName[];
  /** When false, shilling profiles stay in the training data, to measure the effect of detection. */
  detectShilling?: boolean;
}

type AnnotatedSourceData = SourceData & { notes?: string[] };

function excludeShillingUsers(source: AnnotatedSourceData): AnnotatedSourceData {
  const { ratings, groups } = removeShillingRatings(source.ratings, source.items.ids.length);
  return { ...source, ratings, notes: [...(source.notes ?? []), ...describeShillingGroups(groups, source.items)] };
}

function subtractItemCounts(totalCounts: RatingCounts, excludedRatings: CsrMatrix): RatingCounts {
  const excludedCounts = countItemRatings(excludedRatings, totalCounts.counts.length);
  return {
    userCount: totalCounts.userCount - excludedCounts.userCount,
    counts: totalCounts.counts.map((count, item) => count - excludedCounts.counts[item]),
    likes: totalCounts.likes.map((likes, item) => likes - excludedCounts.likes[item]),
    ratingSums: totalCounts.ratingSums.map((sum, item) => sum - excludedCounts.ratingSums[item]),
  };
}

async function trainCatalog(
  untrainedCatalog: Catalog,
  source: SourceData,
  options: BuildOptions,
  share: number,
): Promise<Catalog> {
  const { pool, seed, stages } = options;
  const { ratings } = source;
  const models = !options.models || options.models.includes('hybrid') ? MODEL_NAMES : options.models;
  const heldOutUsers = selectHeldOutUsers(ratings, seed);
  const shouldRetrain = heldOutUsers.length > MAX_HELD_OUT_SHARE_WITHOUT_RETRAINING * getRowCount(ratings);
  const modelStages = getTrainingStages(models);
  const stagePlan: StageName[] = [...modelStages, ...(shouldRetrain ? modelStages : [])];
  if (models.includes('demographic')) stagePlan.push('occasions');
  // With no model to train, counting is all that is left of the build.
  const countShare = modelStages.length === 0 && !models.includes('demographic') ? share : 0;
  const countStage = { name: 'count', label: 'Counting the ratings', share: countShare };
  const itemCounts = await stages.run(countStage, () => countItemRatings(ratings, untrainedCatalog.info.itemCount));
  if (models.includes('hybrid') && !findColdItemVotes(source.items, itemCounts)) stagePlan.push('hybrid');
  const runStage = scheduleStages(stages, share, stagePlan, { ...untrainedCatalog.info, threads: pool.threadCount });

  let catalog = withSection(untrainedCatalog, RATING_COUNTS_SECTION, itemCounts);
  if (stagePlan.includes('occasions'))
    catalog = await runStage('occasions', () => withContextSections(catalog, source));
  if (modelStages.length === 0) return catalog;

  const commonOptions = { ratings, pool, seed, stage: runStage, models };
  if (!stagePlan.includes('hybrid')) catalog = await trainModels(catalog, { ...commonOptions, heldOutUsers });
  else {
    const heldOut = selectRows(ratings, heldOutUsers);
    const rankerTraining = new RankerTraining({ ratings, heldOut, pool, seed });
    const createBackgroundSteps = (partialCatalog: Catalog): Iterator<number> =>
      rankerTraining.startLists(
        withSection(partialCatalog, RATING_COUNTS_SECTION, subtractItemCounts(itemCounts, heldOut)),
      );
    catalog = await trainModels(catalog, { ...commonOptions, heldOutUsers, createBackgroundSteps });
    const ranker = await runStage('hybrid', (onProgress) => rankerTraining.train(catalog, onProgress));
    if (ranker) catalog = withSection(catalog, RANKER_SECTION, ranker);
  }
  return shouldRetrain ? trainModels(catalog, { ...commonOptions, heldOutUsers: new Uint32Array() }) : catalog;
}

/** Fits hyperparameters and the ranker on held-out users, then retrains the models on all users. */
export async function buildCatalog(inputSource: AnnotatedSourceData, options: BuildOptions): Promise<Catalog> {
  const { stages, detectShilling = true, share = 1 } = options;
  const shillingStage = {
    name: 'defence',
    label: 'Looking for fake raters',
    share: detectShilling ? SHILLING_PROGRESS_SHARE * share : 0,
  };
  const source = detectShilling
    ? await stages.run(shillingStage, () => excludeShillingUsers(inputSource))
    : inputSource;
  const { description, items, ratings, notes, leads } = source;
  const counts = { itemCount: items.ids.length, raterCount: getRowCount(ratings), ratingCount: ratings.indices.length };
  const itemCatalog: Catalog = { info: { ...description, ...counts, notes }, items, sections: {} };
  const untrainedCatalog = leads ? withSection(itemCatalog, WIKIPEDIA_SECTION, leads) : itemCatalog;
  if (counts.ratingCount === 0) return untrainedCatalog;
  return trainCatalog(untrainedCatalog, source, options, share - shillingStage.share);
}
