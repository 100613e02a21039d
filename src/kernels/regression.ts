import { getHeapIndex, getHeapScore } from './shared/top-k-heap';
import { computeCholeskyFactor, solveCholesky } from './shared/cholesky';
import { getAddress, getTriangleRow } from './shared/simd';

/** For each target, ridge regression of its likes on its predictors. Unused slots get a weight of zero. */
export function solveItemRegressions(
  from: u32,
  to: u32,
  scratch: usize,
  gram: usize,
  predictorIndptr: usize,
  predictors: usize,
  regularization: f32,
  diagonalRegularization: f32,
  weights: usize,
): void {
  for (let target = from; target < to; target++) {
    const rowStart = load<u32>(getAddress(predictorIndptr, target));
    const capacity = load<u32>(getAddress(predictorIndptr, target), 4) - rowStart;
    const targetPredictors = predictors + (rowStart << 3);
    let size: u32 = 0;
    while (size < capacity && getHeapScore(targetPredictors, size) > 0) size++;
    const stride = (size + 3) & ~3;
    const vector = getAddress(scratch, size * stride);
    for (let row: u32 = 0; row < size; row++) {
      // Predictors are sorted by descending rank, so the rest of this row lies in one row of the triangle.
      const source = getTriangleRow(gram, getHeapIndex(targetPredictors, row));
      const values = getAddress(scratch, row * stride);
      for (let column = row & ~3; column < row; column++) store<f32>(getAddress(values, column), 0);
      for (let column = row; column < size; column++) {
        store<f32>(getAddress(values, column), load<f32>(getAddress(source, getHeapIndex(targetPredictors, column))));
      }
      store<f32>(
        getAddress(values, row),
        load<f32>(getAddress(values, row)) * (1 + diagonalRegularization) + regularization,
      );
      store<f32>(getAddress(vector, row), getHeapScore(targetPredictors, row));
    }
    computeCholeskyFactor(scratch, size, stride);
    solveCholesky(scratch, size, stride, vector);
    memory.copy(getAddress(weights, rowStart), vector, size << 2);
  }
}
