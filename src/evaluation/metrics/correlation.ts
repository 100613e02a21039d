const sortIndicesAscending = (values: ArrayLike<number>): Uint32Array =>
  new Uint32Array(values.length).map((_, index) => index).sort((a, b) => values[a] - values[b]);

/** Calls `visit` for each run of equal values in ascending order, with its indices and the count of lower values. */
function forEachTie(values: ArrayLike<number>, visit: (tiedIndices: Uint32Array, lowerCount: number) => void): void {
  const order = sortIndicesAscending(values);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && values[order[end]] === values[order[start]]) end++;
    visit(order.subarray(start, end), start);
  }
}

/** Ranks centered on zero. Ties get the mean of their ranks. */
function computeCenteredRanks(values: ArrayLike<number>): Float64Array {
  const ranks = new Float64Array(values.length);
  forEachTie(values, (tiedIndices, lowerCount) => {
    for (const index of tiedIndices) ranks[index] = lowerCount + (tiedIndices.length - values.length) / 2;
  });
  return ranks;
}

/** Pearson correlation of the ranks. NaN if `first` or `second` is constant. */
export function computeSpearman(first: ArrayLike<number>, second: ArrayLike<number>): number {
  const [x, y] = [computeCenteredRanks(first), computeCenteredRanks(second)];
  const computeDotProduct = (a: Float64Array, b: Float64Array): number =>
    a.reduce((sum, value, index) => sum + value * b[index], 0);
  return computeDotProduct(x, y) / Math.sqrt(computeDotProduct(x, x) * computeDotProduct(y, y));
}

const countPairs = (count: number): number => (count * (count - 1)) / 2;

/**
 * Kendall's tau-b: concordant minus discordant pairs, divided by the geometric mean of the untied pair counts of both
 * inputs. Run time grows with the number of distinct `ratings`, which is small.
 */
export function computeKendallTau(scores: ArrayLike<number>, ratings: ArrayLike<number>): number {
  const levels = new Uint32Array(ratings.length);
  let [levelCount, tiedRatingPairs, tiedScorePairs, netConcordantPairs] = [0, 0, 0, 0];
  forEachTie(ratings, (tiedIndices) => {
    for (const index of tiedIndices) levels[index] = levelCount;
    levelCount++;
    tiedRatingPairs += countPairs(tiedIndices.length);
  });
  const lowerScoredCounts = new Uint32Array(levelCount);
  forEachTie(scores, (tiedIndices) => {
    for (const index of tiedIndices)
      lowerScoredCounts.forEach((count, level) => (netConcordantPairs += count * Math.sign(levels[index] - level)));
    for (const index of tiedIndices) lowerScoredCounts[levels[index]]++;
    tiedScorePairs += countPairs(tiedIndices.length);
  });
  const pairCount = countPairs(ratings.length);
  return netConcordantPairs / Math.sqrt((pairCount - tiedRatingPairs) * (pairCount - tiedScorePairs));
}
