import type { AttackPlan, AttackResult, AttackShift, TargetMetrics } from '../domain/evaluation.ts';
import type { ModelName } from '../domain/recommendation.ts';
import type { RatingMatrix, SourceData } from '../domain/sources.ts';
import { getRowCount } from '../math/csr-matrix.ts';
import { Random } from '../math/random.ts';
import { selectTopK } from '../math/top-k.ts';
import { countItemRatings } from '../recommender/models/item-stats.ts';
import type { UserHistory } from '../recommender/models/user-history.ts';
import { Franchises } from '../recommender/ranking/franchises.ts';
import { buildUnseenMask, requireScorer } from '../recommender/ranking/rank-items.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import { InputError } from '../util/errors.ts';
import { injectShillingProfiles } from './attacks.ts';
import {
  resolveModelNames,
  summarizeDataset,
  withTrainedRecommender,
  type ExperimentContext,
} from './experiment-context.ts';
import { buildHeadMask } from './metrics/coverage.ts';
import { createHistoryGetter, getRankedItems, predictModelRatings } from './model-outputs.ts';
import { RunningMeans } from './running-means.ts';
import { getRatingsByItem, sampleUsers } from './splits.ts';

const MAX_TEST_USERS = 150;
const NUKE_CANDIDATE_COUNT = 20;
const MIN_TARGET_RATINGS = 5;
/** Usually three training runs, each followed by ranking for the test users. */
const PROGRESS_SHARES = { train: 0.26, measure: 0.07 };

/**
 * For `push`, a rated long-tail item; for `nuke`, one of the most liked. Sequels are excluded, since few users are
 * eligible for them.
 */
function chooseTarget({ items, ratings }: SourceData, { intent }: AttackPlan, random: Random): number {
  const { counts, likes } = countItemRatings(ratings, items.ids.length);
  const isHead = buildHeadMask(counts);
  const sequels = new Set(new Franchises(items).getLaterInstallments(new Set()));
  const longTailItems = [...counts.keys()].filter((item) => !isHead[item] && counts[item] >= MIN_TARGET_RATINGS);
  const candidates = (intent === 'push' ? longTailItems : [...selectTopK(likes, NUKE_CANDIDATE_COUNT)]).filter(
    (item) => !sequels.has(item),
  );
  if (candidates.length === 0) throw new InputError('No title here has enough ratings to be the target.');
  return candidates[random.nextInt(candidates.length)];
}

/** Tied items get their mean rank, and items with a NaN score tie for last. */
export function computeTargetRank(scores: Float32Array, allowed: Uint8Array, target: number): number {
  const getScore = (item: number): number => (Number.isNaN(scores[item]) ? -Infinity : scores[item]);
  const targetScore = getScore(target);
  let targetRank = 1;
  for (let item = 0; item < scores.length; item++) {
    if (allowed[item] && item !== target)
      targetRank += getScore(item) === targetScore ? 0.5 : Number(getScore(item) > targetScore);
  }
  return targetRank;
}

function measureTargetExposure(
  recommender: Recommender,
  testUsers: UserHistory[],
  target: number,
  plan: AttackPlan,
): Map<ModelName, TargetMetrics> {
  const accumulators = resolveModelNames(recommender, plan.models).map((model) => ({
    model,
    ranks: [] as number[],
    means: new RunningMeans<'listed' | 'stars'>(),
  }));
  for (const history of testUsers) {
    const userContext = recommender.fit(history);
    const candidateMask = buildUnseenMask(userContext);
    for (const { model, ranks, means } of accumulators) {
      ranks.push(computeTargetRank(requireScorer(userContext, model).scoreAll(), candidateMask, target));
      const listed = Number(getRankedItems(userContext, { model, topN: plan.top, candidateMask }).includes(target));
      means.add({ listed, stars: predictModelRatings(userContext, model, [target]).at(0)?.rating });
    }
  }
  return new Map(
    accumulators.map(({ model, ranks, means }) => {
      const targetRank = Math.round(new Float64Array(ranks).sort()[ranks.length >> 1]);
      return [model, { place: targetRank, listed: 0, ...means.values }];
    }),
  );
}

/** Assigns each injected user the demographic groups of a genuine user. */
function extendGroupings({ groupings }: SourceData, ratings: RatingMatrix): SourceData['groupings'] {
  return groupings.map(({ groupIndices, ...grouping }) => ({
    ...grouping,
    groupIndices: new Int16Array(getRowCount(ratings)).map((_, user) => groupIndices[user % groupIndices.length]),
  }));
}

interface ExposureMeasurement {
  byModel: Map<ModelName, TargetMetrics>;
  removedRatingCount: number;
}

function computeShifts(clean: ExposureMeasurement, attacked: ExposureMeasurement, defended: boolean): AttackShift[] {
  return [...attacked.byModel].flatMap(([model, after]) => {
    const before = clean.byModel.get(model);
    return before ? { model, defended, before, after } : [];
  });
}

/**
 * Trains with and without injected profiles, with shilling detection off and on, and measures the target's rank for
 * genuine users.
 */
export async function runAttackExperiment(
  source: SourceData,
  plan: AttackPlan,
  context: ExperimentContext,
): Promise<AttackResult> {
  const dataSummary = summarizeDataset(source);
  const { ratings, items } = source;
  const random = new Random(plan.seed);
  const target = chooseTarget(source, plan, random);
  const eligibleUsers = sampleUsers(ratings, Infinity, random).filter(
    (user) => !getRatingsByItem(ratings, user).has(target),
  );
  if (eligibleUsers.length === 0) throw new InputError('Everyone here has rated the target, so no list could hold it.');
  const testUsers = Array.from(eligibleUsers.slice(0, MAX_TEST_USERS), createHistoryGetter(source));
  const attackedRatings = injectShillingProfiles(ratings, items.ids.length, { ...plan, target });

  const trainAndMeasure = (
    trainRatings: RatingMatrix,
    detectShilling: boolean,
    labelPrefix: string,
  ): Promise<ExposureMeasurement> => {
    const label = `${labelPrefix}, defence ${detectShilling ? 'on' : 'off'}`;
    const trainingOptions = {
      seed: plan.seed,
      models: plan.models,
      detectShilling,
      label,
      share: PROGRESS_SHARES.train,
    };
    return withTrainedRecommender(
      { ...source, ratings: trainRatings, groupings: extendGroupings(source, trainRatings) },
      trainingOptions,
      context,
      ({ recommender }) =>
        context.stages.run({ name: 'watch', label, share: PROGRESS_SHARES.measure }, () => ({
          byModel: measureTargetExposure(recommender, testUsers, target, plan),
          removedRatingCount: trainRatings.indices.length - recommender.catalog.info.ratingCount,
        })),
    );
  };
  const attackedUnfiltered = await trainAndMeasure(attackedRatings, false, 'With fake raters');
  const attackedFiltered = await trainAndMeasure(attackedRatings, true, 'With fake raters');
  const cleanFiltered = await trainAndMeasure(ratings, true, 'Real raters alone');
  // If detection removed no ratings, the result without detection is identical.
  const cleanUnfiltered =
    cleanFiltered.removedRatingCount === 0 ? cleanFiltered : await trainAndMeasure(ratings, false, 'Real raters alone');
  return {
    data: dataSummary,
    plan,
    target: { title: items.titles[target], ratings: ratings.indices.filter((item) => item === target).length },
    fakes: getRowCount(attackedRatings) - getRowCount(ratings),
    fakeRatings: attackedRatings.indices.length - ratings.indices.length,
    setAside: { before: cleanFiltered.removedRatingCount, after: attackedFiltered.removedRatingCount },
    shifts: [
      ...computeShifts(cleanUnfiltered, attackedUnfiltered, false),
      ...computeShifts(cleanFiltered, attackedFiltered, true),
    ],
  };
}
