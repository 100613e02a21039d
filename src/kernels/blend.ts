// Operations on per-item scores, where NaN is a missing score. Heap arrays are zero-padded to a whole SIMD vector.
import { getAddress } from './shared/simd';

/** Returns the maximum score outside `excludedItems`, or 0 if none is positive. Overwrites `scores`. */
export function findMaxScore(scores: usize, count: u32, excludedItems: usize, excludedCount: u32): f32 {
  for (let index: u32 = 0; index < excludedCount; index++)
    store<f32>(getAddress(scores, load<u32>(getAddress(excludedItems, index))), 0);
  let maxima = f32x4.splat(0);
  // pmax returns its first argument unless the second is greater, which is never true of NaN.
  for (let item: u32 = 0; item < count; item += 4) maxima = f32x4.pmax(maxima, v128.load(getAddress(scores, item)));
  return max(
    max(f32x4.extract_lane(maxima, 0), f32x4.extract_lane(maxima, 1)),
    max(f32x4.extract_lane(maxima, 2), f32x4.extract_lane(maxima, 3)),
  );
}

export function addScaledScores(sums: usize, scale: f32, scores: usize, count: u32): void {
  for (let item: u32 = 0; item < count; item += 4) {
    const scaled = f32x4.mul(v128.load(getAddress(scores, item)), f32x4.splat(scale));
    v128.store(
      getAddress(sums, item),
      f32x4.add(v128.load(getAddress(sums, item)), v128.and(scaled, f32x4.eq(scaled, scaled))),
    );
  }
}
