import { inverse, Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { readSection } from '../../../../src/domain/catalog.ts';
import { uploadQuantized } from '../../../../src/math/quantization.ts';
import { Random } from '../../../../src/math/random.ts';
import { baselineDefinition } from '../../../../src/recommender/models/baseline/model.ts';
import { baselineTrainer } from '../../../../src/recommender/models/baseline/trainer.ts';
import { ratingMfDefinition } from '../../../../src/recommender/models/rating-mf/model.ts';
import { computeUserPosterior, createRatingSums } from '../../../../src/recommender/models/rating-mf/posterior.ts';
import {
  FACTOR_COUNT,
  RATING_MF_SECTION,
  unpackMeans,
  unpackVariances,
} from '../../../../src/recommender/models/rating-mf/section.ts';
import { buildCatalog } from '../../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../../src/training/stage-tracker.ts';
import { createTestPool } from '../../../support/kernels.ts';
import { createTestTrainingContext, expectArrayClose, toDenseRatings, toMatrix } from '../../training/helpers.ts';
import { createMinimalSource, createRandomSource, createRange } from '../../../support/synthetic-source.ts';

// rating = 3 + user bias + item bias + the dot product of three user and item factors + noise. The noise standard
// deviation is 0.2 for half of the users and 0.4 for the rest.
const ITEM_COUNT = 200;
const NOISE_LEVELS = [0.2, 0.4];
const random = new Random(5);
const sampleParameters = (standardDeviation) => ({
  bias: 0.3 * random.nextNormal(),
  vector: createRange(3).map(() => standardDeviation * random.nextNormal()),
});
const itemParameters = createRange(ITEM_COUNT).map(() => sampleParameters(0.5));

function sampleUserRatings(noise) {
  const { bias, vector } = sampleParameters(0.5);
  return [...random.createPermutation(ITEM_COUNT)].map((item) => {
    const dotProduct = vector.reduce(
      (sum, userFactor, index) => sum + userFactor * itemParameters[item].vector[index],
      0,
    );
    return [
      item,
      Math.min(Math.max(3 + bias + itemParameters[item].bias + dotProduct + noise * random.nextNormal(), 0.5), 5),
    ];
  });
}

const toHistory = (ratings) => ({
  items: Uint32Array.from(ratings, ([item]) => item),
  ratings: Float32Array.from(ratings, ([, rating]) => rating),
});

const pool = await createTestPool();
const rows = createRange(1200).map((user) =>
  sampleUserRatings(NOISE_LEVELS[user % 2]).slice(0, 30 + random.nextInt(100)),
);
const source = createMinimalSource(
  ITEM_COUNT,
  rows.map((row) => row.sort(([a], [b]) => a - b)),
);
const catalog = await buildCatalog(source, {
  pool,
  seed: 1,
  stages: new StageTracker(Date.now),
  models: ['baseline', 'rating-mf'],
});
const models = {
  baseline: baselineDefinition.load(catalog, pool),
  'rating-mf': ratingMfDefinition.load(catalog, pool),
};
const testUsers = createRange(400).map((user) => sampleUserRatings(NOISE_LEVELS[user % 2]));

/** Fits each user on their first `observedCount` ratings, and evaluates the predictions of their last 50. */
function evaluatePredictor(name, observedCount, users = testUsers) {
  const cases = users.flatMap((ratings) => {
    const predictor = models[name].fit(toHistory(ratings.slice(0, observedCount)));
    return ratings.slice(-50).map(([item, actual]) => ({ actual, ...predictor.predict(item) }));
  });
  const computeMean = (getValue) => cases.reduce((sum, testCase) => sum + getValue(testCase), 0) / cases.length;
  return {
    rmse: Math.sqrt(computeMean(({ actual, rating }) => (actual - rating) ** 2)),
    coverage: computeMean(({ actual, low, high }) => Number(low <= actual && actual <= high)),
    width: computeMean(({ low, high }) => high - low),
  };
}

describe.each(['baseline', 'rating-mf'])('%s', (name) => {
  it.each([0, 3, 10, 40, 100])('has about 80% prediction interval coverage after %i ratings', (observedCount) => {
    const { coverage } = evaluatePredictor(name, observedCount);
    expect(coverage).toBeGreaterThan(0.76);
    expect(coverage).toBeLessThan(0.86);
  });

  it('has lower error and narrower intervals with more ratings', () => {
    const [coldStartMetrics, warmStartMetrics] = [evaluatePredictor(name, 0), evaluatePredictor(name, 100)];
    expect(warmStartMetrics.rmse).toBeLessThan(0.92 * coldStartMetrics.rmse);
    expect(warmStartMetrics.width).toBeLessThan(0.92 * coldStartMetrics.width);
  });

  it('gives an unknown item a higher variance, and keeps every interval within the rating scale', () => {
    const predictor = models[name].fit(toHistory(testUsers[0].slice(0, 50)));
    const [knownVariance, unknownVariance] = predictor.estimate([0, -1]).variances;
    expect(unknownVariance).toBeGreaterThan(1.1 * knownVariance);
    const maxRatingPredictor = models[name].fit(toHistory(createRange(150).map((item) => [item, 5])));
    for (const { low, rating, high } of maxRatingPredictor.predictMany([-1, ...createRange(ITEM_COUNT)])) {
      expect([0.5, low, rating, high, 5]).toEqual([0.5, low, rating, high, 5].sort((a, b) => a - b));
    }
  });
});

describe('rating-mf', () => {
  it('has an RMSE within 6% of the noise floor, unlike the baseline', () => {
    const noiseFloor = Math.hypot(...NOISE_LEVELS) / Math.SQRT2;
    expect(evaluatePredictor('rating-mf', 100).rmse).toBeLessThan(1.06 * noiseFloor);
    expect(evaluatePredictor('baseline', 100).rmse).toBeGreaterThan(1.5 * noiseFloor);
  });

  it('gives low-noise users narrower intervals than high-noise users', () => {
    const getIntervalWidth = (noiseIndex) =>
      evaluatePredictor(
        'rating-mf',
        100,
        testUsers.filter((_, index) => index % 2 === noiseIndex),
      ).width;
    expect(getIntervalWidth(1) / getIntervalWidth(0)).toBeGreaterThan(1.5);
  });

  it('fits a user by Bayesian linear regression', () => {
    const data = readSection(catalog, RATING_MF_SECTION);
    const [means, variances] = [unpackMeans, unpackVariances].map((unpack) => {
      const values = pool.allocateFloats(data.factors.codes.length);
      unpack(data, values.view);
      return { values, width: FACTOR_COUNT };
    });
    const implicitFactors = uploadQuantized(pool, data.implicitFactors);
    const history = toHistory(testUsers[1].slice(0, 70));
    const itemParameters = { kernels: pool, data, means, variances, implicitFactors };
    const { mean, noisePrecision } = computeUserPosterior(itemParameters, createRatingSums(itemParameters), history);

    const [y, itemVariances, historyImplicitFactors] = [means, variances, implicitFactors].map((factors) =>
      toMatrix(factors).subMatrixRow([...history.items]),
    );
    const weights = [...history.items].map((item) => noisePrecision * data.relativePrecisions[item]);
    const prior = historyImplicitFactors
      .sum('column')
      .map((sum, factor) => (factor === 0 ? 1 : data.priorIntercept[factor] + sum / Math.sqrt(80)));
    const weighted = y.clone().mulColumnVector(weights).transpose();
    const precision = weighted.mmul(y).add(Matrix.diag([...data.userPrecisions]));
    precision.add(Matrix.diag(itemVariances.mulColumnVector(weights).sum('column')));
    const rightHandSide = weighted.mmul(Matrix.columnVector([...history.ratings]).sub(data.mean));
    rightHandSide.add(Matrix.columnVector(prior).mulColumnVector([...data.userPrecisions]));
    expectArrayClose(mean, solve(precision, rightHandSide).to1DArray(), 1e-4);

    const item = Matrix.rowVector(toMatrix(means).getRow(7));
    const userVariance = item.mmul(inverse(precision)).mmul(item.transpose()).get(0, 0);
    const itemVariance = toMatrix(variances)
      .getRow(7)
      .reduce((sum, variance, factor) => sum + variance * mean[factor] ** 2, 0);
    const expected = userVariance + itemVariance + 1 / (noisePrecision * data.relativePrecisions[7]);
    expectArrayClose(models['rating-mf'].fit(history).estimate([7]).variances, [expected], 1e-4);
  });
});

it('trains the baseline to the ridge regression solution for user and item biases', async () => {
  const smallSource = createRandomSource(40, 30, 0.4);
  const { mean, biases } = await baselineTrainer.train(await createTestTrainingContext(smallSource));
  const cells = toDenseRatings(smallSource)
    .to2DArray()
    .flatMap((row, user) => row.flatMap((rating, item) => (rating ? [{ rating, ones: [item, 30 + user] }] : [])));
  const design = new Matrix(
    cells.map(({ ones: columnIndices }) => createRange(70).map((index) => Number(columnIndices.includes(index)))),
  ).transpose();
  const system = design
    .mmul(design.transpose())
    .add(Matrix.diag(createRange(70).map((index) => (index < 30 ? 10 : 15))));
  const expected = solve(system, design.mmul(Matrix.columnVector(cells.map(({ rating }) => rating - mean))));
  expectArrayClose(biases, expected.to1DArray().slice(0, 30), 1e-3);
});
