/** Discounted cumulative gain of `gains` in rank order: sum of gain / log2(rank + 1), with ranks starting at 1. */
export function computeDcg(gains: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < gains.length; index++) sum += gains[index] / Math.log2(index + 2);
  return sum;
}

/**
 * The DCG of `gains` divided by the ideal DCG at `cutoff`, or 0 if the ideal DCG is 0.
 * @param relevantGains The gain of every relevant item, whether or not the list contains it.
 */
export function computeNdcg(gains: ArrayLike<number>, relevantGains: ArrayLike<number>, cutoff: number): number {
  const idealDcg = computeDcg(new Float64Array(relevantGains).sort().reverse().subarray(0, cutoff));
  return idealDcg > 0 ? computeDcg(gains) / idealDcg : 0;
}
