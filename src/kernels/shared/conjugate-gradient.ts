// A few conjugate-gradient steps on (G + D + sum of w y y') x = b, where G is dense and optional, and D is diagonal.
// The vectors y are packed (see packed.ts), with per-column scales `columnScales`.
import { addVectors, computeBlockDots, ROUNDED_BYTES, roundVector } from './packed';
import { addScaled, computeDot, getAddress, multiplyAdd, multiplyRows, sumLanes } from './simd';
import { BLOCK_BYTES, getBlockEnd, RHS_WEIGHTS_OFFSET, SCRATCH_OFFSET, WEIGHTS_OFFSET } from './terms';

// The solver's vectors, in this order at the start of its workspace. The caller fills the first three.
/** b minus the matrix times x. */
export const RESIDUAL: u32 = 0;
export const DIAGONAL: u32 = 1;
/** Approximates the inverse of the matrix's diagonal. A zero keeps that element of x fixed. */
export const PRECONDITIONER: u32 = 2;
const DIRECTION: u32 = 3;
const MATRIX_PRODUCT: u32 = 4;
const WORKSPACE_VECTOR_COUNT: u32 = 5;

/** The terms follow the vectors, with the buffer for rounded values immediately before them. */
export function getTermsAddress(workspace: usize, width: u32): usize {
  return getAddress(workspace, WORKSPACE_VECTOR_COUNT * width) + ROUNDED_BYTES;
}

/** out += sum of (rhsScale * t - w (y . vector)) y. */
export function addTermResiduals(
  terms: usize,
  end: usize,
  columnScales: usize,
  vector: usize,
  rhsScale: f32,
  width: u32,
  out: usize,
): void {
  const rounded = terms - ROUNDED_BYTES;
  const productScale = roundVector(vector, columnScales, width, rounded);
  const rhsScales = f32x4.splat(rhsScale);
  for (let block = terms; block < end; block += BLOCK_BYTES) {
    const blockEnd = getBlockEnd(block, end);
    inline.always(computeBlockDots(block, blockEnd, rounded, productScale, width));
    for (let group = block; group < blockEnd; group += 16) {
      const weighted = f32x4.mul(v128.load(group, WEIGHTS_OFFSET), v128.load(group, SCRATCH_OFFSET));
      v128.store(
        group,
        f32x4.sub(f32x4.mul(v128.load(group, RHS_WEIGHTS_OFFSET), rhsScales), weighted),
        SCRATCH_OFFSET,
      );
    }
    inline.always(addVectors(block, blockEnd, SCRATCH_OFFSET, columnScales, width, rounded, out));
  }
}

/** The sum of w (y . vector)^2. */
function computeTermCurvature(terms: usize, end: usize, columnScales: usize, vector: usize, width: u32): f32 {
  const rounded = terms - ROUNDED_BYTES;
  const productScale = roundVector(vector, columnScales, width, rounded);
  let sum = f32x4.splat(0);
  for (let block = terms; block < end; block += BLOCK_BYTES) {
    const blockEnd = getBlockEnd(block, end);
    inline.always(computeBlockDots(block, blockEnd, rounded, productScale, width));
    for (let group = block; group < blockEnd; group += 16) {
      const dots = v128.load(group, SCRATCH_OFFSET);
      sum = multiplyAdd(f32x4.mul(dots, dots), v128.load(group, WEIGHTS_OFFSET), sum);
    }
  }
  return sumLanes(sum);
}

/** out = -(G + D) vector. */
export function computeNegatedRegularizer(gram: usize, diagonal: usize, vector: usize, width: u32, out: usize): void {
  if (gram) multiplyRows(gram, width, width, vector, out);
  for (let offset: usize = 0; offset < width << 2; offset += 16) {
    const dense = gram ? v128.load(out + offset) : f32x4.splat(0);
    v128.store(out + offset, f32x4.neg(multiplyAdd(v128.load(diagonal + offset), v128.load(vector + offset), dense)));
  }
}

export function runConjugateGradient(
  x: usize,
  terms: usize,
  end: usize,
  columnScales: usize,
  gram: usize,
  workspace: usize,
  width: u32,
  stepCount: u32,
): void {
  const residual = getAddress(workspace, RESIDUAL * width);
  const preconditioner = getAddress(workspace, PRECONDITIONER * width);
  const direction = getAddress(workspace, DIRECTION * width);
  const matrixProduct = getAddress(workspace, MATRIX_PRODUCT * width);
  let previousError: f32 = 0;
  for (let step: u32 = 0; step < stepCount; step++) {
    for (let offset: usize = 0; offset < width << 2; offset += 16) {
      v128.store(matrixProduct + offset, f32x4.mul(v128.load(residual + offset), v128.load(preconditioner + offset)));
    }
    const error = computeDot(residual, matrixProduct, width);
    if (!(error > 1e-20)) return;
    if (step) addScaled(matrixProduct, direction, error / previousError, width);
    for (let offset: usize = 0; offset < width << 2; offset += 16)
      v128.store(direction + offset, v128.load(matrixProduct + offset));
    previousError = error;

    computeNegatedRegularizer(gram, getAddress(workspace, DIAGONAL * width), direction, width, matrixProduct);
    // No residual is needed after the last step, which halves its work.
    const isLast = step + 1 === stepCount;
    if (!isLast) addTermResiduals(terms, end, columnScales, direction, 0, width, matrixProduct);
    const curvature =
      (isLast ? computeTermCurvature(terms, end, columnScales, direction, width) : 0) -
      computeDot(direction, matrixProduct, width);
    addScaled(x, direction, error / curvature, width);
    addScaled(residual, matrixProduct, error / curvature, width);
  }
}
