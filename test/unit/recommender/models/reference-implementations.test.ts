import { Matrix, solve } from 'ml-matrix';
import { expect, test } from 'vitest';
import { readSection } from '../../../../src/domain/catalog.ts';
import { Random } from '../../../../src/math/random.ts';
import { INTERACTION_BONUS, REGULARIZATION } from '../../../../src/recommender/models/content/content.ts';
import { getWeightCount, runNetwork, trainNetwork } from '../../../../src/recommender/models/hybrid/network.ts';
import { ITEM_REGRESSION_SECTION } from '../../../../src/recommender/models/item-regression/model.ts';
import { unpackItemWeights } from '../../../../src/recommender/models/item-weight-matrix.ts';
import { toImplicitWeight } from '../../../../src/recommender/models/user-history.ts';
import { uploadUserKnnIndex } from '../../../../src/recommender/models/user-knn/knn-index.ts';
import { createUserKnnModel } from '../../../../src/recommender/models/user-knn/model.ts';
import { createClusteredDataset, createUserHistory, getClusterItems } from '../../../support/clustered-dataset.ts';
import { loadTestKernels } from '../../../support/kernels.ts';
import { buildTestRecommender } from '../../../support/synthetic-source.ts';

const REFERENCE_ITEM_COUNT = 32;
const source = createClusteredDataset(300, REFERENCE_ITEM_COUNT);
const recommender = await buildTestRecommender(source);
const userHistory = createUserHistory(getClusterItems(1, 4), [2, 7]);
const matchAllCloseTo = (values, digits = 4) => Array.from(values, (value: number) => expect.closeTo(value, digits));

function toDenseMatrix({ indptr, indices, values }, width: number, transformValue = (value: number) => value) {
  const matrix = Matrix.zeros(indptr.length - 1, width);
  for (let row = 0; row < matrix.rows; row++) {
    for (let index = indptr[row]; index < indptr[row + 1]; index++)
      matrix.set(row, indices[index], transformValue(values[index]));
  }
  return matrix;
}

const implicitWeightMatrix = toDenseMatrix(source.ratings, REFERENCE_ITEM_COUNT, toImplicitWeight);
const likeMatrix = toDenseMatrix(source.ratings, REFERENCE_ITEM_COUNT, (rating) => Number(rating >= 4));

test('popularity is the fraction of users who rated the item 4 or higher', () => {
  expect([...recommender.fit(userHistory).getScorer('popularity')!.scoreAll()]).toEqual(
    matchAllCloseTo(likeMatrix.mean('column')),
  );
});

test('content agrees with a dense ridge regression', () => {
  const features = toDenseMatrix(recommender.features, recommender.features.featureCount);
  const historyFeatures = features.subMatrixRow([...userHistory.items]);
  const normalMatrix = historyFeatures
    .transpose()
    .mmul(historyFeatures)
    .add(Matrix.eye(features.columns).mul(REGULARIZATION));
  const weights = solve(
    normalMatrix,
    historyFeatures.transpose().mmul(Matrix.columnVector([...userHistory.normalizedRatings]).add(INTERACTION_BONUS)),
  );
  expect([...recommender.fit(userHistory).getScorer('content')!.scoreAll()]).toEqual(
    matchAllCloseTo(features.mmul(weights).to1DArray(), 2),
  );
});

test('item-regression agrees with a dense ridge regression of each item on its selected predictors, which include its cluster', () => {
  const { itemWeights, regularization, diagonalRegularization } = readSection(
    recommender.catalog,
    ITEM_REGRESSION_SECTION,
  )!;
  const weights = toDenseMatrix(unpackItemWeights(itemWeights, REFERENCE_ITEM_COUNT), REFERENCE_ITEM_COUNT);
  for (const target of [0, 5, 18]) {
    const predictorItems = Array.from({ length: REFERENCE_ITEM_COUNT }, (_, item) => item).filter(
      (item) => weights.get(target, item) !== 0,
    );
    expect(predictorItems).toEqual(
      expect.arrayContaining(getClusterItems(target % 4, REFERENCE_ITEM_COUNT / 4).filter((item) => item !== target)),
    );
    const inputs = implicitWeightMatrix.subMatrixColumn(predictorItems);
    const gram = inputs.transpose().mmul(inputs);
    const penalties = Matrix.diag(
      gram.diag().map((sumOfSquares) => regularization + diagonalRegularization * sumOfSquares),
    );
    const expected = solve(gram.add(penalties), inputs.transpose().mmul(likeMatrix.getColumnVector(target)));
    expect(weights.get(target, target)).toBe(0);
    expect(predictorItems.map((item) => weights.get(target, item))).toEqual(matchAllCloseTo(expected.to1DArray(), 2));
  }
});

test('user-knn agrees with a weighted mean computed user by user', () => {
  const itemRatingCounts = toDenseMatrix(source.ratings, REFERENCE_ITEM_COUNT, () => 1).sum('column');
  const similarities = implicitWeightMatrix.to2DArray().map((row) => {
    const dotProduct = userHistory.items.reduce(
      (sum, item, index) =>
        sum + row[item] * userHistory.implicitWeights[index] * (itemRatingCounts[item] + 20) ** -0.45,
      0,
    );
    return dotProduct && dotProduct / Math.hypot(...row) ** 0.9;
  });
  const neighborWeights = similarities.map((value) => value ** 2.5);
  const expected = Matrix.rowVector(neighborWeights)
    .mmul(likeMatrix)
    .div(neighborWeights.reduce((sum, weight) => sum + weight));
  const model = createUserKnnModel(uploadUserKnnIndex(loadTestKernels(), source.ratings, REFERENCE_ITEM_COUNT), 300);
  expect([...model.fit(userHistory).scoreAll()]).toEqual(matchAllCloseTo(expected.to1DArray()));
});

test('the ranker network agrees with dense matrix products', () => {
  const [kernels, random, width] = [loadTestKernels(), new Random(2), 8];
  const [weights, rows] = [getWeightCount(width), 5 * width].map((size) =>
    new Float32Array(size).map(() => random.nextNormal()),
  );
  const getWeightBlock = (offset: number, height: number, columns: number) =>
    Matrix.from1DArray(height, columns, [...weights.subarray(offset, offset + height * columns)]);
  const inputs = Matrix.from1DArray(5, width, [...rows]);
  const hidden = Matrix.max(inputs.mmul(getWeightBlock(0, width, 32)), Matrix.zeros(5, 32));
  const expected = hidden
    .mmul(getWeightBlock(32 * width, 32, 1))
    .add(inputs.mmul(getWeightBlock(32 * width + 32, width, 1)));
  expect([...runNetwork(kernels, kernels.upload(weights), rows, width)]).toEqual(
    matchAllCloseTo(expected.to1DArray(), 3),
  );
});

test('the ranker network learns a nonlinear rule: two features must have the same sign', () => {
  const [kernels, random] = [loadTestKernels(), new Random(3)];
  const sampleTrainingList = () => {
    const rows = new Float32Array(40).map((_, index) => (index % 4 === 0 ? 1 : random.nextNormal()));
    const gains = new Float32Array(10).map((_, row) => Number(row === 0 || rows[4 * row + 1] * rows[4 * row + 2] > 0));
    rows[2] = rows[1];
    return { rows, gains, offsets: new Float32Array(10) };
  };
  const weights = kernels.upload(
    trainNetwork(kernels, Array.from({ length: 800 }, sampleTrainingList), {
      width: 4,
      epochs: 8,
      random,
      onProgress() {},
    }),
  );
  const topRankGains = Array.from({ length: 100 }, sampleTrainingList).map(({ rows, gains }) => {
    const scores = runNetwork(kernels, weights, rows, 4);
    return gains[scores.indexOf(Math.max(...scores))];
  });
  expect(topRankGains.filter(Boolean).length).toBeGreaterThanOrEqual(97);
});
