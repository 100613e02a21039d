// Searches the starter with the real model and the committed vectors.
import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { runStep } from '../../../scripts/steps.js';
import { openCatalog } from '../../../src/cli/catalog-option.ts';
import { enableSemanticSearch } from '../../../src/cli/encoder/enable-semantic-search.ts';
import { loadKernels } from '../../../src/cli/kernels.ts';
import { KEYWORDS_ATTRIBUTE } from '../../../src/domain/constraints.ts';
import { SYNONYMS } from '../../../src/domain/synonyms.ts';
import { createFindQueries } from '../../../src/engine/queries/find.ts';
import { Session } from '../../../src/engine/session.ts';
import { getItemText } from '../../../src/recommender/search/item-texts.ts';
import { getSemanticIndex } from '../../../src/recommender/search/semantic-index.ts';
import { getModelDirectory } from '../../support/encoder-model.ts';

runStep('starter');
const catalog = await openCatalog();
await enableSemanticSearch(catalog, { modelDirectory: await getModelDirectory() });
const { itemVectors, encodeText } = getSemanticIndex(catalog.items)!;
const queries = createFindQueries(new Session(catalog, loadKernels()));

function getTopicIds(topic: number) {
  const { indptr, indices } = catalog.items.topics!;
  return Array.from(indices.subarray(indptr[topic], indptr[topic + 1]), (item) => catalog.items.ids[item]);
}

async function searchText(text: string, topN = 5) {
  const { constraints, like, kind } = await queries.parseQuery(text, SYNONYMS, { constraints: [], topN });
  expect(constraints).not.toEqual([]);
  return (await queries.search({ constraints, like, kind, topN })).items;
}

test("the starter's vectors are current; `npm run hushpick -- embed` updates them", async () => {
  expect(itemVectors.getMissingHashes(Infinity)).toHaveLength(0);
  expect(itemVectors.coverage.embeddedCount).toBeGreaterThan(11_000);
  const items = [...catalog.items.ids.keys()].filter((item) => itemVectors.hasVector(item));
  for (const item of items.filter((_, index) => index % 1000 === 0)) {
    const expected = await encodeText(getItemText(catalog.items, item));
    expect(sum(itemVectors.getVector(item)!, (value, index) => value * expected[index])).toBeGreaterThan(0.999);
  }
});

test.each([
  ['cozy mystery for a rainy sunday', { genres: 'Mystery', moods: /cozy|witty/ }],
  ['korean revenge thriller', { genres: 'Thriller', languages: 'Korean', themes: 'revenge' }],
  ['like Parasite but funnier', { genres: 'Comedy', moods: /funny|satirical|witty/ }],
  ['something to watch with my grandma', { audience: /^(all|family)$/, moods: /gentle|cozy|feel-good/ }],
  ['bloodsucking creatures of the night', { synopsis: /./, genres: 'Horror' }],
  ['wizards and spells', { themes: /magic|witches/ }],
])('each of the first results for "%s" fits', async (text, expectedAttributes) => {
  const items = await searchText(text);
  expect(items).toHaveLength(5);
  for (const { work, attributes } of items) {
    for (const [name, pattern] of Object.entries(expectedAttributes))
      expect(String(attributes[name]), `${name} of ${work.title}`).toMatch(pattern);
  }
});

test('hard constraints hold exactly', async () => {
  const items = await searchText('a lonely robot, not animated, before 2000', 50);
  expect(items.length).toBeGreaterThan(10);
  for (const { work } of items) {
    expect(work.year).toBeLessThan(2000);
    expect(work.genres).not.toContain('Animation');
  }
});

test('a request that nothing fits gives no results, though one of its words occurs', async () => {
  expect((await searchText('tax return software')).map(({ work }) => work.title)).toEqual([]);
});

test('a title finds its item, although titles are not embedded', async () => {
  expect((await searchText('the apartment'))[0].work.title).toBe('The Apartment');
});

test('every result has a reason, and a reason cites only what the item has', async () => {
  const items = await searchText('a lonely robot', 40);
  expect(items.slice(0, 3).map(({ work }) => work.title)).toContain('WALL·E');
  for (const { id, attributes, reasons } of items) {
    const texts = reasons.filter(({ kind }) => kind === 'similar').map(({ text }) => text);
    expect(texts).not.toEqual([]);
    for (const text of texts) {
      for (const word of text.startsWith('Premise') ? text.match(/(?<=“)[^”]+/g)! : [])
        expect(attributes.synopsis).toContain(word);
      const topic = catalog.items.topics!.phrasings.findIndex(([name]) => name === text);
      if (topic >= 0) expect(getTopicIds(topic)).toContain(id);
      for (const theme of /^Themes: (.*)/.exec(text)?.[1].split(', ') ?? []) expect(attributes.themes).toContain(theme);
    }
  }
});

test("a novelist's name asks for books, and a country's own films precede its co-productions", async () => {
  expect((await searchText('anything by jane austen')).map(({ work }) => work.title)).toContain('Persuasion');
  const items = await searchText('a good mexican film');
  expect(items.map(({ attributes }) => attributes.countries[0])).toEqual(Array(5).fill('Mexico'));
});

test.each([
  ['they fake a relationship and fall for each other', 'The Proposal'],
  ['a novel that follows a family for a century', 'Pachinko'],
  ['like tarantino but not by him', 'Snatch'],
  ['ive seen everything by tarantino, what else would i like', 'Snatch'],
  ['I love Jane Austen, who else should I read?', 'North and South'],
  ['a short anime series', 'Cyberpunk: Edgerunners'],
])('the topics answer "%s"', async (text, expectedTitle) => {
  const items = await searchText(text, 8);
  expect(items.map(({ work }) => work.title)).toContain(expectedTitle);
  expect(items.flatMap(({ work }) => work.creators)).not.toContain('Quentin Tarantino');
});

test('an example is of the named kind, and otherwise sets the kind', async () => {
  const parseText = (text: string) => queries.parseQuery(text, SYNONYMS, { constraints: [], topN: 5 });
  expect(await parseText('books like gone girl')).toMatchObject({ kind: 'book', like: { id: 'book-gone-girl-2012' } });
  expect(await parseText('like breaking bad')).toMatchObject({ kind: 'series' });
  expect((await parseText('westerns')).constraints).toHaveLength(1);
});

test('keywords in a filter of For you need no query vector', () => {
  const filters = [{ kind: 'text', attribute: KEYWORDS_ATTRIBUTE, text: 'submarine' } as const];
  expect(new Session(catalog, loadKernels()).recommend({ topN: 3, filters }).items).toHaveLength(3);
});
