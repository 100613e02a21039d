// The terms of one least-squares problem. Each has a vector y, a weight w and a right-hand-side weight t, and adds w y
// y' to the matrix and t y to the right-hand side. They are stored in blocks of 64: the vectors' addresses, each w,
// each t, and one scratch slot per term. A block's vectors stay in the L1 cache between two passes.
import { getAddress, multiplyAdd } from './simd';

export const TERMS_PER_BLOCK: u32 = 64;
export const BLOCK_BYTES: usize = 1024;
export const WEIGHTS_OFFSET: usize = 256;
export const RHS_WEIGHTS_OFFSET: usize = 512;
export const SCRATCH_OFFSET: usize = 768;

function getTermAddress(terms: usize, index: u32): usize {
  return terms + ((index >> 6) << 10) + ((index & 63) << 2);
}

export function setTerm(terms: usize, index: u32, vector: usize, weight: f32, rhsWeight: f32): void {
  const term = inline.always(getTermAddress(terms, index));
  store<usize>(term, vector);
  store<f32>(term, weight, WEIGHTS_OFFSET);
  store<f32>(term, rhsWeight, RHS_WEIGHTS_OFFSET);
}

/** Pads the terms to a multiple of four with zero-weight terms, and returns their end address. */
export function padTerms(terms: usize, count: u32): usize {
  for (; count & 3; count++) setTerm(terms, count, load<usize>(terms), 0, 0);
  return getTermAddress(terms, count);
}

export function getBlockEnd(block: usize, end: usize): usize {
  return min(block + WEIGHTS_OFFSET, end);
}

/** Adds w y y' for each of a block's f32 vectors to the upper triangle of a square matrix, in tiles of four rows by eight columns. */
export function addOuterProducts(block: usize, end: usize, width: u32, matrix: usize): void {
  const rowBytes = (width as usize) << 2;
  for (let row: u32 = 0; row < width; row += 4) {
    for (let column = row & ~7; column < width; column += 8) {
      const first = getAddress(matrix, row * width + column);
      const second = first + rowBytes;
      const third = second + rowBytes;
      const fourth = third + rowBytes;
      let a0 = v128.load(first);
      let a1 = v128.load(first, 16);
      let b0 = v128.load(second);
      let b1 = v128.load(second, 16);
      let c0 = v128.load(third);
      let c1 = v128.load(third, 16);
      let d0 = v128.load(fourth);
      let d1 = v128.load(fourth, 16);
      for (let term = block; term < end; term += 4) {
        const weight = v128.load32_splat(term, WEIGHTS_OFFSET);
        const columnValues = getAddress(load<usize>(term), column);
        const rowValues = getAddress(load<usize>(term), row);
        const left = f32x4.mul(v128.load(columnValues), weight);
        const right = f32x4.mul(v128.load(columnValues, 16), weight);
        let scale = v128.load32_splat(rowValues);
        a0 = multiplyAdd(left, scale, a0);
        a1 = multiplyAdd(right, scale, a1);
        scale = v128.load32_splat(rowValues, 4);
        b0 = multiplyAdd(left, scale, b0);
        b1 = multiplyAdd(right, scale, b1);
        scale = v128.load32_splat(rowValues, 8);
        c0 = multiplyAdd(left, scale, c0);
        c1 = multiplyAdd(right, scale, c1);
        scale = v128.load32_splat(rowValues, 12);
        d0 = multiplyAdd(left, scale, d0);
        d1 = multiplyAdd(right, scale, d1);
      }
      v128.store(first, a0);
      v128.store(first, a1, 16);
      v128.store(second, b0);
      v128.store(second, b1, 16);
      v128.store(third, c0);
      v128.store(third, c1, 16);
      v128.store(fourth, d0);
      v128.store(fourth, d1, 16);
    }
  }
}
