// Training reads the other side's vectors packed as 16-bit integers, each times its column's scale. That halves the
// bytes to fetch, and one instruction multiplies eight values. The other operand is rounded to integers too.
import { multiplyAdd, sumLanes } from './simd';
import { SCRATCH_OFFSET } from './terms';

/** Buffer size for a rounded vector followed by a block's rounded scales. */
export const ROUNDED_BYTES: usize = 256;
const ROUNDED_SCALES_OFFSET: usize = 128;

/** Rounds `values` times `scales` to the nearest 32-bit integers. */
function roundScaled(values: v128, scales: v128): v128 {
  // Adding 1.5 * 2^23 leaves the integer in the low bits, far faster than WebAssembly's own conversion.
  const magic = f32x4.splat(12582912);
  return i32x4.sub(multiplyAdd(values, scales, magic), magic);
}

function packScaled(first: v128, second: v128, scale: v128): v128 {
  return i16x8.narrow_i32x4_s(roundScaled(first, scale), roundScaled(second, scale));
}

/** Packs eight values as multiples of the eight scales at `columnScales`. */
export function packColumns(columnScales: usize, first: v128, second: v128): v128 {
  return packScaled(
    f32x4.div(first, v128.load(columnScales)),
    f32x4.div(second, v128.load(columnScales, 16)),
    f32x4.splat(1),
  );
}

/**
 * Returns the quantization step at which `magnitudes` sum to less than 2^15, so that no sum of products with packed
 * values overflows.
 */
function computeStepSize(magnitudes: v128): f32 {
  return sumLanes(magnitudes) * (1 / (32700 as f32)) + 1e-30;
}

/** Rounds `vector` for `computeBlockDots`, and returns the quantization step of the products. */
export function roundVector(vector: usize, columnScales: usize, width: u32, rounded: usize): f32 {
  let magnitudes = f32x4.splat(0);
  for (let offset: usize = 0; offset < width << 2; offset += 32) {
    const first = f32x4.mul(f32x4.abs(v128.load(vector + offset)), v128.load(columnScales + offset));
    magnitudes = f32x4.add(
      magnitudes,
      multiplyAdd(f32x4.abs(v128.load(vector + offset, 16)), v128.load(columnScales + offset, 16), first),
    );
  }
  const stepSize = computeStepSize(magnitudes);
  const scale = f32x4.splat(1 / stepSize);
  for (let offset: usize = 0; offset < width << 2; offset += 32) {
    const first = f32x4.mul(v128.load(vector + offset), v128.load(columnScales + offset));
    const second = f32x4.mul(v128.load(vector + offset, 16), v128.load(columnScales + offset, 16));
    v128.store(rounded + (offset >> 1), inline.always(packScaled(first, second, scale)));
  }
  return stepSize;
}

/** The dot product over 32 values, as four partial sums. */
function computePartialDot(y: usize, p0: v128, p1: v128, p2: v128, p3: v128): v128 {
  const first = i32x4.add(i32x4.dot_i16x8_s(v128.load(y), p0), i32x4.dot_i16x8_s(v128.load(y, 16), p1));
  const second = i32x4.add(i32x4.dot_i16x8_s(v128.load(y, 32), p2), i32x4.dot_i16x8_s(v128.load(y, 48), p3));
  return i32x4.add(first, second);
}

function reducePair(a: v128, b: v128): v128 {
  return i32x4.add(i32x4.shuffle(a, b, 0, 4, 1, 5), i32x4.shuffle(a, b, 2, 6, 3, 7));
}

/**
 * Stores the dot product of each of a block's packed vectors with `rounded` in its scratch slot. `width` is 32 or 64.
 */
export function computeBlockDots(block: usize, end: usize, rounded: usize, stepSize: f32, width: u32): void {
  const p0 = v128.load(rounded);
  const p1 = v128.load(rounded, 16);
  const p2 = v128.load(rounded, 32);
  const p3 = v128.load(rounded, 48);
  const p4 = v128.load(rounded, 64);
  const p5 = v128.load(rounded, 80);
  const p6 = v128.load(rounded, 96);
  const p7 = v128.load(rounded, 112);
  const stepSizes = f32x4.splat(stepSize);
  for (let term = block; term < end; term += 16) {
    let a = inline.always(computePartialDot(load<usize>(term), p0, p1, p2, p3));
    let b = inline.always(computePartialDot(load<usize>(term, 4), p0, p1, p2, p3));
    if (width > 32) {
      a = i32x4.add(a, inline.always(computePartialDot(load<usize>(term) + 64, p4, p5, p6, p7)));
      b = i32x4.add(b, inline.always(computePartialDot(load<usize>(term, 4) + 64, p4, p5, p6, p7)));
    }
    const ab = inline.always(reducePair(a, b));
    a = inline.always(computePartialDot(load<usize>(term, 8), p0, p1, p2, p3));
    b = inline.always(computePartialDot(load<usize>(term, 12), p0, p1, p2, p3));
    if (width > 32) {
      a = i32x4.add(a, inline.always(computePartialDot(load<usize>(term, 8) + 64, p4, p5, p6, p7)));
      b = i32x4.add(b, inline.always(computePartialDot(load<usize>(term, 12) + 64, p4, p5, p6, p7)));
    }
    const cd = inline.always(reducePair(a, b));
    const sums = i32x4.add(i64x2.shuffle(ab, cd, 0, 2), i64x2.shuffle(ab, cd, 1, 3));
    v128.store(term, f32x4.mul(f32x4.convert_i32x4_s(sums), stepSizes), SCRATCH_OFFSET);
  }
}

function roundScales(scales: usize, bytes: usize, destination: usize): f32 {
  let magnitudes = f32x4.splat(0);
  for (let offset: usize = 0; offset < bytes; offset += 16)
    magnitudes = f32x4.add(magnitudes, f32x4.abs(v128.load(scales + offset)));
  const stepSize = computeStepSize(magnitudes);
  const scale = f32x4.splat(1 / stepSize);
  for (let offset: usize = 0; offset < bytes; offset += 32) {
    v128.store(
      destination + (offset >> 1),
      inline.always(packScaled(v128.load(scales + offset), v128.load(scales + offset, 16), scale)),
    );
  }
  return stepSize;
}

function addLowHalf(sums: v128, a: v128, b: v128, scales: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11), scales));
}

function addHighHalf(sums: v128, a: v128, b: v128, scales: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15), scales));
}

function addSums(out: usize, columnScales: usize, stepSize: v128, sums: v128): void {
  v128.store(
    out,
    multiplyAdd(f32x4.mul(f32x4.convert_i32x4_s(sums), stepSize), v128.load(columnScales), v128.load(out)),
  );
}

/**
 * Adds to `out` the packed vector at each address of `block`, times the value at offset `slot`. Each
 * iteration processes two terms, and 32 values of each.
 */
export function addVectors(
  block: usize,
  end: usize,
  slot: usize,
  columnScales: usize,
  width: u32,
  rounded: usize,
  out: usize,
): void {
  const stepSize = f32x4.splat(inline.always(roundScales(block + slot, end - block, rounded + ROUNDED_SCALES_OFFSET)));
  for (let offset: usize = 0; offset < width << 1; offset += 64) {
    let s0 = i32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    let s4 = s0;
    let s5 = s0;
    let s6 = s0;
    let s7 = s0;
    for (let term = block, pair = rounded; term < end; term += 8, pair += 4) {
      const first = load<usize>(term) + offset;
      const second = load<usize>(term, 4) + offset;
      const scales = v128.load32_splat(pair, ROUNDED_SCALES_OFFSET);
      let a = v128.load(first);
      let b = v128.load(second);
      s0 = inline.always(addLowHalf(s0, a, b, scales));
      s1 = inline.always(addHighHalf(s1, a, b, scales));
      a = v128.load(first, 16);
      b = v128.load(second, 16);
      s2 = inline.always(addLowHalf(s2, a, b, scales));
      s3 = inline.always(addHighHalf(s3, a, b, scales));
      a = v128.load(first, 32);
      b = v128.load(second, 32);
      s4 = inline.always(addLowHalf(s4, a, b, scales));
      s5 = inline.always(addHighHalf(s5, a, b, scales));
      a = v128.load(first, 48);
      b = v128.load(second, 48);
      s6 = inline.always(addLowHalf(s6, a, b, scales));
      s7 = inline.always(addHighHalf(s7, a, b, scales));
    }
    const destination = out + 2 * offset;
    const sliceScales = columnScales + 2 * offset;
    inline.always(addSums(destination, sliceScales, stepSize, s0));
    inline.always(addSums(destination + 16, sliceScales + 16, stepSize, s1));
    inline.always(addSums(destination + 32, sliceScales + 32, stepSize, s2));
    inline.always(addSums(destination + 48, sliceScales + 48, stepSize, s3));
    inline.always(addSums(destination + 64, sliceScales + 64, stepSize, s4));
    inline.always(addSums(destination + 80, sliceScales + 80, stepSize, s5));
    inline.always(addSums(destination + 96, sliceScales + 96, stepSize, s6));
    inline.always(addSums(destination + 112, sliceScales + 112, stepSize, s7));
  }
}
