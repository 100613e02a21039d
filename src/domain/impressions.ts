import * as v from 'valibot';
import { defineRecord, type RecordType } from './record-type.ts';

/** The impression keys of the items that were displayed on one local `day`, counted from 1970-01-01. */
export interface DailyImpressions {
  day: number;
  keys: string[];
}

/**
 * The records form a ring buffer with one slot per day. It needs no tombstones, and a last-writer-wins merge of two
 * devices' slots retains the days of both.
 */
export const IMPRESSION_SLOT_COUNT = 60;
const MAX_DAILY_KEY_COUNT = 100;
const HALF_LIFE_DAYS = 21;
/** The decayed impression count up to which there is no penalty. */
const FREE_IMPRESSION_COUNT = 2;
/** In log-odds. */
const PENALTY_PER_IMPRESSION = 0.15;
const MAX_PENALTY = 1.2;

export const IMPRESSIONS_RECORD: RecordType<DailyImpressions> = {
  ...defineRecord('impressions', v.object({ day: v.number(), keys: v.array(v.string()) })),
  isUntracked: true,
};

export function getLocalDay(timeMs: number): number {
  return Math.floor((timeMs / 60_000 - new Date(timeMs).getTimezoneOffset()) / (24 * 60));
}

export function getSlotKey(day: number): string {
  return String(day % IMPRESSION_SLOT_COUNT);
}

/** Returns the slot of `day` with `keys` added once each. The `stored` value of another day is overwritten. */
export function addImpressions(stored: DailyImpressions | undefined, day: number, keys: string[]): DailyImpressions {
  return {
    day,
    keys: [...new Set([...(stored?.day === day ? stored.keys : []), ...keys])].slice(0, MAX_DAILY_KEY_COUNT),
  };
}

/**
 * Returns the log-odds penalty by impression key, or undefined if no item has one. The impressions of `today` do not
 * count, so the penalties are constant during a day.
 */
export function computeImpressionPenalties(
  slots: readonly DailyImpressions[],
  today: number,
): Record<string, number> | undefined {
  const countByKey = new Map<string, number>();
  for (const { day, keys } of slots) {
    const ageDays = today - day;
    if (ageDays < 1 || ageDays >= IMPRESSION_SLOT_COUNT) continue;
    for (const key of keys) countByKey.set(key, (countByKey.get(key) ?? 0) + 0.5 ** (ageDays / HALF_LIFE_DAYS));
  }
  const penalties = [...countByKey]
    .filter(([, count]) => count > FREE_IMPRESSION_COUNT)
    .map(([key, count]) => [key, Math.min(MAX_PENALTY, PENALTY_PER_IMPRESSION * (count - FREE_IMPRESSION_COUNT))]);
  return penalties.length > 0 ? Object.fromEntries(penalties) : undefined;
}
