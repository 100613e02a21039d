import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findColumn, parseDecimal, parseTable } from '../../../../src/formats/files/table.ts';

const parseCells = (text: string) => parseTable(text, 'a.csv').rows.map(({ cells }) => cells);

test('any table round-trips with any separator, line ending and preamble', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab1é,;|" \n'), maxLength: 6 }).map((text) => `x${text}`.trim());
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 8 });
  const preamble = fc.constantFrom('', '\uFEFF', 'My list\n\n', 'sep=@\n', 'My list@@\n@@\n');
  await fc.assert(
    fc.property(
      rows,
      fc.constantFrom(...',;\t|'),
      fc.constantFrom('\n', '\r\n', '\r'),
      preamble,
      (rows, separator, lineEnding, preamble) => {
        const lines = [['Name', 'Your Rating', 'Year'], ...rows].map((row) =>
          row.map((text) => (/[,;|"\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text)).join(separator),
        );
        const table = parseTable(
          (preamble.replaceAll('@', separator) + lines.join('\n\n')).replaceAll('\n', lineEnding),
          'a.csv',
        );
        expect(findColumn(table, 'score', 'your_rating')).toBe(1);
        expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test('a malformed quote affects no other row, and line numbers are preserved', () => {
  const { rows } = parseTable(
    'a,b\n"x\ny",1\n\n"Open,2\nplain,3\n"Weird" Al,"4,5"\n"p\nq",5\n"say \\"hi\\"",6\nshort',
    'a.csv',
  );
  expect(rows.map(({ line, cells }) => [line, ...cells])).toEqual([
    [2, 'x\ny', '1'],
    [5, 'Open', '2'],
    [6, 'plain', '3'],
    [7, '"Weird" Al', '4,5'],
    [8, 'p\nq', '5'],
    [10, 'say "hi"', '6'],
    [11, 'short', ''],
  ]);
});

test('reads spaces after separators, single columns and decimal commas', () => {
  expect(parseCells('a, b\n1, "x, y"\n')).toEqual([['1', 'x, y']]);
  expect(parseCells('title\nA\nB\nC\nD\nE\nF\nG, The\n').at(-1)).toEqual(['G, The']);
  expect(parseCells('a;b\n1,5;2,5\n')[0].map(parseDecimal)).toEqual([1.5, 2.5]);
  expect(['', '1x', '0x10', '1,2,3'].map(parseDecimal)).toEqual([NaN, NaN, NaN, NaN]);
});

test('the caller can select the header row', () => {
  const table = parseTable('v1\nname,url\nList,u\n\nposition,name\n1,A\n', 'a.csv', {
    isHeader: (keys) => keys.includes('position'),
  });
  expect(table.rows).toEqual([{ line: 6, cells: ['1', 'A'] }]);
});

test('an empty file has no columns, and a binary file is rejected', () => {
  expect(parseTable('', 'a.csv').keys).toEqual([]);
  expect(() => parseTable('PK\x03\x04\0\0', 'a.xlsx')).toThrow('CSV UTF-8');
});
