// src/recommender/models/ranked-ratings.ts documents each array.
import { decodeIndex, decodeRating } from './shared/ratings';
import { getAddress } from './shared/simd';

/** `RESIDUAL_LEVEL_COUNT` is 64, and `LEVELS_PER_RATING_UNIT` is 8. */
function getTableRow(rating: u32, residual: f32): u32 {
  const level = i32(residual * 8 + 32.5);
  return ((rating & 255) << 6) | min(max(level, 0), 63);
}

/**
 * Writes each user's cells in rank order, followed by four sentinel cells. `ranks` holds each item's rank, or -1.
 * `scratch` holds a bit set of `wordCount` u64 words, and then a cell for each bit.
 */
export function writeRankedCells(
  from: u32,
  to: u32,
  scratch: usize,
  wordCount: u32,
  indptr: usize,
  ratings: usize,
  ranks: usize,
  expectedRatings: usize,
  users: usize,
  cells: usize,
): void {
  const cellsByRank = scratch + (wordCount << 3);
  for (let user = from; user < to; user++) {
    const start = load<i32>(users + (user << 3));
    if (start < 0) continue;
    const userBias = load<f32>(users + (user << 3), 4);
    memory.fill(scratch, 0, wordCount << 3);
    const rowOffsets = getAddress(indptr, user);
    for (let index = load<u32>(rowOffsets), end = load<u32>(rowOffsets, 4); index < end; index++) {
      const rating = load<u32>(getAddress(ratings, index));
      const rank = load<i32>(getAddress(ranks, decodeIndex(rating)));
      if (rank < 0) continue;
      const residual = decodeRating(rating) - userBias - load<f32>(getAddress(expectedRatings, rank));
      store<u32>(getAddress(cellsByRank, rank), (rank << 16) | inline.always(getTableRow(rating, residual)));
      const word = scratch + ((rank >> 6) << 3);
      store<u64>(word, load<u64>(word) | ((1 as u64) << (rank as u64)));
    }
    let cell = getAddress(cells, start);
    for (let word: u32 = 0; word < wordCount; word++) {
      for (let bits = load<u64>(scratch + (word << 3)); bits; bits &= bits - 1, cell += 4)
        store<u32>(cell, load<u32>(getAddress(cellsByRank, (word << 6) + u32(ctz(bits)))));
    }
    v128.store(cell, i32x4.splat(-1));
  }
}

/** Writes four f64 sums for each rank to `sums`, in the order of `RankedRatings.sums`. */
export function sumRankedRatings(
  from: u32,
  to: u32,
  _: usize,
  items: usize,
  indptr: usize,
  ratings: usize,
  expectedRatings: usize,
  users: usize,
  table: usize,
  sums: usize,
): void {
  for (let rank = from; rank < to; rank++) {
    const rowOffsets = getAddress(indptr, load<u32>(getAddress(items, rank)));
    const expectedRating = load<f32>(getAddress(expectedRatings, rank));
    let implicitWeights: f64 = 0;
    let squares: f64 = 0;
    let likes: f64 = 0;
    let residuals: f64 = 0;
    for (let index = load<u32>(rowOffsets), end = load<u32>(rowOffsets, 4); index < end; index++) {
      const rating = load<u32>(getAddress(ratings, index));
      const user = users + (decodeIndex(rating) << 3);
      if (load<i32>(user) < 0) continue;
      const tableRow = table + ((rating & 255) << 10);
      const implicitWeight = load<f32>(tableRow);
      const residual = decodeRating(rating) - load<f32>(user, 4) - expectedRating;
      implicitWeights += implicitWeight;
      squares += implicitWeight * implicitWeight;
      likes += load<f32>(tableRow, 8);
      residuals += residual * residual;
    }
    const out = sums + (rank << 5);
    store<f64>(out, implicitWeights);
    store<f64>(out, squares, 8);
    store<f64>(out, likes, 16);
    store<f64>(out, residuals, 24);
  }
}
