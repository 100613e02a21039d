// The ranker's network: 32 ReLU hidden units, and a skip connection from the inputs to the score. The weight layout is
// a row of 32 per input, then the 32 output weights, then one skip weight per input. `width`, the input count, is a
// multiple of 4.
import { addScaled, computeDot, fillFloats, getAddress, multiplyAdd, sumLanes } from './shared/simd';

const HIDDEN_UNIT_COUNT: u32 = 32;

/**
 * Adds to the 32 values at `sums` each of `count` consecutive rows of 32 at `matrix`, times a scale. The scales are
 * `scaleStride` values apart. Eight independent sums hide the latency of a multiply-add.
 */
function addScaledUnitRows(sums: usize, matrix: usize, count: u32, scales: usize, scaleStride: u32): void {
  let s0 = v128.load(sums);
  let s1 = v128.load(sums, 16);
  let s2 = v128.load(sums, 32);
  let s3 = v128.load(sums, 48);
  let s4 = v128.load(sums, 64);
  let s5 = v128.load(sums, 80);
  let s6 = v128.load(sums, 96);
  let s7 = v128.load(sums, 112);
  for (const end = getAddress(matrix, count * HIDDEN_UNIT_COUNT); matrix < end; matrix += 128) {
    const scale = v128.load32_splat(scales);
    scales = getAddress(scales, scaleStride);
    s0 = multiplyAdd(v128.load(matrix), scale, s0);
    s1 = multiplyAdd(v128.load(matrix, 16), scale, s1);
    s2 = multiplyAdd(v128.load(matrix, 32), scale, s2);
    s3 = multiplyAdd(v128.load(matrix, 48), scale, s3);
    s4 = multiplyAdd(v128.load(matrix, 64), scale, s4);
    s5 = multiplyAdd(v128.load(matrix, 80), scale, s5);
    s6 = multiplyAdd(v128.load(matrix, 96), scale, s6);
    s7 = multiplyAdd(v128.load(matrix, 112), scale, s7);
  }
  v128.store(sums, s0);
  v128.store(sums, s1, 16);
  v128.store(sums, s2, 32);
  v128.store(sums, s3, 48);
  v128.store(sums, s4, 64);
  v128.store(sums, s5, 80);
  v128.store(sums, s6, 96);
  v128.store(sums, s7, 112);
}

export function computeNetworkScores(
  rows: usize,
  count: u32,
  width: u32,
  weights: usize,
  hidden: usize,
  out: usize,
): void {
  const outputWeights = getAddress(weights, width * HIDDEN_UNIT_COUNT);
  const zero = f32x4.splat(0);
  for (let row: u32 = 0; row < count; row++) {
    const inputs = getAddress(rows, row * width);
    const activations = getAddress(hidden, row * HIDDEN_UNIT_COUNT);
    fillFloats(activations, 0, HIDDEN_UNIT_COUNT);
    inline.always(addScaledUnitRows(activations, weights, width, inputs, 1));
    let score = zero;
    for (let offset: usize = 0; offset < 128; offset += 16) {
      const activation = f32x4.pmax(v128.load(activations + offset), zero);
      v128.store(activations + offset, activation);
      score = multiplyAdd(activation, v128.load(outputWeights + offset), score);
    }
    store<f32>(
      getAddress(out, row),
      sumLanes(score) + computeDot(inputs, getAddress(outputWeights, HIDDEN_UNIT_COUNT), width),
    );
  }
}

/**
 * Adds to `gradient`, given the loss's derivative for each row's score. Overwrites `hidden`, which
 * `computeNetworkScores` filled.
 */
export function accumulateNetworkGradient(
  rows: usize,
  count: u32,
  width: u32,
  weights: usize,
  hidden: usize,
  scoreGradients: usize,
  gradient: usize,
): void {
  const zero = f32x4.splat(0);
  for (let row: u32 = 0; row < count; row++) {
    const scoreGradient = load<f32>(getAddress(scoreGradients, row));
    const activations = getAddress(hidden, row * HIDDEN_UNIT_COUNT);
    addScaled(getAddress(gradient, width * HIDDEN_UNIT_COUNT), activations, scoreGradient, HIDDEN_UNIT_COUNT);
    addScaled(
      getAddress(gradient, (width + 1) * HIDDEN_UNIT_COUNT),
      getAddress(rows, row * width),
      scoreGradient,
      width,
    );
    for (let offset: usize = 0; offset < 128; offset += 16) {
      const hiddenGradient = f32x4.mul(
        v128.load(getAddress(weights, width * HIDDEN_UNIT_COUNT) + offset),
        f32x4.splat(scoreGradient),
      );
      v128.store(activations + offset, v128.and(hiddenGradient, f32x4.gt(v128.load(activations + offset), zero)));
    }
  }
  for (let input: u32 = 0; input < width; input++)
    addScaledUnitRows(getAddress(gradient, input * HIDDEN_UNIT_COUNT), hidden, count, getAddress(rows, input), width);
}
