import * as v from 'valibot';
import { readSection, type Catalog, type SectionSpec } from '../../domain/catalog.ts';
import { MONTHS, type Trend } from '../../domain/context.ts';
import { createTypedArraySchema } from '../../util/array-schemas.ts';
import type { ScoreAdjustment } from '../ranking/recommender.ts';

/** A lift is stored as round(TREND_QUANTIZATION_SCALE * log(lift)). */
export const TREND_QUANTIZATION_SCALE = 40;

export interface Trends {
  /** First day of the recent window, in days since 1970. */
  since: number;
  /** Ratio of each item's share of recent ratings to its share of all ratings, quantized. */
  lifts: Int8Array;
}

export const TRENDS_SECTION: SectionSpec<Trends> = {
  name: 'trends',
  version: 1,
  createSchema: (itemCount) =>
    v.object({
      since: v.pipe(v.number(), v.minValue(0), v.maxValue(2 ** 16)),
      lifts: createTypedArraySchema(Int8Array, itemCount),
    }),
};

export function toDateFromEpochDay(day: number): Date {
  return new Date(day * 86_400_000);
}

/** "March 2015" */
export function formatTrendStart({ since }: Trends): string {
  return `${MONTHS[toDateFromEpochDay(since).getUTCMonth()]} ${toDateFromEpochDay(since).getUTCFullYear()}`;
}

export function computeTrendAdjustment(catalog: Catalog, trend: Trend): ScoreAdjustment | undefined {
  const trends = readSection(catalog, TRENDS_SECTION);
  if (!trends) return undefined;
  const { lifts } = trends;
  const slope = (trend === 'rising' ? 1 : -1) / TREND_QUANTIZATION_SCALE;
  const amounts = new Float32Array(lifts.length);
  for (let item = 0; item < amounts.length; item++) amounts[item] = slope * lifts[item];
  return {
    kind: 'trend',
    amounts,
    formatReason: (item) =>
      `${lifts[item] > 0 ? 'Rising: rated more' : 'Fading: rated less'} often since ${formatTrendStart(trends)} than before`,
  };
}
