import { expect, test } from 'vitest';
import { describeConstraint } from '../../../../src/domain/constraint-text.ts';
import { SYNONYMS } from '../../../../src/domain/synonyms.ts';
import { getKindSubset } from '../../../../src/recommender/kind-subset.ts';
import { addKeywords } from '../../../../src/recommender/search/query-parser/keywords.ts';
import { parseQuery } from '../../../../src/recommender/search/query-parser/parse-query.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import { createSetColumn, createTableCatalog } from './tables.ts';

const ROWS = [
  ['Gambit', 'A prodigy plays chess.', 'Drama', 'tense'],
  ['Endgame', 'A prodigy plays chess.', 'Comedy', 'gentle'],
  ['Harbour', 'A lighthouse keeper teaches chess to smugglers.', 'Drama', 'gentle'],
  ['Short Fuse', 'Smugglers cross a desert.', 'Comedy', 'tense'],
  ...Array.from({ length: 12 }, (_, index) => [`Manor ${index}`, 'A vicar investigates.', 'Mystery', 'cozy']),
  ['Downpour', 'A killer strikes on rainy nights.', 'Mystery', 'tense'],
];
const CATALOG = createTableCatalog(
  ROWS.map(([title]) => title),
  { name: 'synopsis', label: 'Synopsis', type: 'text', role: 'synopsis', values: ROWS.map((row) => row[1]) },
  createSetColumn(
    'genres',
    ROWS.map((row) => [row[2]]),
    { role: 'genre' },
  ),
  createSetColumn(
    'moods',
    ROWS.map((row) => [row[3]]),
    { role: 'mood' },
  ),
);

function searchText(text: string) {
  const { constraints, unrecognizedWords } = addKeywords(
    getKindSubset(CATALOG),
    parseQuery(CATALOG, text, { synonyms: SYNONYMS }),
    text,
  );
  const taste = { text: 'Popular', values: Float32Array.from(ROWS, ([title]) => (title === 'Endgame' ? 0.2 : 0)) };
  return {
    labels: constraints.map((constraint) => describeConstraint(constraint, CATALOG.items.attributes)),
    unrecognizedWords,
    titles: searchCatalog(CATALOG, { constraints, topN: 20 }, { taste }).items.map(({ work }) => work.title),
  };
}

test.each([
  ['teaching a smuggler', ['Harbour', 'Short Fuse']],
  ['prodigies', ['Endgame', 'Gambit']],
  ['a comedy about smugglers', ['Short Fuse']],
  ['chess, no smugglers', ['Endgame', 'Gambit']],
  ['a mystery about chess', []],
  ['short fuse', ['Short Fuse']],
])('"%s" ranks the matches by BM25 and popularity', (text, titles) => {
  expect(searchText(text).titles).toEqual(titles);
});

test('a mood beside other words ranks its items first', () => {
  const { titles } = searchText('cozy mystery on rainy nights');
  expect(titles).toEqual([...Array(12).fill(expect.stringMatching(/^Manor/)), 'Downpour']);
});

test('a mood that leaves few matches with a genre becomes a keyword', () => {
  const { labels, titles } = searchText('gentle drama');
  expect(labels).toEqual(['Drama', 'About “gentle”']);
  expect(titles).toEqual(['Harbour']);
});

test('a stray word that would leave nothing of a genre only orders its items', () => {
  expect(searchText('chess mystery').titles).toHaveLength(13);
});

test('words that no item has, and limits without an attribute, stay unrecognized', () => {
  expect(searchText('short zeppelins')).toMatchObject({ labels: [], unrecognizedWords: ['short', 'zeppelins'] });
});
