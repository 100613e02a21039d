import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { SourceData } from '../../../../src/domain/sources.ts';
import { decodeCatalog, encodeCatalog } from '../../../../src/formats/catalog/catalog-file.ts';
import { assertToleratesCorruption } from '../files/fuzz.ts';
import { createZip } from '../files/helpers.ts';
import { GOODBOOKS, IMDB, MOVIELENS, MOVIELENS_100K, MOVIELENS_1M, readSourceFiles, WINES } from './samples.ts';

/** Asserts the invariants that training relies on and that catalog decoding validates. */
async function expectBuildable({ description, items, ratings: { indptr, indices, values } }: SourceData) {
  expect(new Set(items.ids).size).toBe(items.ids.length);
  expect(items.titles.every(Boolean)).toBe(true);
  expect(values.every((rating) => rating >= 0 && rating <= 5)).toBe(true);
  const isInOrder = (item: number, index: number) => indptr.includes(index) || item > indices[index - 1];
  expect(indices.every((item, index) => item < items.ids.length && isInOrder(item, index))).toBe(true);
  const info = { ...description, itemCount: items.ids.length, raterCount: 0, ratingCount: 0 };
  expect((await decodeCatalog(await encodeCatalog({ info, items, sections: {} }))).items.ids).toEqual(items.ids);
}

async function readRows(files) {
  const source = await readSourceFiles(files);
  await expectBuildable(source);
  const { items, ratings } = source;
  return [
    ...items.ids.map((id, index) => `${id}|${items.titles[index]}`),
    ...Array.from(ratings.indices, (item, index) => `${items.ids[item]}|${ratings.values[index]}`),
  ];
}

test.each([
  ['MovieLens', MOVIELENS],
  ['MovieLens 1M', MOVIELENS_1M],
  ['MovieLens 100K', MOVIELENS_100K],
  ['IMDb', IMDB],
  ['IMDb with MovieLens', { ...MOVIELENS, ...IMDB }],
  ['goodbooks', GOODBOOKS],
  ['an own table', WINES],
  ['a zip', { 'a.zip': await createZip(WINES, { lastModDate: new Date(1e12) }) }],
  ['a gz file', { 'a.csv.gz': gzipSync(WINES['wines.csv']) }],
])('%s, corrupted at any offset, gives valid source data or is rejected', async (_, files) => {
  await assertToleratesCorruption(files, readRows, 60);
});
