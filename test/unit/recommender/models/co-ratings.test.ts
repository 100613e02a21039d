import { Matrix, solve } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { selectTopK } from '../../../../src/math/top-k.ts';
import { findCoRatings, getPairValues } from '../../../../src/recommender/models/co-ratings.ts';
import { createItemRegressionTrainer } from '../../../../src/recommender/models/item-regression/trainer.ts';
import { unpackItemWeights } from '../../../../src/recommender/models/item-weight-matrix.ts';
import { toImplicitWeight } from '../../../../src/recommender/models/user-history.ts';
import { createTestTrainingContext, expectArrayClose, toDenseRatings } from '../../training/helpers.ts';
import { createMinimalSource, createRandomSource, createRange } from '../../../support/synthetic-source.ts';

/** Returns the nonzero values in the row of the item at `rank`, keyed by the rank of the other item. */
function getRowByRank(rankedRows, rank) {
  const [start, end] = rankedRows.indptr.view.subarray(rank);
  const offsets = createRange(end - start).map((index) => 2 * (start + index));
  return new Map(
    offsets
      .map((index) => [rankedRows.pairs.view[index + 1], getPairValues(rankedRows)[index]])
      .filter(([, value]) => value),
  );
}

describe('co-ratings, against dense products', async () => {
  // The item count gives several batches, and the size of the last batch is not a multiple of four.
  const source = createRandomSource(120, 701, 0.25);
  const context = await createTestTrainingContext(source);
  const coRatings = await findCoRatings(context, { withPredictors: true });
  const { mean, byItem, byUser } = coRatings.biases;
  const toRankedMatrix = (transformRating) =>
    toDenseRatings(source, transformRating).subMatrixColumn([...coRatings.items]);
  const implicitWeights = toRankedMatrix(toImplicitWeight);
  const likes = toRankedMatrix((rating) => Number(rating >= 4));
  const residuals = toRankedMatrix((rating, user, item) => rating - mean - byUser[user] - byItem[item]);
  const gram = implicitWeights.transpose().mmul(implicitWeights);
  const computeColumnProducts = (matrix, column) => Matrix.rowVector(column).mmul(matrix).to1DArray();
  const lastRank = coRatings.items.length - 1;
  const targets = [0, 127, 128, 400, lastRank];

  it('sums the Gram matrix', () => {
    const triangle = gram.to2DArray().flatMap((row, index) => row.slice(0, index + 1));
    expectArrayClose(coRatings.gram.view, triangle, 1e-5);
  });

  it.each(targets)('retains the best predictors of a like for the item at rank %i', (target) => {
    const moments = computeColumnProducts(implicitWeights, likes.getColumn(target));
    const [likeCount, means] = [likes.sum('column')[target], implicitWeights.mean('column')];
    const lifts = moments.map((moment, rank) =>
      rank === target ? 0 : (moment - likeCount * means[rank]) / Math.sqrt(gram.get(rank, rank) + 5),
    );
    const [start, end] = coRatings.predictors.indptr.view.subarray(target);
    const expectedRanks = [...selectTopK(lifts, end - start)].filter((rank) => lifts[rank] > 0).sort((a, b) => b - a);
    const retainedRow = getRowByRank(coRatings.predictors, target);
    expect([...retainedRow.keys()]).toEqual(expectedRanks);
    expectArrayClose(
      [...retainedRow.values()],
      expectedRanks.map((rank) => moments[rank]),
      1e-4,
    );
  });

  it.each(targets)('retains the items most similar to the item at rank %i', (target) => {
    const sumsOfSquares = residuals.clone().pow(2).sum('column');
    const computeNorm = (rank) => Math.sqrt(sumsOfSquares[rank] + 0.3 * gram.get(rank, rank) + 1);
    const similarities = computeColumnProducts(residuals, residuals.getColumn(target)).map((dotProduct, rank) => {
      const support = rank === target ? 0 : gram.get(target, rank);
      return ((dotProduct + 0.3 * support) / computeNorm(rank) / computeNorm(target)) * (support / (support + 10));
    });
    const retainedRow = getRowByRank(coRatings.neighbors, target);
    // Residuals are quantized to 1/8 of a star, so the lowest-ranked neighbors may differ.
    expect([...retainedRow.keys()]).toEqual(expect.arrayContaining([...selectTopK(similarities, 45)]));
    expectArrayClose(
      [...retainedRow.values()],
      [...retainedRow.keys()].map((rank) => similarities[rank]),
      0.03,
    );
  });

  it('regresses each item on its predictors', async () => {
    const { itemWeights, regularization, diagonalRegularization } =
      await createItemRegressionTrainer(coRatings).train(context);
    const weights = toDenseRatings({
      items: source.items,
      ratings: unpackItemWeights(itemWeights, source.items.ids.length),
    });
    for (const target of targets) {
      const moments = getRowByRank(coRatings.predictors, target);
      const ranks = [...moments.keys()];
      const system = gram.selection(ranks, ranks);
      system.add(
        Matrix.diag(system.diag().map((sumsOfSquares) => regularization + diagonalRegularization * sumsOfSquares)),
      );
      const expected = solve(system, Matrix.columnVector([...moments.values()])).to1DArray();
      expectArrayClose(
        ranks.map((rank) => weights.get(coRatings.items[target], coRatings.items[rank])),
        expected,
        0.005,
      );
    }
  });

  it('finds the same neighbours without the predictors', async () => {
    const neighborsOnly = await findCoRatings(context, { withPredictors: false });
    expect(neighborsOnly.neighbors.pairs.copy()).toEqual(coRatings.neighbors.pairs.copy());
    expect(neighborsOnly.gram.length + neighborsOnly.predictors.pairs.length).toBe(0);
  });
});

it('excludes a user who has rated thousands of items', async () => {
  const fullRow = createRange(2600).map((item) => [item, 5]);
  const pair = [0, 1].map((item) => [item, 4]);
  const coRatings = await findCoRatings(
    await createTestTrainingContext(createMinimalSource(2600, [pair, fullRow, pair])),
    {
      withPredictors: true,
    },
  );
  expectArrayClose(coRatings.gram.view, Array(3).fill(2 * toImplicitWeight(4) ** 2), 1e-5);
});
