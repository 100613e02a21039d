import { Matrix } from 'ml-matrix';
import { expect } from 'vitest';
import { getRowCount } from '../../../src/math/csr-matrix.ts';
import { createTrainingContext } from '../../../src/training/train-models.ts';
import { createTestPool } from '../../support/kernels.ts';
import { createRange } from '../../support/synthetic-source.ts';

/** Creates a training context with no held-out users. */
export async function createTestTrainingContext({ items, ratings }) {
  const training = { ratings, heldOutUsers: new Uint32Array(), pool: await createTestPool(), seed: 1 };
  return { ...createTrainingContext(items, training), onProgress() {} };
}

/** Returns the dense user-by-item matrix, with 0 for a missing rating. */
export function toDenseRatings({ items, ratings }, transformRating = (rating, _user, _item) => rating) {
  const dense = Matrix.zeros(getRowCount(ratings), items.ids.length);
  for (const user of createRange(dense.rows)) {
    for (let index = ratings.indptr[user]; index < ratings.indptr[user + 1]; index++) {
      dense.set(user, ratings.indices[index], transformRating(ratings.values[index], user, ratings.indices[index]));
    }
  }
  return dense;
}

export const toMatrix = ({ values, width }) => Matrix.from1DArray(values.length / width, width, values.view);

/** Asserts that the maximum absolute error is below `relativeTolerance` times the largest magnitude in `expected`. */
export function expectArrayClose(actual: ArrayLike<number>, expected: ArrayLike<number>, relativeTolerance: number) {
  expect(actual.length).toBe(expected.length);
  const getMaxMagnitude = (values: number[]) => values.reduce((max, value) => Math.max(max, Math.abs(value)), 0);
  const expectedValues = Array.from(expected);
  expect(
    getMaxMagnitude(expectedValues.map((value, index) => value - actual[index])) / getMaxMagnitude(expectedValues),
  ).toBeLessThan(relativeTolerance);
}
