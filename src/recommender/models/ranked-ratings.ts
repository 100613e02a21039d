import { decodeRating } from '../../math/heap-ratings.ts';
import { declareRangeKernel, type HeapArray, type HeapFloats, type HeapIndexes } from '../../math/kernels.ts';
import type { Biases } from './damped-biases.ts';
import type { TrainingContext } from './trainer.ts';
import { MIN_LIKED_RATING, toImplicitWeight } from './user-history.ts';

/**
 * A user's pair count is quadratic in their rating count, and users who rate everything carry little signal about any
 * pair.
 */
const MAX_HISTORY_LENGTH = 2500;
/** A residual, which is the rating minus both biases, is quantized to six bits, in steps of 1/8. */
const RESIDUAL_LEVEL_COUNT = 64;
const LEVELS_PER_RATING_UNIT = 8;
const EXCLUDED_USER = 2 ** 32 - 1;
/** Each row ends in this many cells with the maximum rank, so that a kernel can look ahead. */
const SENTINEL_COUNT = 4;

const writeRankedCells =
  declareRangeKernel<
    [
      wordCount: number,
      indptr: HeapIndexes,
      ratings: HeapIndexes,
      ranks: HeapArray,
      expectedRatings: HeapFloats,
      users: HeapIndexes,
      cells: HeapIndexes,
    ]
  >('writeRankedCells');
const sumRankedRatings =
  declareRangeKernel<
    [
      items: HeapIndexes,
      indptr: HeapIndexes,
      ratings: HeapIndexes,
      expectedRatings: HeapFloats,
      users: HeapIndexes,
      table: HeapFloats,
      sums: HeapArray,
    ]
  >('sumRankedRatings');

/** The users' rows sorted by item rank, so that each row starts with its most popular items. */
export interface RankedRatings {
  /**
   * For each user, the start index of their cells (`EXCLUDED_USER` if they are excluded), then their bias as an f32.
   */
  users: HeapIndexes;
  /** A rank in the upper 16 bits, and a row of `table` in the lower 16. */
  cells: HeapIndexes;
  /** (implicit weight, implicit weight, like, residual), at row rating code * `RESIDUAL_LEVEL_COUNT` + level. */
  table: HeapFloats;
  /**
   * By rank, the sums over the item's users of the implicit weight, its square, the like indicator and the squared
   * residual.
   */
  sums: Record<'implicitWeights' | 'squares' | 'likes' | 'residuals', Float64Array>;
  /** By rank, the mean rating plus the item's bias. */
  expectedRatings: HeapFloats;
}

function buildCellTable(): Float32Array {
  const table = new Float32Array(4 * 256 * RESIDUAL_LEVEL_COUNT);
  for (let row = 0; row < 256 * RESIDUAL_LEVEL_COUNT; row++) {
    const rating = decodeRating(Math.floor(row / RESIDUAL_LEVEL_COUNT));
    table.fill(toImplicitWeight(rating), 4 * row, 4 * row + 2);
    table[4 * row + 2] = Number(rating >= MIN_LIKED_RATING);
    table[4 * row + 3] = ((row % RESIDUAL_LEVEL_COUNT) - RESIDUAL_LEVEL_COUNT / 2) / LEVELS_PER_RATING_UNIT;
  }
  return table;
}

/** `items` maps each rank to its item. Ratings of other items are omitted. */
export async function uploadRankedRatings(
  { pool, byUser, byItem }: TrainingContext,
  items: Uint32Array,
  biases: Biases,
): Promise<RankedRatings> {
  const users = pool.allocateIndexes(2 * byUser.rowCount);
  const cells = pool.allocateIndexes(byUser.ratings.length + SENTINEL_COUNT * byUser.rowCount);
  const table = pool.upload(buildCellTable());
  const expectedRatings = pool.upload(Float32Array.from(items, (item) => biases.mean + biases.byItem[item]));
  const ranks = pool.upload(new Int32Array(byItem.rowCount).fill(-1));
  const sums = pool.allocate<Float64Array>(Float64Array, 4 * items.length);
  items.forEach((item, rank) => (ranks.view[item] = rank));
  const userIndptr = byUser.indptr.view;
  new Uint32Array(biases.byUser.buffer).forEach((bits, user) => {
    const isExcluded = userIndptr[user + 1] - userIndptr[user] > MAX_HISTORY_LENGTH;
    users.view[2 * user] = isExcluded ? EXCLUDED_USER : userIndptr[user] + SENTINEL_COUNT * user;
    users.view[2 * user + 1] = bits;
  });

  const wordCount = Math.ceil(items.length / 64);
  const userRange = { count: byUser.rowCount, chunkSize: 256, scratchBytes: (8 + 4 * 64) * wordCount };
  await pool.run(
    writeRankedCells,
    userRange,
    wordCount,
    byUser.indptr,
    byUser.ratings,
    ranks,
    expectedRatings,
    users,
    cells,
  );
  const rankRange = { count: items.length, chunkSize: 16 };
  await pool.run(
    sumRankedRatings,
    rankRange,
    pool.upload(items),
    byItem.indptr,
    byItem.ratings,
    expectedRatings,
    users,
    table,
    sums,
  );
  const [implicitWeights, squares, likes, residuals] = [0, 1, 2, 3].map((column) =>
    Float64Array.from(items, (_, rank) => sums.view[4 * rank + column]),
  );
  return { users, cells, table, expectedRatings, sums: { implicitWeights, squares, likes, residuals } };
}
