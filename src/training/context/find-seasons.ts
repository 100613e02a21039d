import type { ItemTable } from '../../domain/items.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { buildIndptr } from '../../math/csr-matrix.ts';
import { computeMonthlyCounts, COUNT_STRIDE, type MonthlyCounts } from './monthly-counts.ts';
import type { DatedRatings } from './rating-sessions.ts';
import { extractTitleTokens, type TitleToken } from './title-tokens.ts';

/** In standard deviations. It is almost never reached by chance. */
const MIN_Z_SCORE = 5;
/**
 * Between these counts of small-session ratings, true seasonality is detectable but cannot reach `MIN_Z_SCORE`, so a
 * lower threshold applies at the cost of some false positives. Below the range it would admit only false positives, and
 * above it is unnecessary.
 */
const RELAXED_THRESHOLD = { minRatingCount: 10_000, maxRatingCount: 100_000, zScore: 3 };
const MIN_LIFT = 1.15;
/** Pseudo-count that shrinks a lift toward 1. */
const PRIOR_RATING_COUNT = 2;

/** Signed square root of the Poisson deviance, with weighted counts rescaled to unweighted ones. */
function computeDevianceResidual(observed: number, expected: number, variance: number): number {
  if (expected < 1e-4 || variance < 1e-6) return 0;
  const deviance = 2 * ((observed > 1e-6 ? observed * Math.log(observed / expected) : 0) - observed + expected);
  return Math.sign(observed - expected) * Math.sqrt((Math.max(deviance, 0) * expected) / variance);
}

function addCounts(sums: Float32Array, targetOffset: number, counts: Float32Array, sourceOffset: number): void {
  sums[targetOffset] += counts[sourceOffset];
  sums[targetOffset + 1] += counts[sourceOffset + 1];
  sums[targetOffset + 2] += counts[sourceOffset + 2];
}

/** The minimum leave-one-out z-score, so that a spike in one year or one item does not count as seasonality. */
function computeRobustZScore(counts: Float32Array, start: number, end: number): number {
  let [observed, expected, variance] = [0, 0, 0];
  for (let index = start; index < end; index += COUNT_STRIDE) {
    observed += counts[index];
    expected += counts[index + 1];
    variance += counts[index + 2];
  }
  let minZScore = observed > expected ? computeDevianceResidual(observed, expected, variance) : 0;
  for (let index = start; index < end && minZScore > 0; index += COUNT_STRIDE) {
    if (counts[index] <= counts[index + 1]) continue;
    minZScore = Math.min(
      minZScore,
      computeDevianceResidual(observed - counts[index], expected - counts[index + 1], variance - counts[index + 2]),
    );
  }
  return Math.max(minZScore, 0);
}

/** For each item, the highest z-score among its title tokens. `byYear` and `totals` are the counts of one month. */
function computeTokenZScores(tokens: TitleToken[], byYear: Float32Array, totals: Float32Array): Float32Array {
  const tokenZScores = new Float32Array(totals.length / COUNT_STRIDE);
  const itemStride = byYear.length / tokenZScores.length;
  const [yearCounts, itemCounts] = [new Float32Array(itemStride), new Float32Array(totals.length)];
  for (const { itemIndices, overdispersion } of tokens) {
    itemCounts.fill(0, 0, itemIndices.length * COUNT_STRIDE);
    let excess = 0;
    for (let index = 0; index < itemIndices.length; index++) {
      addCounts(itemCounts, index * COUNT_STRIDE, totals, itemIndices[index] * COUNT_STRIDE);
      excess += itemCounts[index * COUNT_STRIDE] - itemCounts[index * COUNT_STRIDE + 1];
    }
    if (excess <= 0) continue;
    yearCounts.fill(0);
    for (const itemIndex of itemIndices)
      for (let index = 0; index < itemStride; index++) yearCounts[index] += byYear[itemIndex * itemStride + index];
    const zScore =
      (computeRobustZScore(yearCounts, 0, itemStride) +
        computeRobustZScore(itemCounts, 0, itemIndices.length * COUNT_STRIDE)) /
      (2 * overdispersion);
    for (const itemIndex of itemIndices) tokenZScores[itemIndex] = Math.max(tokenZScores[itemIndex], zScore);
  }
  return tokenZScores;
}

/** An item's z-score is its own plus that of a title token, since few items have enough ratings alone. */
function findSeasonalItems(
  month: number,
  monthlyCounts: MonthlyCounts,
  tokens: TitleToken[],
): { item: number; lift: number }[] {
  const { items, smallSessionRatingCount } = monthlyCounts;
  const byYear = monthlyCounts.computeMonthCounts(month);
  const itemStride = byYear.length / items.length;
  const totals = new Float32Array(items.length * COUNT_STRIDE);
  for (let itemIndex = 0; itemIndex < items.length; itemIndex++) {
    for (let index = itemIndex * itemStride; index < (itemIndex + 1) * itemStride; index += COUNT_STRIDE)
      addCounts(totals, itemIndex * COUNT_STRIDE, byYear, index);
  }
  const tokenZScores = computeTokenZScores(tokens, byYear, totals);
  const threshold =
    smallSessionRatingCount >= RELAXED_THRESHOLD.minRatingCount &&
    smallSessionRatingCount < RELAXED_THRESHOLD.maxRatingCount
      ? RELAXED_THRESHOLD.zScore
      : MIN_Z_SCORE;
  const seasonalItems: { item: number; lift: number; zScore: number }[] = [];
  for (let itemIndex = 0, index = 0; itemIndex < items.length; itemIndex++, index += COUNT_STRIDE) {
    const prior = (PRIOR_RATING_COUNT * totals[index + 2]) / totals[index + 1];
    const lift = (totals[index] + prior) / (totals[index + 1] + prior);
    if (!(lift >= MIN_LIFT)) continue;
    const zScore =
      computeRobustZScore(byYear, itemIndex * itemStride, (itemIndex + 1) * itemStride) + tokenZScores[itemIndex];
    if (zScore >= threshold) seasonalItems.push({ item: items[itemIndex], lift, zScore });
  }
  return seasonalItems.sort((a, b) => b.zScore - a.zScore);
}

/** Finds the items that are rated more often in a given month across years. No holiday or title is hard-coded. */
export function findSeasons(ratings: DatedRatings, table: ItemTable): CsrMatrix | undefined {
  const monthlyCounts = computeMonthlyCounts(ratings, table);
  if (monthlyCounts.items.length === 0) return undefined;
  const tokens = extractTitleTokens(ratings, table.titles, monthlyCounts.items);
  const seasons = Array.from({ length: 12 }, (_, month) => findSeasonalItems(month, monthlyCounts, tokens));
  const seasonalItems = seasons.flat();
  if (seasonalItems.length === 0) return undefined;
  return {
    indptr: buildIndptr(seasons.map(({ length }) => length)),
    indices: Uint32Array.from(seasonalItems, ({ item }) => item),
    values: Float32Array.from(seasonalItems, ({ lift }) => Math.log(lift)),
  };
}
