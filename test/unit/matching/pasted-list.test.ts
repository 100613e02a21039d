import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_LIST_LINES } from '../../../src/domain/recommendation.ts';
import { Matcher } from '../../../src/matching/matcher.ts';
import { parsePastedList } from '../../../src/matching/pasted-list.ts';
import { createCatalogFromItems } from './catalogs.ts';

const catalog = createCatalogFromItems([
  { title: 'Heat', year: 1995, ids: { imdb: 'tt0113277' } },
  { title: 'Blade Runner', year: 1982 },
  { title: 'Blade Runner 2049', year: 2017 },
  { title: '9. April', year: 2015 },
  { title: 'Hamlet', year: 1948 },
  { title: 'Hamlet', year: 1996 },
]);
const matcher = new Matcher(catalog);
const matchPastedText = (text: string) => parsePastedList(catalog, matcher, text);

test.each([
  'Heat',
  '  HEAT (1995) ',
  '12. Heat',
  '3) Heat, 1995',
  '#1\tHeat\t1995',
  '- [ ] Heat – 1995',
  '• Heat [1995]',
  '"Heat",1995',
  '* **Heat** (1995)',
  'Heat;1995',
  '\uFEFFHeat',
  'https://www.imdb.com/title/tt0113277/',
])('“%s” matches Heat', (line) => expect(matchPastedText(line)).toEqual({ ids: ['1'], ambiguous: [], unmatched: [] }));

test('a number that is part of a title is preserved', () => {
  expect(matchPastedText('Blade Runner 2049\r\n9. April\rBlade Runner 1982').ids).toEqual(['3', '4', '2']);
});

test('duplicate titles give candidates, a year disambiguates them, and repeated lines count once', () => {
  const { ids, ambiguous, unmatched } = matchPastedText('Hamlet\n\nHamlet 1996\nHeat\nheat\nNo Such Film');
  expect(ids).toEqual(['6', '1']);
  expect(ambiguous.map(({ line, candidates }) => [line, candidates.map(({ id }) => id).sort()])).toEqual([
    ['Hamlet', ['5', '6']],
  ]);
  expect(unmatched).toEqual(['No Such Film']);
});

test('a list over the line limit is rejected', () => {
  const lines = Array.from({ length: MAX_LIST_LINES + 1 }, (_, index) => `Film ${index}`);
  expect(() => matchPastedText(lines.join('\n'))).toThrow('2,000 lines at most');
  expect(matchPastedText(lines.slice(1).join('\n')).unmatched).toHaveLength(MAX_LIST_LINES);
});

test('any line that is not blank has exactly one outcome', async () => {
  const tokenArbitrary = fc.oneof(
    fc.constantFrom('Heat', 'Hamlet', '1996', '- ', '(', '\t', ' '.repeat(600)),
    fc.string({ unit: 'binary' }),
  );
  await fc.assert(
    fc.property(fc.array(tokenArbitrary), (tokens) => {
      const line = tokens.join('').replace(/[\r\n]/g, '');
      const { ids, ambiguous, unmatched } = matchPastedText(line);
      expect(ids.length + ambiguous.length + unmatched.length).toBe(line.trim() ? 1 : 0);
    }),
    { seed: 1, numRuns: 300 },
  );
});
