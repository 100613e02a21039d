// Matrices are row-major f32, with rows `stride` values apart. `stride` is a multiple of 4 and at least `size`.
import { addScaled, computeDot, getAddress, multiplyAdd } from './simd';

/** Rounding error can make the pivot of a nearly singular matrix negative. */
const MIN_PIVOT: f32 = 1e-12;

function subtractFrom(destination: usize, values: v128): void {
  v128.store(destination, f32x4.sub(v128.load(destination), values));
}

/**
 * Subtracts the contribution of the rows before `row` from it and from the next row, starting at its diagonal. Two
 * rows share each load.
 */
function eliminateRowPair(matrix: usize, row: u32, width: u32, stride: u32): void {
  const rowBytes = (stride as usize) << 2;
  const target = matrix + row * rowBytes;
  const diagonal = (row as usize) << 2;
  const end = (width as usize) << 2;
  let column = diagonal & ~15;
  for (; column + 64 <= end; column += 64) {
    let a0 = f32x4.splat(0);
    let a1 = a0;
    let a2 = a0;
    let a3 = a0;
    let b0 = a0;
    let b1 = a0;
    let b2 = a0;
    let b3 = a0;
    for (let previousRow = matrix; previousRow < target; previousRow += rowBytes) {
      const firstScale = v128.load32_splat(previousRow + diagonal);
      const secondScale = v128.load32_splat(previousRow + diagonal, 4);
      let values = v128.load(previousRow + column);
      a0 = multiplyAdd(values, firstScale, a0);
      b0 = multiplyAdd(values, secondScale, b0);
      values = v128.load(previousRow + column, 16);
      a1 = multiplyAdd(values, firstScale, a1);
      b1 = multiplyAdd(values, secondScale, b1);
      values = v128.load(previousRow + column, 32);
      a2 = multiplyAdd(values, firstScale, a2);
      b2 = multiplyAdd(values, secondScale, b2);
      values = v128.load(previousRow + column, 48);
      a3 = multiplyAdd(values, firstScale, a3);
      b3 = multiplyAdd(values, secondScale, b3);
    }
    const first = target + column;
    const second = first + rowBytes;
    subtractFrom(first, a0);
    subtractFrom(first + 16, a1);
    subtractFrom(first + 32, a2);
    subtractFrom(first + 48, a3);
    subtractFrom(second, b0);
    subtractFrom(second + 16, b1);
    subtractFrom(second + 32, b2);
    subtractFrom(second + 48, b3);
  }
  for (; column < end; column += 16) {
    let a = f32x4.splat(0);
    let b = a;
    for (let previousRow = matrix; previousRow < target; previousRow += rowBytes) {
      const values = v128.load(previousRow + column);
      a = multiplyAdd(values, v128.load32_splat(previousRow + diagonal), a);
      b = multiplyAdd(values, v128.load32_splat(previousRow + diagonal, 4), b);
    }
    subtractFrom(target + column, a);
    subtractFrom(target + rowBytes + column, b);
  }
}

/** Divides an eliminated row by the root of its pivot, and clears the rest of the pivot's SIMD vector before it. */
function normalizeRow(values: usize, row: u32, width: u32): void {
  const root = sqrt<f32>(max<f32>(load<f32>(getAddress(values, row)), MIN_PIVOT));
  const scale = f32x4.splat(1 / root);
  for (let column = row & ~3; column < width; column += 4) {
    v128.store(getAddress(values, column), f32x4.mul(v128.load(getAddress(values, column)), scale));
  }
  for (let column = row & ~3; column < row; column++) store<f32>(getAddress(values, column), 0);
  store<f32>(getAddress(values, row), root);
}

/**
 * Replaces the upper triangle of a positive definite A with U, where A = U'U. The lower triangle is ignored and
 * overwritten.
 */
export function computeCholeskyFactor(matrix: usize, size: u32, stride: u32): void {
  const width = (size + 3) & ~3;
  for (let row: u32 = 0; row < size; row++)
    for (let column = size; column < width; column++) store<f32>(getAddress(matrix, row * stride + column), 0);
  // The first row needs no elimination, so it is the unpaired one of an odd `size`.
  if (size & 1) normalizeRow(matrix, 0, width);
  for (let row = size & 1; row < size; row += 2) {
    const first = getAddress(matrix, row * stride);
    const second = getAddress(first, stride);
    const start = (row + 1) & ~3;
    eliminateRowPair(matrix, row, width, stride);
    normalizeRow(first, row, width);
    addScaled(
      getAddress(second, start),
      getAddress(first, start),
      -load<f32>(getAddress(first, row + 1)),
      width - start,
    );
    normalizeRow(second, row + 1, width);
  }
}

/** Replaces b with z, where U'z = b. The capacity of `vector` is `size` rounded up to a multiple of 4. */
export function solveForward(factor: usize, size: u32, stride: u32, vector: usize): void {
  const width = (size + 3) & ~3;
  for (let row = size; row < width; row++) store<f32>(getAddress(vector, row), 0);
  for (let row: u32 = 0; row < size; row++) {
    const values = getAddress(factor, row * stride);
    const firstColumn = row & ~3;
    const solved = load<f32>(getAddress(vector, row)) / load<f32>(getAddress(values, row));
    addScaled(getAddress(vector, firstColumn), getAddress(values, firstColumn), -solved, width - firstColumn);
    store<f32>(getAddress(vector, row), solved);
  }
}

/** Replaces b with x, where U'U x = b. The capacity of `vector` is `size` rounded up to a multiple of 4. */
export function solveCholesky(factor: usize, size: u32, stride: u32, vector: usize): void {
  const width = (size + 3) & ~3;
  solveForward(factor, size, stride, vector);
  for (let row = size; row-- > 0;) {
    const values = getAddress(factor, row * stride);
    const firstColumn = row & ~3;
    const target = load<f32>(getAddress(vector, row));
    store<f32>(getAddress(vector, row), 0);
    const partialSum = computeDot(
      getAddress(values, firstColumn),
      getAddress(vector, firstColumn),
      width - firstColumn,
    );
    store<f32>(getAddress(vector, row), (target - partialSum) / load<f32>(getAddress(values, row)));
  }
}
