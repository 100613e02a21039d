import { findNumberAttributeByRole, type ItemTable } from '../../domain/items.ts';
import { selectTopK } from '../../math/top-k.ts';
import { toDateFromEpochDay } from '../../recommender/context/trends.ts';
import { DAY_COUNT, getLatestDay, MAX_SESSION_SIZE, SESSION_WEIGHTS, type DatedRatings } from './rating-sessions.ts';

const MAX_ITEMS = 6000;
const MIN_ITEM_RATINGS = 3;
const MAX_YEARS = 20;
/** Before this age, an item's ratings are driven by its release and not by the month. */
const MIN_ITEM_AGE_YEARS = 2;
/** Sessions are stratified by size at these limits, because large sessions cover different items. */
const SESSION_BAND_LIMITS = [5, 40];
const SESSION_BAND_COUNT = SESSION_BAND_LIMITS.length + 1;
/** Above this rating count, the largest sessions add much run time and almost no evidence. */
const LARGE_DATASET_RATING_COUNT = 3_000_000;

/** Length of a count triple: the observed weighted count, the expected count without seasonality, and its variance. */
export const COUNT_STRIDE = 3;

export interface MonthlyCounts {
  items: Uint32Array;
  /** One count triple for each of `items` and each year. The next call overwrites the returned array. */
  computeMonthCounts(month: number): Float32Array;
  /** Number of ratings from small sessions, whose dates are close to the viewing date. */
  smallSessionRatingCount: number;
}

/** Maps each day to 12 * year index + month, or to -1 outside the last `MAX_YEARS` years. */
function buildMonthIndex(ratings: DatedRatings): { monthByDay: Int16Array; firstYear: number; yearCount: number } {
  const getYear = (day: number): number => toDateFromEpochDay(day).getUTCFullYear();
  const lastYear = getYear(getLatestDay(ratings));
  const firstYear = Math.max(getYear(ratings.dayCounts.findIndex(Boolean)), lastYear - MAX_YEARS + 1);
  const monthByDay = new Int16Array(DAY_COUNT).map((_, day) => {
    const year = ratings.dayCounts[day] > 0 ? getYear(day) : 0;
    return year < firstYear || year > lastYear ? -1 : 12 * (year - firstYear) + toDateFromEpochDay(day).getUTCMonth();
  });
  return { monthByDay, firstYear, yearCount: lastYear - firstYear + 1 };
}

/** Computes each item's observed rating count per month, and the count expected from the rest of its year. */
export function computeMonthlyCounts(ratings: DatedRatings, table: ItemTable): MonthlyCounts {
  const { indices, days, sessionSizes, itemCounts } = ratings;
  const { monthByDay, firstYear, yearCount } = buildMonthIndex(ratings);
  const items = selectTopK(itemCounts, MAX_ITEMS).filter((item) => itemCounts[item] >= MIN_ITEM_RATINGS);
  const releaseYears = findNumberAttributeByRole(table, 'year')?.values;
  const indexByItem = new Int32Array(itemCounts.length);
  const firstMonthByItem = new Float32Array(itemCounts.length).fill(Infinity);
  items.forEach((item, itemIndex) => {
    indexByItem[item] = itemIndex;
    firstMonthByItem[item] = 12 * Math.max((releaseYears?.[item] || 0) + MIN_ITEM_AGE_YEARS - firstYear, 0);
  });
  const bandBySessionSize = Uint8Array.from(
    SESSION_WEIGHTS,
    (_, size) => SESSION_BAND_LIMITS.filter((limit) => size > limit).length,
  );

  // Layout per item and year: 12 monthly sums, then for each band the sum of weights and the sum of squared weights.
  const width = 12 + 2 * SESSION_BAND_COUNT;
  const sums = new Float32Array(items.length * yearCount * width);
  const monthTotals = new Float64Array(yearCount * 12 * SESSION_BAND_COUNT);
  const maxSessionSize = days.length > LARGE_DATASET_RATING_COUNT ? SESSION_BAND_LIMITS[1] : MAX_SESSION_SIZE;
  let smallSessionRatingCount = 0;
  for (let index = 0; index < days.length; index++) {
    if (sessionSizes[index] > maxSessionSize) continue;
    const month = monthByDay[days[index]];
    if (month < firstMonthByItem[indices[index]]) continue;
    const weight = SESSION_WEIGHTS[sessionSizes[index]];
    const band = bandBySessionSize[sessionSizes[index]];
    const start = (indexByItem[indices[index]] * yearCount + ((month / 12) | 0)) * width;
    sums[start + (month % 12)] += weight;
    sums[start + 12 + 2 * band] += weight;
    sums[start + 13 + 2 * band] += weight * weight;
    monthTotals[month * SESSION_BAND_COUNT + band] += weight;
    if (band === 0) smallSessionRatingCount++;
  }

  const getYearCell = (cell: number): number =>
    Math.floor(cell / (12 * SESSION_BAND_COUNT)) * SESSION_BAND_COUNT + (cell % SESSION_BAND_COUNT);
  const yearTotals = new Float64Array(yearCount * SESSION_BAND_COUNT);
  monthTotals.forEach((weight, cell) => (yearTotals[getYearCell(cell)] += weight));
  const shares = monthTotals.map((weight, cell) => weight && weight / yearTotals[getYearCell(cell)]);
  const counts = new Float32Array(items.length * yearCount * COUNT_STRIDE);
  function computeMonthCounts(month: number): Float32Array {
    for (let cell = 0; cell < items.length * yearCount; cell++) {
      const start = cell * width;
      const shareOffset = (12 * (cell % yearCount) + month) * SESSION_BAND_COUNT;
      let expected = 0;
      let variance = 0;
      for (let band = 0; band < SESSION_BAND_COUNT; band++) {
        const share = shares[shareOffset + band];
        expected += sums[start + 12 + 2 * band] * share;
        variance += sums[start + 13 + 2 * band] * share * (1 - share);
      }
      counts[cell * COUNT_STRIDE] = sums[start + month];
      counts[cell * COUNT_STRIDE + 1] = expected;
      counts[cell * COUNT_STRIDE + 2] = variance;
    }
    return counts;
  }
  return { items, computeMonthCounts, smallSessionRatingCount };
}
