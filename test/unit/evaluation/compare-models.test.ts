import { beforeAll, describe, expect, test, vi } from 'vitest';
import { DEFAULT_PLAN, METRICS, type Comparison } from '../../../src/domain/evaluation.ts';
import { compareModels } from '../../../src/evaluation/compare-models.ts';
import { createTestPredicates, getRatingsByItem, splitRatings } from '../../../src/evaluation/splits.ts';
import { Random } from '../../../src/math/random.ts';
import { buildHistoryFromRow } from '../../../src/recommender/models/user-history.ts';
import { predictRating, recommendItems } from '../../../src/recommender/ranking/recommend-items.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import { createEvaluationDataset, createTestExperimentContext } from '../../support/evaluation-dataset.ts';
import { createRange } from '../../support/synthetic-source.ts';

vi.mock('../../../src/training/build-catalog.ts', { spy: true });

/** Has enough users to train the ranker of the hybrid model. */
const dataset = createEvaluationDataset(300);
const HOLD_OUT = { ...DEFAULT_PLAN, method: 'hold-out' } as const;
const getFirstTestPredicate = (source, plan) => createTestPredicates(source.ratings, plan, new Random(plan.seed))[0];
const computeMean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Replaces each rating r with 6 - r where `shouldInvert` holds for its index. */
const invertRatings = (source, shouldInvert: (index: number) => boolean) => ({
  ...source,
  ratings: {
    ...source.ratings,
    values: source.ratings.values.map((rating, index) => (shouldInvert(index) ? 6 - rating : rating)),
  },
});

/** Runs a comparison, and returns it with every catalog that it trained. */
async function runComparison(source, plan, onProgress?) {
  vi.mocked(buildCatalog).mockClear();
  const comparison = await compareModels(source, plan, await createTestExperimentContext(onProgress));
  return { comparison, catalogs: vi.mocked(buildCatalog).mock.settledResults.map(({ value }) => value) };
}

describe('a comparison on clustered preferences', () => {
  const sweep = { model: 'hybrid', novelty: 0.3, diversity: 0.5 } as const;
  const fractions: number[] = [];
  let comparison: Comparison;
  let catalogs;
  beforeAll(async () => {
    ({ comparison, catalogs } = await runComparison(dataset, { ...HOLD_OUT, sweep }, ({ fraction }) =>
      fractions.push(fraction),
    ));
  });

  test('reports every metric, and rating errors only for models that predict ratings', () => {
    const { hybrid, popularity } = comparison.models;
    expect(Object.keys(METRICS).filter((name) => !Number.isFinite(hybrid![name]))).toEqual([]);
    expect(popularity!.rmse).toBeUndefined();
  });

  test('recovers the cluster structure', () => {
    const { hybrid, popularity, content, baseline, 'rating-mf': ratingMfMetrics } = comparison.models;
    expect(hybrid!.ndcgInterval!.low).toBeGreaterThan(popularity!.ndcgInterval!.high);
    expect(ratingMfMetrics!.rmse).toBeLessThan(0.7 * baseline!.rmse!);
    expect(hybrid!.catalogCoverage).toBeGreaterThan(2 * popularity!.catalogCoverage!);
    expect(content!.diversity).toBeLessThan(hybrid!.diversity!);
    expect(content!.serendipity).toBe(0);
  });

  test('reports the metrics of the lists and predictions that the app would show', () => {
    const recommender = new Recommender(catalogs[0], loadTestKernels());
    const { train, test } = splitRatings(dataset.ratings, getFirstTestPredicate(dataset, HOLD_OUT));
    const [precisions, absoluteErrors]: number[][] = [[], []];
    for (const user of createRange(comparison.data.raters)) {
      const userContext = recommender.fit(buildHistoryFromRow(train, user));
      const testRatings = getRatingsByItem(test, user);
      testRatings.forEach((rating, item) =>
        absoluteErrors.push(Math.abs(predictRating(userContext, item)!.rating - rating)),
      );
      if (Math.max(...testRatings.values()) < 4) continue;
      const { items } = recommendItems(userContext, { topN: 10, novelty: 0, diversity: 0 });
      precisions.push(items.filter(({ id }) => testRatings.get(Number(id))! >= 4).length / 10);
    }
    expect(comparison.models.hybrid!.precision).toBeCloseTo(computeMean(precisions), 6);
    expect(comparison.models.hybrid!.mae).toBeCloseTo(computeMean(absoluteErrors), 6);
  });

  test('sweeps each rerank weight from the setting of the user', () => {
    const [currentPoint, ...sweptPoints] = comparison.curves!.points;
    expect([currentPoint.moved, currentPoint.dials]).toEqual([undefined, { novelty: 0.3, diversity: 0.5 }]);
    for (const weightName of ['novelty', 'diversity'] as const) {
      const curve = sweptPoints.filter(({ moved }) => moved === weightName);
      expect([curve[0].dials[weightName], curve.at(-1)!.dials[weightName]]).toEqual([0, 1]);
      expect(curve.at(-1)![weightName]).toBeGreaterThan(curve[0][weightName]);
    }
  });

  test('fits identical parameters, including the ranker, when the test ratings change', async () => {
    const changedRun = await runComparison(invertRatings(dataset, getFirstTestPredicate(dataset, HOLD_OUT)), {
      ...HOLD_OUT,
      raters: 10,
    });
    expect(catalogs[0].sections).toHaveProperty('hybrid');
    expect(changedRun.catalogs).toEqual(catalogs);
    expect(changedRun.comparison.models.hybrid!.rmse).toBeGreaterThan(2 * comparison.models.hybrid!.rmse!);
  });

  test('reports monotonic progress up to completion', () => {
    expect(fractions.filter((fraction, index) => fraction < fractions[index - 1] - 1e-9)).toEqual([]);
    expect(fractions.at(-1)).toBeGreaterThan(0.95);
  });
});

describe('test ratings do not leak into fitted parameters', () => {
  const smallDataset = createEvaluationDataset(40);

  test.each(['folds', 'time', 'date'])('split by %s', async (method) => {
    const plan = { ...DEFAULT_PLAN, method, folds: 2, raters: 10 };
    const originalRun = await runComparison(smallDataset, plan);
    const changedRun = await runComparison(
      invertRatings(smallDataset, getFirstTestPredicate(smallDataset, plan)),
      plan,
    );
    // The first fold trains twice. The second fold trains on the changed ratings.
    expect(changedRun.catalogs.slice(0, 2)).toEqual([originalRun.catalogs[0], originalRun.catalogs[1]]);
    expect(changedRun.comparison.models.hybrid!.rmse).not.toBe(originalRun.comparison.models.hybrid!.rmse);
  });

  test('changing one training rating does change the parameters', async () => {
    const plan = { ...HOLD_OUT, raters: 10, models: ['baseline'] };
    const isTest = getFirstTestPredicate(smallDataset, plan);
    const trainingIndex = smallDataset.ratings.values.findIndex((rating, index) => rating === 5 && !isTest(index));
    const originalRun = await runComparison(smallDataset, plan);
    const changedRun = await runComparison(
      invertRatings(smallDataset, (index) => index === trainingIndex),
      plan,
    );
    expect(changedRun.catalogs[0].sections.baseline).not.toEqual(originalRun.catalogs[0].sections.baseline);
  });
});

test('a dataset that is too small, or a split with an empty test set, is rejected', async () => {
  await expect(runComparison(createEvaluationDataset(3), HOLD_OUT)).rejects.toThrow(
    'at least 100 ratings by 10 raters',
  );
  const singleDayDataset = { ...dataset, ratings: { ...dataset.ratings, days: dataset.ratings.days!.map(() => 1) } };
  await expect(runComparison(singleDayDataset, { ...DEFAULT_PLAN, method: 'date' })).rejects.toThrow(
    'no ratings to test on',
  );
});

test('the demographic model receives the group of each test user', async () => {
  const groupIndices = new Int16Array(createRange(300).map((user) => user % 4));
  const groupedDataset = {
    ...dataset,
    groupings: [{ name: 'club', label: 'Club', groups: ['A', 'B', 'C', 'D'], groupIndices }],
  };
  const { comparison } = await runComparison(groupedDataset, { ...HOLD_OUT, models: ['popularity', 'demographic'] });
  expect(comparison.models.demographic!.ndcg).toBeGreaterThan(1.5 * comparison.models.popularity!.ndcg!);
});
