import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { getImpressionKey } from '../../../src/domain/impression-key.ts';
import {
  addImpressions,
  computeImpressionPenalties,
  getLocalDay,
  getSlotKey,
  IMPRESSIONS_RECORD,
} from '../../../src/domain/impressions.ts';
import { DEFAULT_PROFILE } from '../../../src/domain/profile.ts';
import { planRestore } from '../../../src/profile/plan-restore.ts';

const TODAY = 20_000;

function computePenalty(agesDays: number[]) {
  const slots = agesDays.map((ageDays) => ({ day: TODAY - ageDays, keys: ['key'] }));
  return computeImpressionPenalties(slots, TODAY)?.key;
}

// The penalty is 0.15 * (sum of 0.5 ** (age / 21) - 2), at most 1.2.
test.each([
  ['3 consecutive days', range(1, 4), 0.15 * (2.809 - 2)],
  ['7 consecutive days', range(1, 8), 0.15 * (6.148 - 2)],
  ['the same 7 days, one half-life later', range(22, 29), 0.15 * (3.074 - 2)],
  ['30 consecutive days', range(1, 31), 1.2],
])('the penalty after %s', (_name, agesDays, expected) => {
  expect(computePenalty(agesDays)).toBeCloseTo(expected, 3);
});

test.each([
  ['2 consecutive days', [1, 2]],
  ['2 days and today', [0, 1, 2]],
  ['7 days, two half-lives later', range(43, 50)],
  ['days in the future, from a wrong clock', range(-9, 0)],
  ['days beyond the ring buffer', range(60, 120)],
])('there is no penalty after %s', (_name, agesDays) => {
  expect(computePenalty(agesDays)).toBeUndefined();
});

test('a slot holds each key once, at most 100 keys, and one day', () => {
  const slot = addImpressions({ day: TODAY, keys: ['a'] }, TODAY, ['b', 'a', 'b']);
  expect(slot).toEqual({ day: TODAY, keys: ['a', 'b'] });
  expect(addImpressions(slot, TODAY, range(500).map(String)).keys).toHaveLength(100);
  expect(addImpressions(slot, TODAY + 60, ['c'])).toEqual({ day: TODAY + 60, keys: ['c'] });
  expect(new Set(range(TODAY, TODAY + 1000).map(getSlotKey)).size).toBe(60);
});

test('a day starts at local midnight', () => {
  const midnightMs = new Date(1970, 0, 11).getTime();
  expect([getLocalDay(midnightMs - 1), getLocalDay(midnightMs)]).toEqual([9, 10]);
});

test('a key depends on the kind, title and year only, and does not contain the title', () => {
  const work = { kind: 'film', title: 'Dune', year: 2021, ids: {} };
  expect(getImpressionKey(work)).toMatch(/^\d+-[\da-f]{10}$/);
  expect(getImpressionKey({ ...work, title: 'DUNE', ids: { imdb: 'tt1160419' } })).toBe(getImpressionKey(work));
  expect(new Set([work, { ...work, year: 1984 }, { ...work, kind: 'book' }].map(getImpressionKey)).size).toBe(3);
});

test('a restore adds the backup’s other days, and retains the later day of a slot', async () => {
  const createData = (...days: number[]) => ({
    profiles: [DEFAULT_PROFILE],
    entries: [],
    imports: [],
    records: days.map((day) => ({
      id: `${IMPRESSIONS_RECORD.type}/${getSlotKey(day)}`,
      profileId: DEFAULT_PROFILE.id,
      editedAt: day,
      type: IMPRESSIONS_RECORD.type,
      key: getSlotKey(day),
      version: 1,
      value: { day, keys: ['key'] },
    })),
  });
  const options = { now: TODAY, clock: 'clock' };
  const { records, previews } = await planRestore(createData(TODAY), createData(TODAY - 60, TODAY - 1), options);
  expect(records.map(({ value }) => value)).toEqual([{ day: TODAY - 1, keys: ['key'] }]);
  expect(previews[0].records, 'the number of restored settings').toBe(0);
});
