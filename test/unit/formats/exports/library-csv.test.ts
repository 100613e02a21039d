import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ListRow } from '../../../../src/domain/import.ts';
import { normalizeTags } from '../../../../src/domain/profile.ts';
import { writeCsv } from '../../../../src/formats/lists/list-csv.ts';
import { readExportFiles } from './helpers.ts';

const text = fc
  .string({ unit: fc.constantFrom(...'aé1 ,;"\'\\=+-@(){}', 'Jr'), minLength: 1, maxLength: 8 })
  .map((value) => value.trim().replace(/ +/g, ' '))
  .filter(Boolean);
const textList = fc.array(text, { minLength: 1, maxLength: 3 });
const metadata = fc.record(
  {
    kind: fc.constantFrom('film', 'series', 'book', 'laptop'),
    title: fc.oneof(fc.constant('Leo'), text),
    year: fc.constantFrom(2023, -700),
    ids: fc.record(
      {
        imdb: fc.constantFrom('tt0000001', 'tt0000002'),
        letterboxd: fc.constantFrom('a1', 'b2'),
        table: text,
        tmdb: fc.constant('5'),
        simkl: fc.constant('7'),
      },
      { requiredKeys: [] },
    ),
    creators: textList,
    genres: textList,
    otherTitles: textList,
    doubtful: fc.constant(true),
    uncertainKind: fc.constant(true),
  },
  { requiredKeys: ['kind', 'title', 'ids'] },
);
const feedback = fc.oneof(
  fc.record({ state: fc.constantFrom('seen', 'saved', 'dismissed') }),
  fc.record({ state: fc.constant('rated'), rating: fc.constantFrom(0, 0.5, 3.335, 5) }),
  fc.constant({ state: 'rated', rating: 4, original: { value: 2, min: 1, max: 3 } }),
);
const otherFields = fc.record(
  {
    work: metadata,
    date: fc.constant('2020-03-04'),
    viewings: fc.subarray(['2019-12-31', '2020-03-04', '2020-03-05'], { minLength: 1 }),
    note: textList.map((lines) => lines.join('\n')),
    liked: fc.constant(true),
    setAside: fc.constant(true),
    tags: textList.map(normalizeTags),
    correction: fc.oneof(fc.constant('none'), metadata),
    rejected: fc.array(metadata, { minLength: 1, maxLength: 2 }),
  },
  { requiredKeys: ['work'] },
);

async function reimportRows(rows: ListRow[], editText = (csv: string) => csv) {
  const [file] = writeCsv({ format: 'spreadsheet', rows });
  const { entries } = await readExportFiles({ 'library.csv': editText(await file.text()) });
  return entries.map(({ file, line, duplicateLocations, ...row }) => row);
}

test('importing the library’s CSV gives the same entries, including those with one title and year', async () => {
  const row = fc.tuple(feedback, otherFields).map(([first, second]) => ({ ...first, ...second }));
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 6 }), async (rows) => {
    expect(await reimportRows(rows)).toEqual(rows);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each([
  ['film,rated,4,', 'film,rated,2,', { state: 'rated', rating: 2 }],
  ['film,rated,4,', 'film,rated,,', { state: 'seen' }],
  ['film,rated,4,', 'film,saved,4,', { state: 'saved' }],
  ['film,saved,,', 'film,saved,3,', { state: 'rated', rating: 3 }],
])('editing %s to %s takes effect', async (before, after, expected) => {
  const work = { kind: 'film', title: 'Leo', ids: {} };
  const rows: ListRow[] = [
    { work, state: 'rated', rating: 4, original: { value: 8, min: 1, max: 10 } },
    { work, state: 'saved' },
  ];
  const entries = await reimportRows(rows, (csv) => csv.replace(before, after));
  expect(entries.filter(({ isExplicit }) => isExplicit)).toEqual([{ work, ...expected, isExplicit: true }]);
});
