// Items are indexed by popularity rank: 0 is the most rated. src/recommender/models/co-ratings.ts documents each array.
// Each item pair is summed once, by the less rated item, which then writes a candidate score for the other.
import { getHeapScore, replaceHeapRoot } from './shared/top-k-heap';
import { decodeIndex, decodeRating } from './shared/ratings';
import { getAddress, getTriangleRow, multiplyAdd } from './shared/simd';

const PREFETCH_BYTES: usize = 64;

function addCell(sums: usize, cell: u32, table: usize, scale: v128): void {
  const sum = sums + ((cell >> 16) << 4);
  v128.store(sum, multiplyAdd(v128.load(table + ((cell & 0xffff) << 4)), scale, v128.load(sum)));
}

/**
 * WebAssembly has no prefetch instruction. These independent loads from the start of each user's row overlap their
 * cache misses. The caller must store the result, or the compiler removes the loads.
 */
function prefetchRows(first: usize, end: usize, users: usize, cells: usize): u32 {
  let checksum: u32 = 0;
  for (let ratingPointer = first; ratingPointer < end; ratingPointer += 4) {
    const row = getAddress(cells, max(load<i32>(users + (decodeIndex(load<u32>(ratingPointer)) << 3)), 0));
    checksum += load<u32>(row) + load<u32>(row, 64) + load<u32>(row, 128);
  }
  return checksum;
}

/**
 * For one target t and every item j up to it, over the users who rated both, with x the implicit weight, y the like
 * indicator and e the rating minus both biases: sums[j] = (sum x_t x_j, sum y_t x_j, sum x_t y_j, sum e_t e_j).
 */
function sumOverUsers(
  sums: usize,
  target: u32,
  first: usize,
  end: usize,
  itemBias: f32,
  users: usize,
  cells: usize,
  table: usize,
): void {
  const cellLimit = (target + 1) << 16;
  for (let ratingPointer = first; ratingPointer < end; ratingPointer += 4) {
    const rating = load<u32>(ratingPointer);
    const user = users + (decodeIndex(rating) << 3);
    const start = load<i32>(user);
    if (start < 0) continue;
    const residual = decodeRating(rating) - load<f32>(user, 4) - itemBias;
    const scale = f32x4.shuffle(v128.load(table + ((rating & 255) << 10)), f32x4.splat(residual), 0, 2, 0, 4);
    // The row is sorted by rank, and its sentinels terminate both loops.
    let cell = getAddress(cells, start);
    for (; load<u32>(cell, 12) < cellLimit; cell += 16) {
      inline.always(addCell(sums, load<u32>(cell), table, scale));
      inline.always(addCell(sums, load<u32>(cell, 4), table, scale));
      inline.always(addCell(sums, load<u32>(cell, 8), table, scale));
      inline.always(addCell(sums, load<u32>(cell, 12), table, scale));
    }
    for (; load<u32>(cell) < cellLimit; cell += 4) inline.always(addCell(sums, load<u32>(cell), table, scale));
  }
}

/** Inserts the highest of `count` contiguous scores into the top-k `heap`. `count` is a multiple of 4. */
function insertCandidateScores(heap: usize, size: u32, scores: usize, count: u32): void {
  for (let first: u32 = 0; first < count; first += 4) {
    if (!v128.any_true(f32x4.gt(v128.load(getAddress(scores, first)), v128.load32_splat(heap)))) continue;
    for (let index = first; index < first + 4; index++) {
      const score = load<f32>(getAddress(scores, index));
      if (score > getHeapScore(heap, 0)) replaceHeapRoot(heap, size, score, index);
    }
  }
}

function getHeapAddress(indptr: usize, pairs: usize, rank: u32): usize {
  return pairs + (load<u32>(getAddress(indptr, rank)) << 3);
}

function getHeapSize(indptr: usize, rank: u32): u32 {
  return load<u32>(getAddress(indptr, rank), 4) - load<u32>(getAddress(indptr, rank));
}

/**
 * Pairs each target of a batch with every item before it. The target retains its top predictors and neighbors among
 * them, and writes one row each to `liftCandidates` and `similarityCandidates`: its score as a predictor and as a
 * neighbor of each of those items. `width` is a multiple of 4 that is at least the batch's end.
 */
export function computeCoRatings(
  from: u32,
  to: u32,
  scratch: usize,
  batchStart: u32,
  width: u32,
  inputCount: u32,
  predictorIndptr: usize,
  predictors: usize,
  neighborIndptr: usize,
  neighbors: usize,
  liftCandidates: usize,
  similarityCandidates: usize,
  items: usize,
  itemIndptr: usize,
  itemRatings: usize,
  users: usize,
  cells: usize,
  table: usize,
  biases: usize,
  likeCounts: usize,
  meanImplicitWeights: usize,
  liftScales: usize,
  similarityScales: usize,
  gram: usize,
  shrinkage: f32,
  covarianceOffset: f32,
): void {
  const lifts = scratch + (width << 4);
  for (let row = from; row < to; row++) {
    const target = batchStart + row;
    const indptr = getAddress(itemIndptr, load<u32>(getAddress(items, target)));
    const first = getAddress(itemRatings, load<u32>(indptr));
    const end = getAddress(itemRatings, load<u32>(indptr, 4));
    memory.fill(scratch, 0, width << 4);
    for (let start = first; start < end; start += PREFETCH_BYTES) {
      const groupEnd = min(start + PREFETCH_BYTES, end);
      store<u32>(lifts, prefetchRows(start, groupEnd, users, cells));
      sumOverUsers(scratch, target, start, groupEnd, load<f32>(getAddress(biases, target)), users, cells, table);
    }
    if (target < inputCount) {
      const values = getTriangleRow(gram, target);
      for (let other: u32 = 0; other <= target; other++)
        store<f32>(getAddress(values, other), load<f32>(scratch + (other << 4)));
    }
    v128.store(scratch + (target << 4), f32x4.splat(0));

    const reverseLifts = getAddress(liftCandidates, row * width);
    const similarities = getAddress(similarityCandidates, row * width);
    for (let other: u32 = 0; other < width; other += 4) {
      const sums = scratch + (other << 4);
      const ab = f32x4.shuffle(v128.load(sums), v128.load(sums, 16), 0, 4, 1, 5);
      const cd = f32x4.shuffle(v128.load(sums, 32), v128.load(sums, 48), 0, 4, 1, 5);
      const ef = f32x4.shuffle(v128.load(sums), v128.load(sums, 16), 2, 6, 3, 7);
      const gh = f32x4.shuffle(v128.load(sums, 32), v128.load(sums, 48), 2, 6, 3, 7);
      v128.store(
        getAddress(lifts, other),
        computeLift(
          i64x2.shuffle(ab, cd, 1, 3),
          v128.load32_splat(getAddress(likeCounts, target)),
          v128.load(getAddress(meanImplicitWeights, other)),
          v128.load(getAddress(liftScales, other)),
        ),
      );
      v128.store(
        getAddress(reverseLifts, other),
        computeLift(
          i64x2.shuffle(ef, gh, 0, 2),
          v128.load(getAddress(likeCounts, other)),
          v128.load32_splat(getAddress(meanImplicitWeights, target)),
          v128.load32_splat(getAddress(liftScales, target)),
        ),
      );
      const support = i64x2.shuffle(ab, cd, 0, 2);
      const covariance = multiplyAdd(support, f32x4.splat(covarianceOffset), i64x2.shuffle(ef, gh, 1, 3));
      const scale = f32x4.mul(
        v128.load32_splat(getAddress(similarityScales, target)),
        v128.load(getAddress(similarityScales, other)),
      );
      const shrinkageFactor = f32x4.div(support, f32x4.add(support, f32x4.splat(shrinkage)));
      v128.store(getAddress(similarities, other), f32x4.mul(f32x4.mul(covariance, scale), shrinkageFactor));
    }
    insertCandidateScores(
      getHeapAddress(predictorIndptr, predictors, target),
      getHeapSize(predictorIndptr, target),
      lifts,
      min(width, inputCount),
    );
    insertCandidateScores(
      getHeapAddress(neighborIndptr, neighbors, target),
      getHeapSize(neighborIndptr, target),
      similarities,
      width,
    );
  }
}

/** The covariance of a target's likes with a predictor's implicit weights, divided by the predictor's norm. */
function computeLift(moment: v128, likeCounts: v128, meanImplicitWeight: v128, scale: v128): v128 {
  return f32x4.mul(f32x4.sub(moment, f32x4.mul(likeCounts, meanImplicitWeight)), scale);
}

/** Merges each item's column of `candidates` into its top-k heap. `candidates` has one row per target of the batch. */
export function mergeCandidates(
  from: u32,
  to: u32,
  _: usize,
  batchStart: u32,
  rowCount: u32,
  width: u32,
  candidates: usize,
  indptr: usize,
  pairs: usize,
): void {
  for (let rank = from; rank < to; rank++) {
    const heap = getHeapAddress(indptr, pairs, rank);
    for (let row: u32 = 0; row < rowCount; row++) {
      const score = load<f32>(getAddress(candidates, row * width + rank));
      if (score > getHeapScore(heap, 0)) replaceHeapRoot(heap, getHeapSize(indptr, rank), score, batchStart + row);
    }
  }
}
