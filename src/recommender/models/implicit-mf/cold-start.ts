import type { HeapMatrix } from '../../../math/linear-algebra.ts';
import { SparseRidge } from '../../../math/sparse-ridge.ts';
import { blendLinkedRows } from '../linked-items.ts';
import { estimateRatingCounts, MIN_WARM_RATING_COUNT, uploadSideFeatures } from '../side-features.ts';
import type { TrainingContext } from '../trainer.ts';

const REGULARIZATION = 1;
const SWEEP_COUNT = 10;
const LINK_SHARE = 0.5;

/** Returns the weight of an item's learned factors, from 0 to 1. */
export function getFactorReliability(ratingCount: number): number {
  return Math.min(ratingCount / MIN_WARM_RATING_COUNT, 1);
}

function computeRowNorms({ values: { view }, width }: HeapMatrix): Float32Array {
  const sumsOfSquares = new Float32Array(view.length / width);
  for (let row = 0, index = 0; row < sumsOfSquares.length; row++) {
    for (const end = index + width; index < end; index++) sumsOfSquares[row] += view[index] * view[index];
  }
  return sumsOfSquares.map(Math.sqrt);
}

/** Returns a predictor of an item's factor norm from its rating count: a kernel-weighted mean over nearby counts. */
function fitNormByRatingCount(norms: Float32Array, counts: Uint32Array): (ratingCount: number) => number {
  const bins = new Map<number, { itemCount: number; scaledNormSum: number }>();
  counts.forEach((count, item) => {
    if (count === 0) return;
    const key = Math.round(Math.log2(count));
    const bin = bins.get(key) ?? { itemCount: 0, scaledNormSum: 0 };
    bins.set(key, { itemCount: bin.itemCount + 1, scaledNormSum: bin.scaledNormSum + norms[item] / Math.sqrt(count) });
  });
  return (ratingCount) => {
    let [sum, weight] = [0, 0];
    for (const [key, { itemCount, scaledNormSum }] of bins) {
      const kernelWeight = Math.exp(-2 * (key - Math.log2(ratingCount)) ** 2);
      sum += (kernelWeight * scaledNormSum) / itemCount;
      weight += kernelWeight;
    }
    return weight > 0 ? (Math.sqrt(ratingCount) * sum) / weight : 0;
  };
}

/**
 * For items with few or no ratings, blends the learned factors with the direction predicted from their content, scaled
 * to the norm predicted from their estimated rating count.
 */
export function fillFromContent(context: TrainingContext, factors: HeapMatrix): Promise<void> {
  const { pool, itemCounts } = context;
  const { width } = factors;
  return pool.withScopeAsync(async () => {
    const ratingCounts = estimateRatingCounts(context);
    const ridge = new SparseRidge(pool, uploadSideFeatures(context, ratingCounts), width);
    const reliabilities = Float32Array.from(itemCounts, getFactorReliability);
    const norms = computeRowNorms(factors);
    const scaleRows = (source: Float32Array, target: Float32Array, getScale: (item: number) => number): void => {
      for (let item = 0, index = 0; item < reliabilities.length; item++) {
        for (const scale = getScale(item), end = index + width; index < end; index++)
          target[index] = source[index] * scale;
      }
    };

    const [directions, weights] = [pool.allocateFloats(factors.values.length), pool.upload(reliabilities)];
    scaleRows(factors.values.view, directions.view, (item) =>
      norms[item] > 0 ? reliabilities[item] / norms[item] : 0,
    );
    for (let sweep = 0; sweep < SWEEP_COUNT; sweep++) await ridge.runSweep(directions, weights, REGULARIZATION);

    const predictNorm = fitNormByRatingCount(norms, itemCounts);
    scaleRows(factors.values.view, factors.values.view, (item) => reliabilities[item]);
    const imputedNorms = reliabilities.map((reliability, item) =>
      reliability < 1 ? (1 - reliability) * predictNorm(ratingCounts[item]) : 0,
    );
    await ridge.addPredictions(factors.values, pool.upload(imputedNorms));
    blendLinkedRows(factors.values.view, context.items, itemCounts, {
      width,
      firstColumn: 0,
      linkShare: LINK_SHARE,
      keepsNorm: true,
    });
  });
}
