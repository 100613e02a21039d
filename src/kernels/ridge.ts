// Multi-output ridge regression from sparse features, by coordinate descent. A feature's row lists the samples that
// have it, and its value for a sample is the table value times the sample's scale. The outputs are independent, so a
// range indexes slices of 16 outputs: one cache line per sample.
import { decodeIndex, lookupByRating } from './shared/ratings';
import { getAddress, multiplyAdd } from './shared/simd';

function addToSamples(
  first: usize,
  end: usize,
  table: usize,
  scales: usize,
  samples: usize,
  width: u32,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
): void {
  for (let entryPointer = first; entryPointer < end; entryPointer += 4) {
    const entry = load<u32>(entryPointer);
    const value = f32x4.splat(lookupByRating(table, entry) * load<f32>(getAddress(scales, decodeIndex(entry))));
    const sample = getAddress(samples, decodeIndex(entry) * width);
    v128.store(sample, multiplyAdd(a, value, v128.load(sample)));
    v128.store(sample, multiplyAdd(b, value, v128.load(sample, 16)), 16);
    v128.store(sample, multiplyAdd(c, value, v128.load(sample, 32)), 32);
    v128.store(sample, multiplyAdd(d, value, v128.load(sample, 48)), 48);
  }
}

/**
 * Sets the weights at `weightsPointer` to their optimum, given the loss's `negativeGradient`, and returns the negated
 * step.
 */
function updateWeights(weightsPointer: usize, negativeGradient: v128, regularization: v128, curvature: v128): v128 {
  const weights = v128.load(weightsPointer);
  const step = f32x4.div(f32x4.sub(negativeGradient, f32x4.mul(regularization, weights)), curvature);
  v128.store(weightsPointer, f32x4.add(weights, step));
  return f32x4.neg(step);
}

/** Copies 16 values from each of `count` rows. The strides are in values. */
function copySlice(target: usize, targetStride: u32, source: usize, sourceStride: u32, count: u32): void {
  for (let row: u32 = 0; row < count; row++) {
    for (let column: u32 = 0; column < 16; column += 4)
      v128.store(
        getAddress(target, row * targetStride + column),
        v128.load(getAddress(source, row * sourceStride + column)),
      );
  }
}

/**
 * Updates each feature's weights in turn, and keeps `residuals` equal to the targets minus their predictions. It works
 * on a contiguous copy of the slice in the scratch array `samples`, since a strided one would use only some cache sets.
 */
export function runRidgeSweep(
  from: u32,
  to: u32,
  samples: usize,
  featureCount: u32,
  indptr: usize,
  entries: usize,
  table: usize,
  scales: usize,
  weights: usize,
  width: u32,
  residuals: usize,
  sampleCount: u32,
  regularization: f32,
): void {
  const regularizationVector = f32x4.splat(regularization);
  for (let slice = from; slice < to; slice++) {
    copySlice(samples, 16, getAddress(residuals, slice * 16), width, sampleCount);
    for (let feature: u32 = 0; feature < featureCount; feature++) {
      const first = getAddress(entries, load<u32>(getAddress(indptr, feature)));
      const end = getAddress(entries, load<u32>(getAddress(indptr, feature + 1)));
      let sumOfSquares = regularization;
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let entryPointer = first; entryPointer < end; entryPointer += 4) {
        const entry = load<u32>(entryPointer);
        const value = lookupByRating(table, entry) * load<f32>(getAddress(scales, decodeIndex(entry)));
        const values = f32x4.splat(value);
        const residual = getAddress(samples, decodeIndex(entry) * 16);
        sumOfSquares += value * value;
        a = multiplyAdd(v128.load(residual), values, a);
        b = multiplyAdd(v128.load(residual, 16), values, b);
        c = multiplyAdd(v128.load(residual, 32), values, c);
        d = multiplyAdd(v128.load(residual, 48), values, d);
      }
      const featureWeights = getAddress(weights, feature * width + slice * 16);
      const curvature = f32x4.splat(sumOfSquares);
      a = updateWeights(featureWeights, a, regularizationVector, curvature);
      b = updateWeights(featureWeights + 16, b, regularizationVector, curvature);
      c = updateWeights(featureWeights + 32, c, regularizationVector, curvature);
      d = updateWeights(featureWeights + 48, d, regularizationVector, curvature);
      inline.always(addToSamples(first, end, table, scales, samples, 16, a, b, c, d));
    }
    copySlice(getAddress(residuals, slice * 16), width, samples, 16, sampleCount);
  }
}

export function addRidgePredictions(
  from: u32,
  to: u32,
  _: usize,
  featureCount: u32,
  indptr: usize,
  entries: usize,
  table: usize,
  scales: usize,
  weights: usize,
  width: u32,
  out: usize,
): void {
  for (let slice = from; slice < to; slice++) {
    for (let feature: u32 = 0; feature < featureCount; feature++) {
      const first = getAddress(entries, load<u32>(getAddress(indptr, feature)));
      const end = getAddress(entries, load<u32>(getAddress(indptr, feature + 1)));
      const featureWeights = getAddress(weights, feature * width + slice * 16);
      addToSamples(
        first,
        end,
        table,
        scales,
        getAddress(out, slice * 16),
        width,
        v128.load(featureWeights),
        v128.load(featureWeights, 16),
        v128.load(featureWeights, 32),
        v128.load(featureWeights, 48),
      );
    }
  }
}
