import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createFileFromBlob } from '../../../../src/formats/files/input-file.ts';
import { readRatings } from '../../../../src/formats/sources/ratings/read-ratings.ts';
import { openTableFile } from '../../../../src/formats/sources/table-file.ts';
import { LogColumns } from '../../../../src/formats/sources/ratings/log-columns.ts';
import { readNumericRows } from '../../../../src/formats/sources/ratings/numeric-rows.ts';
import { InputError } from '../../../../src/util/errors.ts';
import { createRange } from '../../../support/synthetic-source.ts';

const HEADER = ['userId', 'movieId', 'rating', 'timestamp'];
const ITEM_INDEX_BY_ID = new Map(createRange(12).map((item) => [String(item), item]));
const SECONDS_PER_DAY = 86_400;

/** Parses `content`, and returns each rating as the string `user item rating day`. */
async function readRatingLines(content: string | Uint8Array) {
  const sheet = await openTableFile(createFileFromBlob(new Blob([content]), 'ratings.csv'), (keys) =>
    keys.includes('rating'),
  );
  const { ratings, userIds } = await readRatings(sheet, ITEM_INDEX_BY_ID, { scale: { min: 0, max: 5 } });
  const { indptr, indices, values, days } = ratings;
  return userIds.flatMap((user, row) =>
    createRange(indptr[row + 1] - indptr[row])
      .map((offset) => indptr[row] + offset)
      .map((index) => `${user} ${indices[index]} ${values[index]} ${days?.[index]}`),
  );
}

const logArbitrary = fc.array(
  fc.record({
    user: fc.oneof(fc.nat(4).map(String), fc.constantFrom('007', '123456789012', 'ann')),
    item: fc.nat(11),
    rating: fc.integer({ min: 1, max: 10 }).map((halves) => halves / 2),
    day: fc.integer({ min: 10_000, max: 10_003 }),
    isQuoted: fc.constantFrom(false, false, false, false, true),
  }),
  { minLength: 1, maxLength: 40 },
);

function formatLog(log, separator = ',', lineEnding = '\n') {
  const toCells = ({ user, item, rating, day, isQuoted }) =>
    [user, item, separator === ';' ? String(rating).replace('.', ',') : rating, day * SECONDS_PER_DAY + 5].map(
      (cell) => (isQuoted ? `"${cell}"` : cell),
    );
  return [HEADER, ...log.map(toCells)].map((cells) => cells.join(separator)).join(lineEnding);
}

it('reads a log in any CSV dialect, ordered by user and item, keeping the latest rating of each pair', async () => {
  const property = fc.property(
    logArbitrary,
    fc.constantFrom(',', ';', '\t'),
    fc.constantFrom('\n', '\r\n', '\n\n'),
    async (log, separator, lineEnding) => {
      const users = [...new Set(log.map(({ user }) => user))];
      const latest = new Map(log.toSorted((a, b) => a.day - b.day).map((row) => [`${row.user} ${row.item}`, row]));
      const expected = [...latest.values()]
        .sort((a, b) => users.indexOf(a.user) - users.indexOf(b.user) || a.item - b.item)
        .map(({ user, item, rating, day }) => `${user} ${item} ${rating} ${day}`);
      expect(await readRatingLines(formatLog(log, separator, lineEnding))).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

it('reads a file of many blocks, and reports the line of an invalid rating', async () => {
  const log = createRange(60_000).map((index) => ({
    user: Math.floor(index / 12),
    item: index % 12,
    rating: 3.5,
    day: 10_000,
  }));
  expect(await readRatingLines(formatLog(log))).toEqual(log.map(({ user, item }) => `${user} ${item} 3.5 10000`));
  await expect(readRatingLines(formatLog(log.with(50_000, { ...log[0], rating: 'good' })))).rejects.toThrow(
    'line 50002: the rating "good"',
  );
});

it.each(['', 'NA', '0', '864000005.0'])('the fast path reads the timestamp "%s"', (timestamp) => {
  const bytes = new TextEncoder().encode(`1,2,3.5,${timestamp}\n1,3,4,864000005\n`);
  const log = new LogColumns(true);
  log.reserve(2, 0);
  expect(readNumericRows(bytes, 0, { separator: ',', isItemFirst: false, hasRatings: true }, log)).toBe(bytes.length);
  expect([...log.days!]).toEqual([timestamp.length > 2 ? 10_000 : 0, 10_000]);
});

it('retains the dates if 6% of the timestamps are blank', async () => {
  const rows = createRange(1700).map((user) => `${user},1,4,${user % 17 === 1 ? '' : 10_000 * SECONDS_PER_DAY}`);
  expect(await readRatingLines([HEADER, ...rows].join('\n'))).toEqual(
    createRange(1700).map((user) => `${user} 1 4 10000`),
  );
});

it('corrupt bytes give ratings within the scale or an InputError', async () => {
  const corruptionArbitrary = fc.array(
    fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(10, 13, 34, 44, 45, 46, 57))),
  );
  const property = fc.property(logArbitrary, corruptionArbitrary, async (log, changes) => {
    const bytes = new TextEncoder().encode(formatLog(log));
    for (const [index, byte] of changes) bytes[index % bytes.length] = byte;
    await readRatingLines(bytes).then(
      (lines) =>
        expect(
          lines.map((line) => Number(line.split(' ').at(-2))).filter((rating) => !(rating >= 0 && rating <= 5)),
        ).toEqual([]),
      (error) => expect(error).toBeInstanceOf(InputError),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
