// A worked example of each metric. The expected values come from the call named above them, with scipy 1.17 and
// scikit-learn 1.9. Where neither library has the metric, the arithmetic is written out.
import { describe, expect, test } from 'vitest';
import { computeTargetRank } from '../../../src/evaluation/attack-experiment.ts';
import {
  estimateCorrelation,
  estimateMean,
  estimatePairedDifference,
} from '../../../src/evaluation/confidence-intervals.ts';
import { ErrorAccumulator, IntervalAccumulator } from '../../../src/evaluation/metrics/accuracy.ts';
import { computeKendallTau, computeSpearman } from '../../../src/evaluation/metrics/correlation.ts';
import { buildHeadMask, computeGini, CoverageAccumulator } from '../../../src/evaluation/metrics/coverage.ts';
import * as ranking from '../../../src/evaluation/metrics/ranking.ts';
import { Random } from '../../../src/math/random.ts';
import {
  computeListDiversity,
  computeListNovelty,
  computeListStats,
} from '../../../src/recommender/ranking/list-stats.ts';
import { estimateProportion } from '../../../src/util/estimate.ts';
import { createRange } from '../../support/synthetic-source.ts';

const matchCloseTo = (value: number) => expect.closeTo(value, 6);

describe('rating accuracy', () => {
  const actual = [4, 3.5, 1, 5, 2, 4.5, 3];
  const predicted = [3.6, 3.9, 2.2, 4.4, 2.1, 3.1, 3];
  const computeAccuracy = (weights: number[] = []) => {
    const errors = new ErrorAccumulator();
    actual.forEach((rating, index) => errors.add(predicted[index], rating, weights[index]));
    return errors.getMetrics(4);
  };

  test('MSE, RMSE and MAE, and their values normalized to a scale from 1 to 5', () => {
    // sklearn.metrics: mean_squared_error, root_mean_squared_error, mean_absolute_error
    expect(computeAccuracy()).toEqual({
      mse: matchCloseTo(0.5842857142857143),
      rmse: matchCloseTo(0.7643858412383855),
      mae: matchCloseTo(0.5857142857142856),
      nrmse: matchCloseTo(0.7643858412383855 / 4),
      nmae: matchCloseTo(0.5857142857142856 / 4),
    });
  });

  test('weighted, against selection bias', () => {
    // The same, with sample_weight
    expect(computeAccuracy([1, 2, 8, 1, 4, 0.5, 3])).toMatchObject({
      rmse: matchCloseTo(0.8283440385213419),
      mae: matchCloseTo(0.6410256410256411),
    });
  });

  test('a prediction interval includes both of its bounds', () => {
    const intervals = new IntervalAccumulator();
    intervals.add({ low: 3, high: 5 }, 5);
    intervals.add({ low: 2, high: 3 }, 2);
    intervals.add({ low: 2.5, high: 4 }, 2);
    expect(intervals.metrics).toEqual({
      intervalCoverage: matchCloseTo(2 / 3),
      intervalWidth: matchCloseTo((2 + 1 + 1.5) / 3),
    });
  });
});

describe('rank correlation', () => {
  // scipy.stats: spearmanr, kendalltau
  test.each([
    [
      [0.9, 0.1, 0.4, 0.4, 0.7, 0.2, 0.9, 0.3, 0.5, 0.4],
      [5, 1, 3, 4, 4, 3, 3.5, 1, 5, 3],
      0.7893237872630221,
      0.650203220264462,
    ],
    [
      createRange(500).map((index) => ((7 * index * index + 3 * index) % 101) + 5 * (index % 9)),
      createRange(500).map((index) => 1 + (index % 9) / 2),
      0.3828524055482012,
      0.27938852405585723,
    ],
  ])('with ties on both sides, case %#', (scores, ratings, rho, tau) => {
    expect([computeSpearman(scores, ratings), computeKendallTau(scores, ratings)]).toEqual([
      matchCloseTo(rho),
      matchCloseTo(tau),
    ]);
  });

  test('is NaN when either input is constant', () => {
    expect([computeSpearman([1, 1, 1], [1, 2, 3]), computeKendallTau([1, 2, 3], [4, 4, 4])]).toEqual([NaN, NaN]);
  });
});

describe('a list of five items, for a user with six held-out ratings', () => {
  const testRatings = new Map(
    Object.entries({ 0: 5, 2: 2, 3: 4, 6: 4.5, 7: 3, 9: 4 }).map(([item, rating]) => [+item, rating]),
  );
  const list = [3, 1, 2, 0, 7];
  const likes = ranking.getLikedItems(testRatings);

  test('nDCG, DCG, precision and recall', () => {
    // sklearn.metrics: ndcg_score and dcg_score with k=5, precision_score, recall_score
    expect(ranking.computeRankingMetrics(list, likes, 5)).toEqual({
      ndcg: matchCloseTo(0.5585075862632192),
      dcg: matchCloseTo(1.430676558073393),
      precision: matchCloseTo(0.4),
      recall: matchCloseTo(0.5),
    });
    // ndcg_score with k=2, where there are more relevant items than ranks
    expect(ranking.computeRankingMetrics(list.slice(0, 2), likes, 2)?.ndcg).toEqual(matchCloseTo(0.6131471927654585));
    expect(ranking.computeRankingMetrics(list, new Set(), 5)).toBeUndefined();
  });

  test('nDCG with graded relevance', () => {
    // ndcg_score on 2 ** stars - 1
    expect(ranking.computeGradedNdcg(list, testRatings, 5)).toEqual(matchCloseTo(0.531024057275407));
  });

  test('weighted recall', () => {
    // recall_score with sample_weight
    expect(ranking.computeRecall(list, likes, (item) => item + 1)).toEqual(matchCloseTo(0.22727272727272727));
  });

  test('R-score sums ratings above the mean, with a half-life of five ranks', () => {
    expect(ranking.computeRScore(list, testRatings, 3.5)).toEqual(
      matchCloseTo(0.5 / 2 ** (0 / 5) + 1.5 / 2 ** (3 / 5)),
    );
  });

  test('serendipity counts the hits that are not in the baseline list', () => {
    expect(ranking.computeSerendipity(list, likes, new Set([3, 1]), 5)).toBe(1 / 5);
  });

  test('temporal novelty rewards future ratings and penalizes past ratings', () => {
    expect(ranking.computeTemporalNovelty(list, new Set([3, 0, 9]), new Set([2, 4, 5, 8]))).toEqual(
      matchCloseTo(2 / 3 - 1 / 4),
    );
  });

  test('list change ignores order', () => {
    expect(ranking.computeListChange(list, [0, 3, 8, 9, 1])).toEqual(matchCloseTo(2 / 5));
  });
});

test('novelty, diversity and serendipity of a recommendation list', () => {
  const recommender = {
    itemStats: { popularity: [1 / 2, 1 / 8, 1 / 32] },
    features: { indptr: [0, 2, 3, 5], indices: [0, 1, 0, 1, 2], values: [0.6, 0.8, 1, 0.28, 0.96] },
  } as never;
  expect(computeListNovelty(recommender, [0, 1, 2])).toEqual(matchCloseTo((1 + 3 + 5) / 3));
  // scipy.spatial.distance.pdist(rows, 'cosine').mean()
  expect(computeListDiversity(recommender, [0, 1, 2])).toEqual(matchCloseTo(0.7253333333333334));
  expect(computeListStats(recommender, [0, 1, 2], new Set([1])).serendipity).toEqual(matchCloseTo(2 / 3));
});

test('user, item and catalog coverage', () => {
  const coverage = new CoverageAccumulator(4, 2);
  coverage.add(new Float32Array([3, 2, 1, NaN]), [0, 1]);
  coverage.add(new Float32Array([3, 1, NaN, NaN]), [0, 1]);
  coverage.add(new Float32Array([NaN, NaN, NaN, 1]), [3, 0]);
  // The items were recommended 3, 2, 0 and 1 times, so the absolute differences of the six pairs sum to 10.
  expect(coverage.metrics).toEqual({
    userCoverage: matchCloseTo(2 / 3),
    itemCoverage: 2 / 4,
    catalogCoverage: 3 / 4,
    gini: matchCloseTo(10 / (4 * 6)),
  });
  // scipy.spatial.distance.pdist(x[:, None]).sum() / (len(x) * x.sum())
  expect(computeGini([0, 0, 1, 7, 3, 3, 20, 2])).toEqual(matchCloseTo(0.6319444444444444));
});

test('the head is the smallest set of items with half of the ratings', () => {
  expect([...buildHeadMask(new Uint32Array([10, 30, 5, 25, 20, 10]))]).toEqual([0, 1, 0, 1, 0, 0]);
});

test('the rank of an attack target skips non-candidates, and averages ties', () => {
  const scores = new Float32Array([9, 5, 7, 5, NaN, 1]);
  const candidateMask = new Uint8Array([0, 1, 1, 1, 1, 1]);
  expect([1, 2, 4].map((target) => computeTargetRank(scores, candidateMask, target))).toEqual([2.5, 1, 5]);
});

describe('confidence intervals', () => {
  // scipy.stats.ttest_1samp(values, 0).confidence_interval()
  test.each([
    [5, -0.041685332991981516, 3.6416853329919814],
    [6, 0.48538474012113264, 3.8479485932122004],
    [31, 1.4279565872039972, 2.5075272837637446],
    [400, 1.8556408509729085, 2.134359149027092],
  ])('of the mean of %i values', (count, low, high) => {
    expect(estimateMean(createRange(count).map((index) => (index * index) % 7))).toMatchObject({
      low: matchCloseTo(low),
      high: matchCloseTo(high),
    });
  });

  test('of a proportion', () => {
    // scipy.stats.binomtest(7, 20).proportion_ci(method='wilson')
    expect(estimateProportion(7, 20)).toEqual({
      value: 0.35,
      low: matchCloseTo(0.1811918241010821),
      high: matchCloseTo(0.5671457233147637),
    });
  });

  function expectNominalCoverage(trueValue: number, estimateInterval: () => { low: number; high: number } | undefined) {
    const coverageRate =
      createRange(2000)
        .map(estimateInterval)
        .filter((interval) => interval!.low <= trueValue && trueValue <= interval!.high).length / 2000;
    expect(coverageRate).toBeGreaterThan(0.935);
    expect(coverageRate).toBeLessThan(0.975);
  }

  test('of a paired difference have about 95% coverage', () => {
    const random = new Random(1);
    expectNominalCoverage(0.5 - 0.3, () => {
      const hitProbabilities = createRange(60).map(() => random.next());
      return estimatePairedDifference(
        hitProbabilities.map((value) => random.next() < value),
        hitProbabilities.map((value) => random.next() < 0.6 * value),
      );
    });
  });

  test('of a correlation have about 95% coverage', () => {
    const random = new Random(1);
    // The Spearman correlation of two normal variables whose Pearson correlation is 0.6.
    expectNominalCoverage((6 / Math.PI) * Math.asin(0.6 / 2), () => {
      const samples = createRange(60).map(() => random.nextNormal());
      return estimateCorrelation(
        computeSpearman(
          samples,
          samples.map((value) => 0.6 * value + 0.8 * random.nextNormal()),
        ),
        60,
      );
    });
  });
});
