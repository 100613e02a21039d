import { Matrix, solve } from 'ml-matrix';
import { expect, it } from 'vitest';
import { uploadRatingTable } from '../../../src/math/heap-ratings.ts';
import { computeRowProducts } from '../../../src/math/linear-algebra.ts';
import { dequantizeMatrix, quantizeMatrix } from '../../../src/math/quantization.ts';
import { Random } from '../../../src/math/random.ts';
import { SparseRidge } from '../../../src/math/sparse-ridge.ts';
import { FactorPosteriors } from '../../../src/recommender/models/rating-mf/factor-posteriors.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import { createTestTrainingContext, expectArrayClose, toDenseRatings, toMatrix } from '../training/helpers.ts';
import { createRandomSource, createRange } from '../../support/synthetic-source.ts';

const random = new Random(1);
const sampleNormalVector = (length, standardDeviation = 1) =>
  Float32Array.from({ length }, () => standardDeviation * random.nextNormal());
const sampleUniformVector = (length, min, max) =>
  Float32Array.from({ length }, () => min + (max - min) * random.next());

it.each([0, 1, 4, 11])('multiplies %i selected rows by a vector', (selectedRowCount) => {
  const kernels = loadTestKernels();
  const [matrix, vector] = [{ values: kernels.upload(sampleNormalVector(20 * 32)), width: 32 }, sampleNormalVector(32)];
  const rows = random.createPermutation(20).slice(0, selectedRowCount);
  const allProducts = toMatrix(matrix).mmul(Matrix.columnVector([...vector]));
  const expected = [...rows].map((row) => expect.closeTo(allProducts.get(row, 0), 4));
  expect([...computeRowProducts(kernels, matrix, vector, rows)]).toEqual(expected);
});

it('quantizes each row to within half of its quantization step', () => {
  const values = sampleNormalVector(4 * 32).map((value, index) => value * [1, 1e-6, 0, 1e6][index >> 5]);
  const quantized = quantizeMatrix(values, 32, () => 63);
  const restored = new Float32Array(values.length);
  dequantizeMatrix(quantized, restored);
  for (const offset of [0, 32, 96])
    expectArrayClose(restored.slice(offset, offset + 32), values.slice(offset, offset + 32), 0.51 / 63);
  expect(restored.slice(64, 96)).toEqual(new Float32Array(32));
});

it('converges to the ridge regression solution on sparse features', async () => {
  const source = createRandomSource(60, 15, 0.2);
  const { pool, byItem } = await createTestTrainingContext(source);
  const ridge = new SparseRidge(pool, { rows: byItem, table: uploadRatingTable(pool, (rating) => rating) }, 32);
  const [targets, scales] = [sampleNormalVector(60 * 32), pool.upload(sampleUniformVector(60, 0.5, 1.5))];
  const residuals = pool.upload(targets);
  for (let sweep = 0; sweep < 40; sweep++) await ridge.runSweep(residuals, scales, 3);

  const features = toDenseRatings(source, (rating, user) => rating * scales.view[user]);
  const system = features.transpose().mmul(features).add(Matrix.eye(15).mul(3));
  const weights = solve(system, features.transpose().mmul(Matrix.from1DArray(60, 32, targets)));
  expectArrayClose(ridge.weights.view, weights.to1DArray(), 1e-4);
  await ridge.addPredictions(residuals, scales);
  expectArrayClose(residuals.view, targets, 1e-4);
});

// A row of over 128 ratings has its variances estimated from a sample.
it.each([
  [200, 0.01, 0.01],
  [1200, 0.03, 0.3],
])(
  'updates the user factors of the variational model to their mean-field posterior, with %i items',
  async (itemCount, meanTolerance, varianceTolerance) => {
    const source = createRandomSource(5, itemCount, 0.5);
    const { pool, byUser, byItem } = await createTestTrainingContext(source);
    const table = uploadRatingTable(pool, () => 1);
    const prior = { getScale: () => 1, regularization: 1, gammaShape: 5 };
    const users = new FactorPosteriors(pool, byUser, { ...prior, features: { rows: byItem, table }, fixedIndex: 0 });
    const items = new FactorPosteriors(pool, byItem, { ...prior, features: { rows: byUser, table }, fixedIndex: 1 });
    items.initializeMeans(sampleNormalVector(itemCount * 32, 0.3));
    items.variances.view.set(sampleUniformVector(itemCount * 32, 0.01, 0.05));
    items.relativePrecisions.view.set(sampleUniformVector(itemCount, 0.7, 1.3));
    users.setPrecisions(sampleUniformVector(32, 5, 20));
    await users.update(items, { mean: 3, noisePrecision: 1.5, stepCount: 25, relaxationFactor: 1 });

    const [means, variances] = [items.means, items.variances].map((values) => toMatrix({ values, width: 32 }));
    const factorIndices = createRange(31).map((factor) => factor + 1);
    const itemFactors = means.subMatrixColumn(factorIndices);
    toDenseRatings(source)
      .to2DArray()
      .forEach((ratingRow, user) => {
        const weights = ratingRow.map((value, item) => value && 1.5 * items.relativePrecisions.view[item]);
        const weighted = itemFactors.clone().mulColumnVector(weights).transpose();
        const varianceSums = variances.clone().mulColumnVector(weights).sum('column');
        const precision = weighted
          .mmul(itemFactors)
          .add(Matrix.diag(factorIndices.map((factor) => varianceSums[factor] + users.precisions.view[factor])));
        const errors = Matrix.columnVector(ratingRow.map((value, item) => value - 3 - means.get(item, 0)));
        const getUserFactors = ({ view }) => view.slice(32 * user + 1, 32 * user + 32);
        expectArrayClose(
          getUserFactors(users.means),
          solve(precision, weighted.mmul(errors)).to1DArray(),
          meanTolerance,
        );
        expectArrayClose(
          getUserFactors(users.variances),
          precision.diag().map((value) => 1 / value),
          varianceTolerance,
        );
      });
  },
);
