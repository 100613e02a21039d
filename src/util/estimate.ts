/** A point estimate with its confidence interval, at 95% unless the producer documents another level. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export const Z_95 = 1.959963984540054;

/** The proportion `hits / count` with its Wilson score interval. */
export function estimateProportion(hits: number, count: number): Estimate {
  const zSquared = Z_95 ** 2;
  const center = (hits + zSquared / 2) / (count + zSquared);
  const margin = (Z_95 * Math.sqrt((hits * (count - hits)) / count + zSquared / 4)) / (count + zSquared);
  return { value: hits / count, low: Math.max(center - margin, 0), high: Math.min(center + margin, 1) };
}

/** Finds by bisection the value between `inside` and `outside` at which `isBeyond` becomes true. */
export function findBoundary(inside: number, outside: number, isBeyond: (value: number) => boolean): number {
  for (let step = 0; step < 40; step++) {
    const middle = (inside + outside) / 2;
    if (isBeyond(middle)) outside = middle;
    else inside = middle;
  }
  return outside;
}
