import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { formatCsvLine } from '../../../../src/formats/lists/csv.ts';
import { writeCsv } from '../../../../src/formats/lists/list-csv.ts';
import { createFilm, createRatedFeedback } from '../../profile/helpers.ts';

const exportCsvText = (format, rows) => writeCsv({ format, rows })[0].text();

it('writes only non-empty columns, with the corrected item metadata', async () => {
  const rows = [
    {
      work: createFilm('Crouching Tiger, "Hidden"', 2000),
      ...createRatedFeedback(4.5, { original: { value: 9, min: 1, max: 10 } }),
    },
    {
      work: createFilm('Heet'),
      correction: createFilm('Heat', 1995, { imdb: 'tt1' }),
      state: 'seen',
      extraColumns: { Why: 'Crime' },
    },
  ];
  expect((await exportCsvText('spreadsheet', rows)).split('\r\n')).toEqual([
    'Title,Year,Kind,State,Rating,Original rating,imdb,Why,As exported,Match details',
    '"Crouching Tiger, ""Hidden""",2000,film,rated,4.5,9 (1 to 10),,,rated 4.5,',
    expect.stringMatching(/^Heat,1995,film,seen,,,tt1,Crime,seen,.*Heet/),
    '',
  ]);
});

it('writes watched films for Letterboxd, with half-star ratings and backslash escaping', async () => {
  const rows = [
    { work: createFilm('A "B"', 1995, { imdb: 'tt1', tmdb: '2' }), ...createRatedFeedback(3.75) },
    { work: createFilm('Low'), ...createRatedFeedback(0) },
    { work: createFilm('Later'), state: 'saved' },
    { work: { ...createFilm('Emma'), kind: 'book' }, ...createRatedFeedback(3) },
  ];
  expect(await exportCsvText('letterboxd', rows)).toBe(
    'imdbID,tmdbID,Title,Year,Directors,Rating\r\ntt1,2,"A \\"B\\"",1995,,4\r\n,,Low,1995,,0.5\r\n',
  );
  expect(await exportCsvText('letterboxd', rows.slice(2, 3))).toContain('Later');
});

it('does not escape formulas for Letterboxd, which is not a spreadsheet', async () => {
  const rows = ['+1', '-30-'].map((title) => ({ work: createFilm(title, 2013), ...createRatedFeedback(3) }));
  expect(await exportCsvText('letterboxd', rows)).toContain('\r\n,,+1,2013,,3\r\n,,-30-,2013,,3\r\n');
});

it('does not escape formulas in the lines that `predict` prints', () => {
  expect(formatCsvLine(['-1', '@bob'])).toBe('-1,@bob\r\n');
});

it('splits at Letterboxd’s size limit without losing a row', async () => {
  const rows = Array.from({ length: 6000 }, (_, i) => ({
    work: createFilm('é'.repeat(100) + i),
    ...createRatedFeedback(3),
  }));
  const files = writeCsv({ format: 'letterboxd', rows });
  expect(files.map((file) => file.size <= 1e6)).toEqual([true, true]);
  const texts = await Promise.all(files.map((file) => file.text()));
  expect(texts.flatMap((text) => text.trim().split('\r\n').slice(1))).toHaveLength(6000);
});

it('starts no cell with a formula, whichever separator a spreadsheet expects', () =>
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'=+-@,;"\\ \t\r\na'), minLength: 1 }),
      fc.constantFrom(',', ';', '\t'),
      async (title, delimiter) => {
        const text = await exportCsvText('spreadsheet', [
          { work: { ...createFilm(title), creators: [title] }, ...createRatedFeedback(3) },
        ]);
        const cells = Papa.parse(text, { delimiter }).data.flat();
        expect(cells.filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 2000 },
  ));
