import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { loadKernels } from '../../../../src/cli/kernels.ts';
import { KEYWORDS_ATTRIBUTE } from '../../../../src/domain/constraints.ts';
import { VECTOR_WIDTH } from '../../../../src/domain/encoder.ts';
import { Random } from '../../../../src/math/random.ts';
import { getItemText, hashText } from '../../../../src/recommender/search/item-texts.ts';
import { ItemVectors } from '../../../../src/recommender/search/item-vectors.ts';
import { searchCatalog } from '../../../../src/recommender/search/search.ts';
import {
  runWithQueryVectors,
  SemanticIndex,
  setSemanticIndex,
} from '../../../../src/recommender/search/semantic-index.ts';
import { createSetColumn, createTableCatalog } from './tables.ts';

/** A pseudo-random unit vector for each text, except that "vessel" is a synonym of every text with "boat". */
async function encodeText(text: string): Promise<Float32Array> {
  const random = new Random(Number(hashText(/boat|vessel/.test(text) ? 'boat' : text) % 2n ** 31n));
  const vector = Float32Array.from({ length: VECTOR_WIDTH }, () => random.nextInt(201) - 100);
  return vector.map((value) => value / Math.hypot(...vector));
}

const DESCRIPTIONS = ['A small boat', 'A tall tower', '', 'A tall tower', 'A leaking vessel'];
const POPULARITY = [0.5, 0.1, 1, 0.9, 0.2];

function createFixture() {
  const catalog = createTableCatalog(['a', 'b', 'c', 'd', 'e'], {
    name: 'synopsis',
    label: 'Synopsis',
    type: 'text',
    role: 'synopsis',
    values: DESCRIPTIONS,
  });
  return { catalog, itemVectors: new ItemVectors(catalog.items, loadKernels(), POPULARITY) };
}

test('the most popular texts are embedded first, and equal texts once', async () => {
  const { itemVectors } = createFixture();
  expect(itemVectors.getMissingHashes(9)).toEqual(['A tall tower', 'A small boat', 'A leaking vessel'].map(hashText));
  await itemVectors.embedTexts(itemVectors.getMissingHashes(1), encodeText);
  expect(itemVectors.coverage).toEqual({ describedCount: 4, embeddedCount: 2 });
  expect(itemVectors.getMissingHashes(1)).toEqual([hashText('A small boat')]);
});

test('the kernel gives the cosine similarity, and NaN for an item without a vector', async () => {
  const { itemVectors } = createFixture();
  await itemVectors.embedTexts(itemVectors.getMissingHashes(9), encodeText);
  const query = await encodeText('boat');
  const similarities = itemVectors.computeSimilarities(query).items;
  expect(similarities[2]).toBeNaN();
  for (const item of [0, 1, 3, 4]) {
    const vector = await encodeText(DESCRIPTIONS[item]);
    expect(similarities[item]).toBeCloseTo(
      sum(vector, (value, index) => value * query[index]),
      2,
    );
  }
});

test('a search uses keywords for items without a vector, and follows as vectors are added', async () => {
  const { catalog, itemVectors } = createFixture();
  const searchTitles = async (exclude = false) => {
    const constraints = [{ kind: 'text' as const, attribute: KEYWORDS_ATTRIBUTE, text: 'vessel', exclude }];
    const { items } = await runWithQueryVectors(catalog.items, () => searchCatalog(catalog, { constraints, topN: 9 }));
    return items.map(({ work, reasons }) => `${work.title}: ${reasons[0].text}`).sort();
  };
  const keywordMatch = 'e: Synopsis mentions “vessel”';
  expect(await searchTitles()).toEqual([keywordMatch]);
  setSemanticIndex(catalog.items, new SemanticIndex(itemVectors, encodeText));
  expect(await searchTitles()).toEqual([keywordMatch]);
  await itemVectors.embedTexts(itemVectors.getMissingHashes(2), encodeText);
  expect(await searchTitles()).toEqual(['a: Close in meaning to “vessel”', keywordMatch]);
  expect(await searchTitles(true)).toHaveLength(4);
  setSemanticIndex(catalog.items, undefined);
  expect(await searchTitles()).toEqual([keywordMatch]);
});

test("an item's text has its prose columns, or else its tags and genres", () => {
  const { items } = createTableCatalog(
    ['a', 'b', 'c'],
    { name: 'address', label: 'Address', type: 'text', values: ['1 High St', '2 High St', '3 High St'] },
    { name: 'notes', label: 'Notes', type: 'text', values: ['A quiet room with a view of the sea', '', ''] },
    createSetColumn('tags', [['Sea'], ['Lake'], []], { role: 'tag' }),
    createSetColumn('genres', [['Inn'], ['Inn'], ['Inn']], { role: 'genre' }),
  );
  expect([0, 1, 2].map((item) => getItemText(items, item))).toEqual([
    'A quiet room with a view of the sea',
    'lake, inn',
    '',
  ]);
});
