// A user's record with each label, such as a director or a country: how much more of it they liked than chance predicts.
import type { AttributeRole } from '../../../domain/items.ts';
import type { CsrMatrix } from '../../../domain/sources.ts';
import type { ContentFeatures } from '../../../math/content-features.ts';
import { buildIndptr, computeRowDot } from '../../../math/csr-matrix.ts';
import { PrefixCache } from '../../../math/prefix-cache.ts';
import { memoizeOnce, memoizeWeak } from '../../../util/memoize.ts';
import type { Explanation } from '../model.ts';

export type RoleWeights = Partial<Record<AttributeRole, number>>;

/** The pseudo-count, in liked items, that shrinks a label's lift toward 1. */
const PRIOR_COUNT = 1;

const MAX_SERIES_EXCESS = 0.02;

export interface LabelIndex {
  /** Has the structure of the content features. A value is its role's weight over the root of that role's label count. */
  rows: CsrMatrix;
  /** The fraction of all exposure that goes to items with each label. */
  labelShares: Float32Array;
}

export function buildLabelIndex(features: ContentFeatures, exposures: Float32Array, weights: RoleWeights): LabelIndex {
  const { indptr, indices, featureCount } = features;
  const roles = Array.from({ length: featureCount }, (_, feature) => features.getRole(feature));
  const values = new Float32Array(indices.length);
  const labelShares = new Float32Array(featureCount);
  const totalExposure = exposures.reduce((total, exposure) => total + exposure, 0);
  exposures.forEach((exposure, item) => {
    // The features of one attribute are adjacent in a row.
    for (let start = indptr[item], end = start; start < indptr[item + 1]; start = end) {
      const role = roles[indices[start]];
      while (end < indptr[item + 1] && roles[indices[end]] === role)
        labelShares[indices[end++]] += exposure / totalExposure;
      values.fill(((role && weights[role]) ?? 0) / Math.sqrt(end - start), start, end);
    }
  });
  return { rows: { indptr, indices, values }, labelShares };
}

export interface LabelAffinity {
  score(item: number): number;
  /** Attributes each positive term to the history's items with that label, in proportion to their `likeWeights`. */
  explain(item: number): Required<Pick<Explanation, 'byHistory' | 'byFeature'>>;
}

/** The liked entries of a range of a history. */
interface LikeStats {
  /** The sum of the like weights for each label, up to the end of the range. `totalWeight` is that of all entries. */
  observedCounts: Float32Array;
  totalWeight: number;
  /** Row f lists the range's liked entries with label f, by history index. */
  getEntriesByLabel(): Pick<CsrMatrix, 'indptr' | 'indices'>;
}

/** Covers the entries from `startIndex`. `previous` is the result for those before it. */
function computeLikeStats(
  { rows: { indptr, indices }, labelShares }: LabelIndex,
  historyItems: Uint32Array,
  likeWeights: Float32Array,
  startIndex = 0,
  previous?: LikeStats,
): LikeStats {
  const observedCounts = previous?.observedCounts.slice() ?? new Float32Array(labelShares.length);
  let totalWeight = previous?.totalWeight ?? 0;
  const entryCounts = new Uint32Array(labelShares.length);
  for (let historyIndex = startIndex; historyIndex < historyItems.length; historyIndex++) {
    const [item, weight] = [historyItems[historyIndex], likeWeights[historyIndex]];
    if (weight === 0) continue;
    totalWeight += weight;
    for (let index = indptr[item]; index < indptr[item + 1]; index++) {
      observedCounts[indices[index]] += weight;
      entryCounts[indices[index]]++;
    }
  }
  const getEntriesByLabel = memoizeOnce(() => {
    const entryIndptr = buildIndptr(entryCounts);
    const writeOffsets = entryIndptr.slice();
    const entries = new Uint32Array(entryIndptr[entryCounts.length]);
    for (let historyIndex = startIndex; historyIndex < historyItems.length; historyIndex++) {
      if (likeWeights[historyIndex] === 0) continue;
      const item = historyItems[historyIndex];
      for (let index = indptr[item]; index < indptr[item + 1]; index++)
        entries[writeOffsets[indices[index]]++] = historyIndex;
    }
    return { indptr: entryIndptr, indices: entries };
  });
  return { observedCounts, totalWeight, getEntriesByLabel };
}

const getPrefixCache = memoizeWeak(
  (labelIndex: LabelIndex) =>
    new PrefixCache((items: Uint32Array, weights: Float32Array) => computeLikeStats(labelIndex, items, weights)),
);

/** An item's score is the weighted sum over its labels of log((observed + prior) / (expected + prior)). */
export function fitLabelAffinity(
  labelIndex: LabelIndex,
  historyItems: Uint32Array,
  likeWeights: Float32Array,
): LabelAffinity {
  const { rows, labelShares } = labelIndex;
  const { indptr, indices, values } = rows;
  const { value: prefixStats, rowCount } = getPrefixCache(labelIndex).getPrefix(historyItems, likeWeights);
  const suffixStats = computeLikeStats(labelIndex, historyItems, likeWeights, rowCount, prefixStats);
  const { observedCounts, totalWeight } = suffixStats;
  const logLifts = new Float32Array(labelShares.length);
  for (let feature = 0; feature < logLifts.length; feature++) {
    const excess =
      (observedCounts[feature] - totalWeight * labelShares[feature]) /
      (totalWeight * labelShares[feature] + PRIOR_COUNT);
    // Most labels are people with one or two titles, for whom the series is exact enough and much faster.
    logLifts[feature] = Math.abs(excess) < MAX_SERIES_EXCESS ? excess - (excess * excess) / 2 : Math.log(1 + excess);
  }

  return {
    score: (item) => computeRowDot(rows, item, logLifts),
    explain(item) {
      const byFeature = Array.from(indices.subarray(indptr[item], indptr[item + 1]), (feature, offset) => ({
        feature,
        amount: values[indptr[item] + offset] * logLifts[feature],
      })).filter(({ amount }) => amount !== 0);
      const byHistory = new Float32Array(historyItems.length);
      for (const stats of [prefixStats, suffixStats]) {
        const { indptr: entryIndptr, indices: entries } = stats.getEntriesByLabel();
        for (const { feature, amount } of byFeature) {
          if (amount < 0) continue;
          const amountPerWeight = amount / observedCounts[feature];
          for (let index = entryIndptr[feature]; index < entryIndptr[feature + 1]; index++)
            byHistory[entries[index]] += amountPerWeight * likeWeights[entries[index]];
        }
      }
      return { byHistory, byFeature };
    },
  };
}
