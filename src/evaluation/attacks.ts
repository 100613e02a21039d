import { sum } from 'd3-array';
import type { CsrMatrix } from '../domain/sources.ts';
import { countColumnEntries, getRowCount } from '../math/csr-matrix.ts';
import { Random } from '../math/random.ts';

export interface AttackOptions {
  /**
   * How filler items are rated to resemble a genuine user: `random` samples around the global mean, and `average`
   * around each item's mean. `bandwagon` is `random` plus the maximum rating for the most liked items.
   */
  kind: 'random' | 'average' | 'bandwagon';
  intent: 'push' | 'nuke';
  target: number;
  /** Number of injected profiles, as a fraction of the genuine users. */
  share: number;
  seed: number;
  /** Filler items per profile. Defaults to the mean rating count of the genuine users. */
  fillerCount?: number;
  /** Samples fillers by popularity instead of uniformly, which is harder to detect. */
  sampleByPopularity?: boolean;
  /** Number of most liked items that a `bandwagon` profile rates. */
  bandwagonItemCount?: number;
}

interface NormalDistribution {
  mean: number;
  standardDeviation: number;
}

function fitNormalDistribution(count: number, sum: number, sumOfSquares: number): NormalDistribution {
  return { mean: sum / count, standardDeviation: Math.sqrt(Math.max(0, sumOfSquares / count - (sum / count) ** 2)) };
}

/** The statistics that an attacker is assumed to know. */
function computeAttackerKnowledge(
  ratings: CsrMatrix,
  itemCount: number,
): {
  globalDistribution: NormalDistribution;
  itemDistributions: NormalDistribution[];
  likes: Uint32Array;
  counts: Uint32Array;
} {
  const { indices, values } = ratings;
  const counts = countColumnEntries(ratings, itemCount);
  const [sums, sumsOfSquares, likes] = [
    new Float64Array(itemCount),
    new Float64Array(itemCount),
    new Uint32Array(itemCount),
  ];
  for (let index = 0; index < indices.length; index++) {
    sums[indices[index]] += values[index];
    sumsOfSquares[indices[index]] += values[index] ** 2;
    if (values[index] >= 4) likes[indices[index]]++;
  }
  const itemDistributions = Array.from(counts, (count, item) =>
    fitNormalDistribution(count, sums[item], sumsOfSquares[item]),
  );
  return {
    globalDistribution: fitNormalDistribution(indices.length, sum(sums), sum(sumsOfSquares)),
    itemDistributions,
    likes,
    counts,
  };
}

/** Returns `ratings` with the rows of the injected profiles appended. */
export function injectShillingProfiles(ratings: CsrMatrix, itemCount: number, attack: AttackOptions): CsrMatrix {
  const { kind, intent, target, share, sampleByPopularity, bandwagonItemCount = 10 } = attack;
  const random = new Random(attack.seed);
  const { globalDistribution, itemDistributions, likes, counts } = computeAttackerKnowledge(ratings, itemCount);
  const ratingLevels = [...new Set(ratings.values.subarray(0, 1e5))].sort((a, b) => a - b);
  const [minRating, maxRating] = [ratingLevels[0], ratingLevels[ratingLevels.length - 1]];
  function sampleRating({ mean, standardDeviation }: NormalDistribution): number {
    const sample = mean + standardDeviation * random.nextNormal();
    return ratingLevels.reduce((nearest, level) =>
      Math.abs(level - sample) < Math.abs(nearest - sample) ? level : nearest,
    );
  }

  const ratedItems = [...counts.keys()].filter((item) => counts[item] > 0 && item !== target);
  const bandwagonItemList =
    kind === 'bandwagon' ? ratedItems.toSorted((a, b) => likes[b] - likes[a]).slice(0, bandwagonItemCount) : [];
  const fillerCount = attack.fillerCount ?? Math.round(ratings.indices.length / getRowCount(ratings));
  const profileLength = 1 + Math.min(ratedItems.length, bandwagonItemList.length + fillerCount);
  const fakeCount = Math.ceil(share * getRowCount(ratings));

  const indptr = new Uint32Array(ratings.indptr.length + fakeCount);
  const indices = new Uint32Array(ratings.indices.length + fakeCount * profileLength);
  const values = new Float32Array(indices.length);
  indptr.set(ratings.indptr);
  indices.set(ratings.indices);
  values.set(ratings.values);
  for (let row = ratings.indptr.length, index = ratings.indices.length; row < indptr.length; indptr[row++] = index) {
    const profile = new Map([[target, intent === 'push' ? maxRating : minRating]]);
    for (const item of bandwagonItemList) profile.set(item, maxRating);
    // Near the end of a long profile, sampling by popularity would rarely return an item that is not already in it.
    for (let drawCount = 0; profile.size < profileLength; drawCount++) {
      const usePopularity = sampleByPopularity && drawCount < 20 * profileLength;
      const item = usePopularity
        ? ratings.indices[random.nextInt(ratings.indices.length)]
        : ratedItems[random.nextInt(ratedItems.length)];
      if (!profile.has(item))
        profile.set(item, sampleRating(kind === 'average' ? itemDistributions[item] : globalDistribution));
    }
    for (const [item, rating] of [...profile].sort(([a], [b]) => a - b)) {
      indices[index] = item;
      values[index++] = rating;
    }
  }
  return { indptr, indices, values };
}
