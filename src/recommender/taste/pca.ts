import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { MapPoint } from './taste-types.ts';

/** An axis with less variance than this is rounding error. */
const MIN_VARIANCE = 1e-9;

export interface Projection {
  mean: number[];
  xAxis: number[];
  yAxis: number[];
}

/**
 * Returns a projection onto the first two principal components of `sample`, each scaled to unit variance. Returns
 * undefined if `sample` spans fewer than two dimensions.
 */
export function fitPca(sample: number[][]): Projection | undefined {
  if (sample.length < 3 || sample[0].length < 2) return undefined;
  const rows = new Matrix(sample);
  const mean = rows.mean('column');
  rows.subRowVector(mean);
  const covariance = rows.transpose().mmul(rows).div(sample.length);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, { assumeSymmetric: true });
  // Eigenvalues are in ascending order.
  const axes = [mean.length - 1, mean.length - 2];
  if (!(realEigenvalues[axes[1]] > MIN_VARIANCE)) return undefined;
  const [xAxis, yAxis] = axes.map((axis) =>
    eigenvectorMatrix.getColumnVector(axis).div(Math.sqrt(realEigenvalues[axis])).to1DArray(),
  );
  return { mean, xAxis, yAxis };
}

export function projectVector({ mean, xAxis, yAxis }: Projection, vector: number[]): MapPoint {
  const projectOnto = (axis: number[]): number =>
    axis.reduce((sum, weight, index) => sum + weight * (vector[index] - mean[index]), 0);
  return { x: projectOnto(xAxis), y: projectOnto(yAxis) };
}
