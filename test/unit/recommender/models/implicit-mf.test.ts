import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { uploadQuantized } from '../../../../src/math/quantization.ts';
import { Random } from '../../../../src/math/random.ts';
import { selectTopK } from '../../../../src/math/top-k.ts';
import { Als } from '../../../../src/recommender/models/implicit-mf/als.ts';
import { createImplicitModel } from '../../../../src/recommender/models/implicit-mf/model.ts';
import { implicitMfTrainer } from '../../../../src/recommender/models/implicit-mf/trainer.ts';
import {
  createClusteredDataset,
  createUserHistory,
  getCluster,
  getClusterItems,
  getItemGenre,
  ITEM_COUNT,
} from '../../../support/clustered-dataset.ts';
import { createTestTrainingContext, expectArrayClose, toDenseRatings, toMatrix } from '../../training/helpers.ts';
import { createRandomSource, createRange } from '../../../support/synthetic-source.ts';

const OBJECTIVE = {
  getWeight: (rating) => rating,
  getRhsWeight: (rating) => 1 + rating,
  userRegularization: 2,
  itemRegularization: 3,
  regularizationPerRating: 0.05,
};

/** Returns the least-squares factors for one row of `ratings`, given `fixedFactors`. */
function solveRowExactly(ratings: number[], fixedFactors: Matrix, regularization: number) {
  const ratingCount = ratings.filter(Boolean).length;
  const weighted = fixedFactors.clone().mulColumnVector(ratings.map((value) => 1 + value));
  const system = fixedFactors.transpose().mmul(weighted);
  system.add(Matrix.eye(fixedFactors.columns).mul(regularization + OBJECTIVE.regularizationPerRating * ratingCount));
  return solve(system, fixedFactors.transpose().mmul(Matrix.columnVector(ratings.map((value) => value && 1 + value))));
}

async function createInitializedAls(source, factorCount) {
  const context = await createTestTrainingContext(source);
  const als = new Als(context.pool, context, factorCount);
  const random = new Random(2);
  als.itemFactors.values.view.set(createRange(als.itemFactors.values.length).map(() => 0.1 * random.nextNormal()));
  return als;
}

describe('alternating least squares', () => {
  // Rows of over 64 ratings span several of the kernel's blocks.
  const source = createRandomSource(150, 170, 0.5);
  const ratings = toDenseRatings(source);

  it.each([32, 64])('converges to the exact user and item solutions, with %i factors', async (factorCount) => {
    const als = await createInitializedAls(source, factorCount);
    await als.updateUsers(OBJECTIVE, 30);
    for (const user of [0, 77, 149]) {
      const expected = solveRowExactly(ratings.getRow(user), toMatrix(als.itemFactors), OBJECTIVE.userRegularization);
      expectArrayClose(toMatrix(als.userFactors).getRow(user), expected.to1DArray(), 0.01);
    }
    await als.updateItems(OBJECTIVE, 30);
    for (const item of [0, 90, 169]) {
      const expected = solveRowExactly(
        ratings.getColumn(item),
        toMatrix(als.userFactors),
        OBJECTIVE.itemRegularization,
      );
      expectArrayClose(toMatrix(als.itemFactors).getRow(item), expected.to1DArray(), 0.01);
    }
  });

  it('lowers the loss at every half epoch, even with one step', async () => {
    const als = await createInitializedAls(source, 64);
    const objective = { ...OBJECTIVE, regularizationPerRating: 0 };
    const [confidences, preferences] = [ratings.clone().add(1), toDenseRatings(source, () => 1)];
    const losses = [];
    for (const halfEpoch of createRange(8)) {
      await (halfEpoch % 2 ? als.updateItems(objective, 1) : als.updateUsers(objective, 1));
      const [users, items] = [toMatrix(als.userFactors), toMatrix(als.itemFactors)];
      const weightedError = users.mmul(items.transpose()).sub(preferences).pow(2).mul(confidences).sum();
      losses.push(
        weightedError +
          objective.userRegularization * users.norm() ** 2 +
          objective.itemRegularization * items.norm() ** 2,
      );
    }
    losses.slice(1).forEach((loss, previousIndex) => expect(loss).toBeLessThan(losses[previousIndex]));
  });
});

describe('implicit-mf', async () => {
  const source = createClusteredDataset();
  // The last eight items, two per cluster, have no ratings.
  const unratedItems = createRange(8).map((index) => ITEM_COUNT - 1 - index);
  const { ratings } = createClusteredDataset(800, ITEM_COUNT - unratedItems.length);
  const context = await createTestTrainingContext({ ...source, ratings });
  const data = await implicitMfTrainer.train(context);
  const model = createImplicitModel(context.pool, uploadQuantized(context.pool, data.factors), data);

  it.each([0, 1, 2, 3])('recovers cluster %i from four likes', (cluster) => {
    const scores = model.fit(createUserHistory(getClusterItems(cluster, 4, 5))).scoreAll();
    expect([...selectTopK(scores, 10)].map(getCluster)).toEqual(Array(10).fill(cluster));
  });

  it('recovers every cluster when a large set starts from a sample of its users', async () => {
    const largeData = await implicitMfTrainer.train({ ...context, ratingCount: 4_000_000 });
    const largeModel = createImplicitModel(context.pool, uploadQuantized(context.pool, largeData.factors), largeData);
    for (const cluster of createRange(4)) {
      const scores = largeModel.fit(createUserHistory(getClusterItems(cluster, 4, 5))).scoreAll();
      expect([...selectTopK(scores, 10)].map(getCluster)).toEqual(Array(10).fill(cluster));
    }
  });

  it('infers the factors of unrated items from their content', () => {
    const scores = model.fit(createUserHistory([...getClusterItems(0, 5), ...getClusterItems(1, 5)])).scoreAll();
    const getGenreScores = (genre) =>
      unratedItems.filter((item) => getItemGenre(item) === genre).map((item) => scores[item]);
    expect(Math.min(...getGenreScores('Comedy'))).toBeGreaterThan(Math.max(0, ...getGenreScores('Horror')));
  });

  it('folds in a user with the same least-squares objective as training', () => {
    const history = createUserHistory(getClusterItems(2, 9), getClusterItems(3, 2));
    const rows = toMatrix(model.factors).subMatrixRow([...history.items]);
    const implicitWeights = [...history.implicitWeights];
    const weighted = rows.clone().mulColumnVector(implicitWeights.map((value) => data.confidence * value));
    const system = Matrix.from1DArray(64, 64, data.gram).add(rows.transpose().mmul(weighted));
    system.add(
      Matrix.eye(64).mul(data.regularization * (data.ratedItemCount + data.confidence * implicitWeights.length)),
    );
    const targets = Matrix.columnVector(implicitWeights).mul(1 + data.confidence);
    const unregularizedModel = createImplicitModel(context.pool, model.factors, {
      ...data,
      shortHistoryRegularization: 0,
    });
    expectArrayClose(
      unregularizedModel.fit(history).factors,
      solve(system, rows.transpose().mmul(targets)).to1DArray(),
      1e-4,
    );
  });
});
