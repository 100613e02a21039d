// Compares top-10 lists for held-out users with three numpy baselines.
// Each baseline is reported at its best setting on these same users, which favours it.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_RERANK_WEIGHTS, type RerankWeights } from '../../../src/domain/recommendation.ts';
import { ACCURACY_ONLY_WEIGHTS, getRankedItems } from '../../../src/evaluation/model-outputs.ts';
import { computeMean } from '../../../src/evaluation/running-means.ts';
import { computeListDiversity, computeListNovelty } from '../../../src/recommender/ranking/list-stats.ts';
import { findPython, runPython } from '../support/python.ts';
import { hasRelevantItems, holdOutUsers, splitHistory } from '../support/hold-out.ts';
import { readSource } from '../support/read-source.ts';
import { computeNdcgAt10, formatMeanWithMargin } from '../support/statistics.ts';

const MAX_DISLIKED_RATING = 2.5;

const [path, seed = '1'] = process.argv.slice(2);
const source = await readSource([path]);
const { recommender, users: allUsers, fitUser, trainingRatings } = await holdOutUsers(source, Number(seed));

const scenarios = [5, 20, Infinity].map((maxRatingCount) => {
  const users = allUsers.map(({ ratings }) =>
    splitHistory(ratings, Math.min(maxRatingCount, Math.floor(0.8 * ratings.length))),
  );
  return {
    name: maxRatingCount < Infinity ? `${maxRatingCount} ratings` : '80% of ratings',
    users: users.filter(hasRelevantItems),
  };
});

/** Every user's list, for each scenario, baseline and setting. */
function computeBaselineLists(): Record<string, number[][][]>[] {
  const directory = mkdtempSync(join(tmpdir(), 'hushpick-ranking-'));
  try {
    for (const arrayName of ['indptr', 'indices', 'values'] as const)
      writeFileSync(join(directory, arrayName), trainingRatings[arrayName]);
    const histories = scenarios.map(({ users }) =>
      users.map(({ inputRatings }) => inputRatings.map(({ item, rating }) => [item, rating])),
    );
    writeFileSync(join(directory, 'histories.json'), JSON.stringify(histories));
    const settings = { directory, itemCount: source.items.ids.length };
    return runPython(findPython(), 'ranking_baselines.py', settings);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

function evaluateLists(lists: number[][], users: (typeof scenarios)[0]['users']) {
  const scores = lists.map((list, index) => computeNdcgAt10(list, users[index].relevantItems));
  const heldOutRatings = lists.flatMap((list, index) =>
    users[index].testRatings.filter(({ item }) => list.includes(item)),
  );
  const metrics = {
    ndcg: computeMean(scores),
    distinct: new Set(lists.flat()).size,
    novelty: computeMean(lists.map((list) => computeListNovelty(recommender, list))),
    diversity: computeMean(lists.map((list) => computeListDiversity(recommender, list))),
    disliked: computeMean(heldOutRatings.map(({ rating }) => Number(rating <= MAX_DISLIKED_RATING))),
  };
  return { scores, metrics };
}

const selectBest = (results: ReturnType<typeof evaluateLists>[]) =>
  results.toSorted((a, b) => b.metrics.ndcg - a.metrics.ndcg)[0];

for (const [scenarioIndex, baselines] of computeBaselineLists().entries()) {
  const { name, users } = scenarios[scenarioIndex];
  const evaluateWeights = (weights: RerankWeights) => {
    const lists = users.map(({ inputRatings }) => getRankedItems(fitUser(inputRatings), { topN: 10, ...weights }));
    return evaluateLists(lists, users);
  };
  const baselineResults = Object.entries(baselines).map(
    ([baselineName, settings]) =>
      [baselineName, selectBest(settings.map((lists) => evaluateLists(lists, users)))] as const,
  );
  const [accuracyResult, bestBaseline] = [
    evaluateWeights(ACCURACY_ONLY_WEIGHTS),
    selectBest(baselineResults.map(([, result]) => result)),
  ];
  const rows = [
    ...baselineResults,
    ['no reranking', accuracyResult],
    ['defaults', evaluateWeights(DEFAULT_RERANK_WEIGHTS)],
  ] as const;
  console.log(`${name}, ${users.length} users`);
  for (const [row, { metrics }] of rows) {
    const cells = Object.entries(metrics).map(([metric, value]) => `${metric} ${Number(value.toFixed(3))}`);
    console.log(`  ${row.padEnd(14)}${cells.join(', ')}`);
  }
  const gain = formatMeanWithMargin(accuracyResult.scores.map((score, index) => score - bestBaseline.scores[index]));
  console.log(
    `  ${(accuracyResult.metrics.ndcg / bestBaseline.metrics.ndcg).toFixed(3)} times the best baseline, a gain of ${gain}`,
  );
}
