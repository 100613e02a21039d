// One side's update in variational Bayesian matrix factorization. A rating is mean + x.y plus noise whose precision is
// `noisePrecision` times the relative precisions of its row and its column. Every element of x and y has its own normal
// posterior.
import {
  addTermResiduals,
  DIAGONAL,
  getTermsAddress,
  PRECONDITIONER,
  RESIDUAL,
  runConjugateGradient,
} from './shared/conjugate-gradient';
import { addVectors, packColumns, ROUNDED_BYTES } from './shared/packed';
import { decodeIndex, decodeRating } from './shared/ratings';
import { addScaled, fillFloats, getAddress, multiplyAdd, sumLanes } from './shared/simd';
import { BLOCK_BYTES, getBlockEnd, padTerms, SCRATCH_OFFSET, setTerm, WEIGHTS_OFFSET } from './shared/terms';

/** The other side's variances and mean squares are summed over at most this many of a row's ratings. */
const MAX_MOMENT_SAMPLE_COUNT: u32 = 128;

function squareLanes(vector: v128): v128 {
  return f32x4.mul(vector, vector);
}

/** Returns a block's sum of w e^2, from the w e that `addTermResiduals` stores in the scratch slots. */
function sumSquaredResiduals(block: usize, end: usize): f32 {
  let sum = f32x4.splat(0);
  for (let group = block; group < end; group += 16) {
    const weights = f32x4.add(v128.load(group, WEIGHTS_OFFSET), f32x4.splat(1e-20));
    sum = f32x4.add(sum, f32x4.div(squareLanes(v128.load(group, SCRATCH_OFFSET)), weights));
  }
  return sumLanes(sum);
}

/**
 * Adds the weighted packed moments of an evenly spaced sample of a row's `count` ratings to `out`, and returns the
 * sample's sum of weights. Overwrites `terms`.
 */
function addSampledMoments(
  rowRatings: usize,
  count: u32,
  packedMoments: usize,
  momentScales: usize,
  relativePrecisions: usize,
  width: u32,
  terms: usize,
  out: usize,
): f32 {
  const stride = (count + MAX_MOMENT_SAMPLE_COUNT - 1) / MAX_MOMENT_SAMPLE_COUNT;
  let sampleCount: u32 = 0;
  let weightSum: f32 = 0;
  for (let index: u32 = 0; index < count; index += stride) {
    const column = decodeIndex(load<u32>(getAddress(rowRatings, index)));
    const weight = load<f32>(getAddress(relativePrecisions, column));
    weightSum += weight;
    inline.always(setTerm(terms, sampleCount++, packedMoments + column * 4 * width, weight, 0));
  }
  const end = padTerms(terms, sampleCount);
  for (let block = terms; block < end; block += BLOCK_BYTES)
    addVectors(block, getBlockEnd(block, end), WEIGHTS_OFFSET, momentScales, 2 * width, terms - ROUNDED_BYTES, out);
  return weightSum;
}

/**
 * Updates the rows' `means`, `variances` and `offsets` (means minus prior means). Also writes each row's expected
 * weighted squared error before the step to `errors`, and its sum of weights to `weightSums`. Each row of
 * `packedOtherMoments` holds two packed vectors: the variances and the mean squares.
 */
export function updateVariationalRows(
  from: u32,
  to: u32,
  scratch: usize,
  indptr: usize,
  ratings: usize,
  means: usize,
  variances: usize,
  offsets: usize,
  relativePrecisions: usize,
  priorPrecisions: usize,
  errors: usize,
  weightSums: usize,
  packedOtherMeans: usize,
  packedOtherMoments: usize,
  columnScales: usize,
  otherRelativePrecisions: usize,
  width: u32,
  mean: f32,
  noisePrecision: f32,
  stepCount: u32,
  relaxationFactor: f32,
): void {
  const bytes = (width as usize) << 2;
  const delta = scratch;
  const workspace = scratch + bytes;
  const terms = getTermsAddress(workspace, width);
  const residual = getAddress(workspace, RESIDUAL * width);
  const diagonal = getAddress(workspace, DIAGONAL * width);
  const preconditioner = getAddress(workspace, PRECONDITIONER * width);
  for (let row = from; row < to; row++) {
    const x = getAddress(means, row * width);
    const variance = getAddress(variances, row * width);
    const offset = getAddress(offsets, row * width);
    const rowStart = load<u32>(getAddress(indptr, row));
    const count = load<u32>(getAddress(indptr, row + 1)) - rowStart;
    if (count === 0) continue;
    // The whole system is divided by this row's noise precision. The variances are accumulated in the diagonal, and the
    // mean squares in the preconditioner, which follows it.
    fillFloats(scratch, 0, 4 * width);
    const sampleWeightSum = addSampledMoments(
      getAddress(ratings, rowStart),
      count,
      packedOtherMoments,
      getAddress(columnScales, width),
      otherRelativePrecisions,
      width,
      terms,
      diagonal,
    );
    let weightSum: f32 = 0;
    for (let index: u32 = 0; index < count; index++) {
      const rating = load<u32>(getAddress(ratings, rowStart + index));
      const weight = load<f32>(getAddress(otherRelativePrecisions, decodeIndex(rating)));
      weightSum += weight;
      inline.always(
        setTerm(
          terms,
          index,
          packedOtherMeans + decodeIndex(rating) * 2 * width,
          weight,
          weight * (decodeRating(rating) - mean),
        ),
      );
    }
    const end = padTerms(terms, count);

    let squaredError: f32 = 0;
    addTermResiduals(terms, end, columnScales, x, 1, width, residual);
    for (let block = terms; block < end; block += BLOCK_BYTES)
      squaredError += sumSquaredResiduals(block, getBlockEnd(block, end));
    const sampleScale = f32x4.splat(weightSum / sampleWeightSum);
    const noiseVariance = f32x4.splat(1 / (noisePrecision * load<f32>(getAddress(relativePrecisions, row))));
    let varianceError = f32x4.splat(0);
    for (let byteOffset: usize = 0; byteOffset < bytes; byteOffset += 16) {
      const varianceSum = f32x4.mul(v128.load(diagonal + byteOffset), sampleScale);
      const moment = f32x4.mul(v128.load(preconditioner + byteOffset), sampleScale);
      const prior = f32x4.mul(v128.load(priorPrecisions + byteOffset), noiseVariance);
      const inverse = f32x4.div(f32x4.splat(1), f32x4.add(moment, prior));
      const regularizerGradient = multiplyAdd(
        varianceSum,
        v128.load(x + byteOffset),
        f32x4.mul(prior, v128.load(offset + byteOffset)),
      );
      v128.store(residual + byteOffset, f32x4.sub(v128.load(residual + byteOffset), regularizerGradient));
      v128.store(diagonal + byteOffset, f32x4.add(varianceSum, prior));
      v128.store(preconditioner + byteOffset, inverse);
      v128.store(variance + byteOffset, f32x4.mul(inverse, noiseVariance));
      varianceError = multiplyAdd(
        varianceSum,
        squareLanes(v128.load(x + byteOffset)),
        multiplyAdd(moment, v128.load(variance + byteOffset), varianceError),
      );
    }
    store<f32>(getAddress(errors, row), squaredError + sumLanes(varianceError));
    store<f32>(getAddress(weightSums, row), weightSum);

    runConjugateGradient(delta, terms, end, columnScales, 0, workspace, width, stepCount);
    addScaled(x, delta, relaxationFactor, width);
    addScaled(offset, delta, relaxationFactor, width);
  }
}

/** Packs the three vectors of the other side that `updateVariationalRows` reads. */
export function packMoments(
  from: u32,
  to: u32,
  _: usize,
  means: usize,
  variances: usize,
  width: u32,
  columnScales: usize,
  packedMeans: usize,
  packedMoments: usize,
): void {
  for (let row = from; row < to; row++) {
    for (let column: u32 = 0; column < width; column += 8) {
      const mean = getAddress(means, row * width + column);
      const variance = getAddress(variances, row * width + column);
      const target = packedMoments + row * 4 * width + 2 * column;
      const first = multiplyAdd(v128.load(mean), v128.load(mean), v128.load(variance));
      const second = multiplyAdd(v128.load(mean, 16), v128.load(mean, 16), v128.load(variance, 16));
      v128.store(
        packedMeans + 2 * (row * width + column),
        inline.always(packColumns(getAddress(columnScales, column), v128.load(mean), v128.load(mean, 16))),
      );
      v128.store(
        target,
        inline.always(
          packColumns(getAddress(columnScales, width + column), v128.load(variance), v128.load(variance, 16)),
        ),
      );
      v128.store(
        target + 2 * width,
        inline.always(packColumns(getAddress(columnScales, 2 * width + column), first, second)),
      );
    }
  }
}
