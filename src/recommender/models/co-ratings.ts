import { buildIndptr } from '../../math/csr-matrix.ts';
import { declareRangeKernel, type HeapArray, type HeapFloats, type HeapIndexes } from '../../math/kernels.ts';
import { selectTopK } from '../../math/top-k.ts';
import type { Biases } from './damped-biases.ts';
import { uploadRankedRatings, type RankedRatings } from './ranked-ratings.ts';
import type { TrainingContext } from './trainer.ts';

/** Only this many of the most rated items get neighbors. */
const MAX_ITEM_COUNT = 20_000;
const MIN_RATING_COUNT = 3;
/** Only this many items serve as predictors, which bounds their Gram matrix at 134 MB for any catalog size. */
const MAX_INPUT_COUNT = 8192;
const NEIGHBOR_COUNT = 60;
const SHRINKAGE = 10;
/** Being rated by the same users makes two items slightly similar, even if their ratings are uncorrelated. */
const COVARIANCE_OFFSET = 0.3;
/**
 * The number of targets whose candidates are written before they are merged. It is a multiple of 4, and divides
 * `MAX_INPUT_COUNT`.
 */
const BATCH_SIZE = 128;
/** Fractions of the total running time, for progress reports. */
const [UPLOAD_TIME_FRACTION, PAIRING_TIME_FRACTION] = [0.05, 0.9];

/** Popular items are recommended most, and have enough data to support more predictors. */
const getPredictorCount = (rank: number): number => Math.round(48 + 300 / (1 + rank / 600));

/** Pairs of an f32 value and a u32 rank, read through either type. A value of zero marks an unused slot. */
export interface RankedValues {
  indptr: HeapIndexes;
  pairs: HeapIndexes;
}

/** The training input of the item-to-item models. Items are indexed by popularity rank: 0 is the most rated. */
export interface CoRatings {
  /** The item index for each rank. */
  items: Uint32Array;
  biases: Biases;
  /** The lower triangle of X'X over the inputs, where X holds the users' implicit weights. */
  gram: HeapFloats;
  /** For each item, the inputs that best predict a like of it, in descending rank, each with its entry of X'y. */
  predictors: RankedValues;
  /** For each item, the most similar items. */
  neighbors: RankedValues;
}

const computeCoRatings = declareRangeKernel<(number | HeapArray)[]>('computeCoRatings');
const mergeCandidates =
  declareRangeKernel<
    [batchStart: number, rows: number, width: number, candidates: HeapFloats, indptr: HeapIndexes, pairs: HeapIndexes]
  >('mergeCandidates');

const roundUpToSimdWidth = (count: number): number => 4 * Math.ceil(count / 4);

/** Returns the factor that scales an item's covariance with a target's likes. */
const computeLiftScale = (sumOfSquares: number): number => (sumOfSquares + 5) ** -0.5;

async function accumulateItemPairs(
  context: TrainingContext,
  rankedRatings: RankedRatings,
  coRatings: CoRatings,
  inputCount: number,
): Promise<void> {
  const { pool, byItem, itemCounts, onProgress } = context;
  const { items, gram, predictors, neighbors } = coRatings;
  const { sums } = rankedRatings;
  const uploadByRank = (getValue: (rank: number) => number): HeapFloats => {
    const values = pool.allocateFloats(roundUpToSimdWidth(items.length));
    values.view.set(Array.from(items, (_, rank) => getValue(rank)));
    return values;
  };
  const itemStatistics = [
    rankedRatings.expectedRatings,
    uploadByRank((rank) => sums.likes[rank]),
    uploadByRank((rank) => sums.implicitWeights[rank] / context.byUser.rowCount),
    uploadByRank((rank) => computeLiftScale(sums.squares[rank])),
    uploadByRank((rank) => (sums.residuals[rank] + COVARIANCE_OFFSET * sums.squares[rank] + 1) ** -0.5),
  ];
  const ratings = [
    pool.upload(items),
    byItem.indptr,
    byItem.ratings,
    rankedRatings.users,
    rankedRatings.cells,
    rankedRatings.table,
  ];
  const [lifts, similarities] = [0, 1].map(() => pool.allocateFloats(BATCH_SIZE * roundUpToSimdWidth(items.length)));
  const outputs = [predictors.indptr, predictors.pairs, neighbors.indptr, neighbors.pairs, lifts, similarities];
  // For progress: an item's pair count is about proportional to its rating count times that of all items before it.
  let precedingRatingCount = 0;
  const cumulativeCosts = Float64Array.from(items, (item) => (precedingRatingCount += itemCounts[item]) ** 2);
  const totalCost = precedingRatingCount ** 2;

  for (let batchStart = 0; batchStart < items.length; batchStart += BATCH_SIZE) {
    const count = Math.min(BATCH_SIZE, items.length - batchStart);
    const width = roundUpToSimdWidth(batchStart + count);
    const range = { count, chunkSize: 1, scratchBytes: 20 * width };
    const remainingArguments = [...outputs, ...ratings, ...itemStatistics, gram, SHRINKAGE, COVARIANCE_OFFSET];
    await pool.run(computeCoRatings, range, batchStart, width, inputCount, ...remainingArguments);
    const mergeRange = { count: batchStart + count, chunkSize: 256 };
    await pool.run(
      mergeCandidates,
      mergeRange,
      batchStart,
      count,
      width,
      similarities,
      neighbors.indptr,
      neighbors.pairs,
    );
    if (batchStart < inputCount) {
      await pool.run(mergeCandidates, mergeRange, batchStart, count, width, lifts, predictors.indptr, predictors.pairs);
    }
    onProgress(UPLOAD_TIME_FRACTION + (PAIRING_TIME_FRACTION * cumulativeCosts[batchStart + count - 1]) / totalCost);
  }
}

/** Predictors are selected by lift, from which their entry of X'y is derived. */
function convertLiftsToMoments({ indptr, pairs }: RankedValues, { sums }: RankedRatings, userCount: number): void {
  const [rowOffsets, ranks, values] = [indptr.view, pairs.view, getPairValues({ indptr, pairs })];
  const scales = sums.squares.map(computeLiftScale);
  sums.likes.forEach((likeCount, target) => {
    for (let index = 2 * rowOffsets[target]; index < 2 * rowOffsets[target + 1]; index += 2) {
      const rank = ranks[index + 1];
      if (values[index] > 0)
        values[index] = values[index] / scales[rank] + (likeCount * sums.implicitWeights[rank]) / userCount;
    }
  });
}

/** The value of slot p is at index 2 p. Call it again after any allocation. */
export function getPairValues({ pairs: { view } }: RankedValues): Float32Array {
  return new Float32Array(view.buffer, view.byteOffset, view.length);
}

/** Unused slots sort last. The rank is the upper half of a pair, so sorting pairs as u64 sorts by rank. */
function sortByDescendingRank({ indptr, pairs }: RankedValues): void {
  const { buffer, byteOffset, length } = pairs.view;
  const packedPairs = new BigUint64Array(buffer, byteOffset, length / 2);
  indptr.view.subarray(1).forEach((end, row) => packedPairs.subarray(indptr.view[row], end).sort().reverse());
}

/** Allocates in the pool's heap: call it within `withScopeAsync`. */
export async function findCoRatings(
  context: TrainingContext,
  { withPredictors }: { withPredictors: boolean },
): Promise<CoRatings> {
  const { pool, byUser, itemCounts } = context;
  const items = selectTopK(itemCounts, MAX_ITEM_COUNT).filter((item) => itemCounts[item] >= MIN_RATING_COUNT);
  const inputCount = withPredictors ? MAX_INPUT_COUNT : 0;
  const gramSize = Math.min(items.length, inputCount);
  const biases = context.getBiases();
  const allocateRankedValues = (getRowLength: (rank: number) => number): RankedValues => {
    const indptr = buildIndptr(Array.from(items, (_, rank) => getRowLength(rank)));
    return { indptr: pool.upload(indptr), pairs: pool.allocateIndexes(2 * indptr[items.length]) };
  };
  const predictors = allocateRankedValues(withPredictors ? getPredictorCount : () => 0);
  const neighbors = allocateRankedValues(() => NEIGHBOR_COUNT);
  const gram = pool.allocateFloats((gramSize * (gramSize + 1)) / 2);

  const coRatings = { items, biases, gram, predictors, neighbors };

  await pool.withScopeAsync(async () => {
    const rankedRatings = await uploadRankedRatings(context, items, biases);
    await accumulateItemPairs(context, rankedRatings, coRatings, inputCount);
    convertLiftsToMoments(predictors, rankedRatings, byUser.rowCount);
  });
  sortByDescendingRank(predictors);
  sortByDescendingRank(neighbors);
  return coRatings;
}
