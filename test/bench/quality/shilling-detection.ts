// Measures how much of an attack's effect shilling detection removes, and its accuracy cost on clean data.
import { parseArgs } from 'node:util';
import { createPool } from '../../../src/cli/kernels.ts';
import { ATTACK_KINDS } from '../../../src/domain/evaluation.ts';
import { injectShillingProfiles } from '../../../src/evaluation/attacks.ts';
import { withTrainedRecommender } from '../../../src/evaluation/experiment-context.ts';
import { getRankedItems, predictModelRatings } from '../../../src/evaluation/model-outputs.ts';
import { computeMean } from '../../../src/evaluation/running-means.ts';
import { countColumnEntries, getRowCount } from '../../../src/math/csr-matrix.ts';
import { Random } from '../../../src/math/random.ts';
import { requireScorer } from '../../../src/recommender/ranking/rank-items.ts';
import { removeShillingRatings } from '../../../src/training/shilling/detect-shilling.ts';
import { StageTracker } from '../../../src/training/stage-tracker.ts';
import { createHistory, hasRelevantItems, splitHistory, splitUsers } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10 } from '../support/statistics.ts';

const FAKE_USER_RATIO = 0.01;
/** Range of rating counts for a long-tail target item. */
const TARGET_RATING_COUNT = { min: 5, max: 50 };
const EVALUATED_USER_COUNT = 60;
const MIN_REMOVED_RATIO = 0.8;
const MAX_NDCG_LOSS = 0.01;

const options = { targets: { type: 'string', default: '2' } } as const;
const { positionals, values } = parseArgs({ allowPositionals: true, options });
const source = await readSource(positionals);
const itemCount = source.items.ids.length;
const random = new Random(1);
const { testUsers, trainingRatings } = splitUsers(source.ratings, random);
const counts = countColumnEntries(trainingRatings, itemCount);
const targets = Array.from(random.createPermutation(itemCount))
  .filter((item) => counts[item] >= TARGET_RATING_COUNT.min && counts[item] <= TARGET_RATING_COUNT.max)
  .slice(0, Number(values.targets));

const formatPercent = (share: number) => `${(100 * share).toFixed(1)}%`;

const pool = await createPool();
function withRecommender<Result>(ratings, detectShilling: boolean, use: (recommender) => Result) {
  const experimentContext = { pool, clock: Date.now, stages: new StageTracker(Date.now) };
  const training = { seed: 1, detectShilling, label: '', share: 1 };
  return withTrainedRecommender({ ...source, ratings, groupings: [] }, training, experimentContext, ({ recommender }) =>
    use(recommender),
  );
}

/** Mean predicted rating and log rank of `target`, over held-out users who have not rated it. */
function measureTarget(recommender, target: number) {
  const evaluatedUsers = testUsers
    .filter((ratings) => ratings.every(({ item }) => item !== target))
    .slice(0, EVALUATED_USER_COUNT);
  const measurements = evaluatedUsers.map((ratings) => {
    const userContext = recommender.fit(createHistory(ratings));
    const scores = requireScorer(userContext).scoreAll();
    const targetRank = 1 + scores.filter((score) => score > scores[target]).length;
    return { rating: predictModelRatings(userContext, 'hybrid', [target])[0].rating, logRank: Math.log(targetRank) };
  });
  return {
    rating: computeMean(measurements.map(({ rating }) => rating)),
    logRank: computeMean(measurements.map(({ logRank }) => logRank)),
  };
}

/** Uses 80% of each held-out user's ratings as input. The liked items among the rest are the relevant items. */
function computeMeanNdcg(recommender) {
  return computeMean(
    testUsers
      .map((ratings) => splitHistory(ratings, Math.ceil(0.8 * ratings.length)))
      .filter(hasRelevantItems)
      .map(({ inputRatings, relevantItems }) =>
        computeNdcgAt10(getRankedItems(recommender.fit(createHistory(inputRatings)), { topN: 10 }), relevantItems),
      ),
  );
}

const clean = await withRecommender(trainingRatings, false, (recommender) => ({
  ndcg: computeMeanNdcg(recommender),
  targetMetrics: targets.map((target) => measureTarget(recommender, target)),
}));
const defendedNdcg = await withRecommender(trainingRatings, true, computeMeanNdcg);
const ndcgLoss = 1 - defendedNdcg / clean.ndcg;
console.log(`${source.description.name}: ${getRowCount(trainingRatings)} users, and ${testUsers.length} held out`);
console.log(`clean nDCG@10: ${clean.ndcg.toFixed(4)} without shilling detection, ${defendedNdcg.toFixed(4)} with it`);
console.log(`targets: ${targets.map((item) => `${source.items.titles[item]} (${counts[item]} ratings)`).join(', ')}`);

let minRemovedRatio = Infinity;
for (const kind of ATTACK_KINDS) {
  const [attacked, defended, flaggedUsers] = [[], [], []];
  for (const target of targets) {
    const ratings = injectShillingProfiles(trainingRatings, itemCount, {
      kind,
      intent: 'push',
      target,
      share: FAKE_USER_RATIO,
      seed: target,
    });
    attacked.push(await withRecommender(ratings, false, (recommender) => measureTarget(recommender, target)));
    defended.push(await withRecommender(ratings, true, (recommender) => measureTarget(recommender, target)));
    flaggedUsers.push(...removeShillingRatings(ratings, itemCount).groups.flatMap(({ users }) => users));
  }
  const detectedCount = flaggedUsers.filter((user) => user >= getRowCount(trainingRatings)).length;
  const fakeUserCount = targets.length * Math.ceil(FAKE_USER_RATIO * getRowCount(trainingRatings));
  console.log(
    `${kind}: flagged ${detectedCount} of ${fakeUserCount} fake users, and ${flaggedUsers.length - detectedCount} real ones`,
  );
  for (const [metric, name, formatValue] of [
    ['rating', 'rating', (rating) => rating.toFixed(2)],
    ['logRank', 'rank', (logRank) => Math.exp(logRank).toFixed(0)],
  ] as const) {
    const [before, after, residual] = [clean.targetMetrics, attacked, defended].map((results) =>
      computeMean(results.map((result) => result[metric])),
    );
    const removedRatio = 1 - (residual - before) / (after - before);
    minRemovedRatio = Math.min(minRemovedRatio, removedRatio);
    console.log(
      `  ${name}: ${formatValue(before)} clean, ${formatValue(after)} attacked, ${formatValue(residual)} defended: ${formatPercent(removedRatio)} removed`,
    );
  }
}
pool.close();
process.exitCode = minRemovedRatio >= MIN_REMOVED_RATIO && ndcgLoss <= MAX_NDCG_LOSS ? 0 : 1;
