import * as fc from 'fast-check';
import { readFile } from 'node:fs/promises';
import { describe, expect, test, vi } from 'vitest';
import { compileKernels } from '../../../src/cli/kernels.ts';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { MODEL_NAMES } from '../../../src/domain/recommendation.ts';
import { EngineApi } from '../../../src/engine/api.ts';
import { decodeBlock } from '../../../src/formats/catalog/catalog-cache.ts';
import { decodeItems, encodeCatalog, unpackSections } from '../../../src/formats/catalog/catalog-file.ts';
import { openColumn, packColumn } from '../../../src/formats/catalog/lazy-column.ts';
import { buildHashIndex, findItemsByKey } from '../../../src/math/hash-index.ts';
import { userKnnDefinition } from '../../../src/recommender/models/user-knn/model.ts';
import { buildUserHistory } from '../../../src/recommender/models/user-history.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import { createMixedDataset } from '../../support/mixed-dataset.ts';
import { buildTestCatalog } from '../../support/synthetic-source.ts';

const kernelModule = compileKernels('');
const mixedCatalog = await buildTestCatalog(createMixedDataset());
const mixedFile = await encodeCatalog(mixedCatalog);
const readBlob = async (path: string) => new Blob([await readFile(path)]);

async function openFile(file: Blob) {
  const engine = new EngineApi();
  engine.readItems(await unpackSections(file, 'core'));
  return { engine, openedCatalog: engine.open(await unpackSections(file, 'models'), kernelModule) };
}

async function buildCache(file: Blob) {
  const [coreSections, modelSections] = [await unpackSections(file, 'core'), await unpackSections(file, 'models')];
  return new EngineApi().buildCache(coreSections, modelSections, kernelModule);
}

async function openCache(file: Blob) {
  const cacheFile = await buildCache(file);
  const buffer = await cacheFile.blob.arrayBuffer();
  // Node cannot read a `Blob` synchronously, so the range of each slice is recorded.
  const slice = vi.spyOn(cacheFile.blob, 'slice');
  const readBlock = vi.fn(() => decodeBlock(buffer.slice(...(slice.mock.lastCall as [number, number]))));
  const engine = new EngineApi(readBlock);
  return { engine, readBlock, openedCatalog: await engine.openCache(cacheFile, kernelModule) };
}

/** The results are cloned, as they are when the worker posts them. */
async function runQueries({ engine, openedCatalog }: Awaited<ReturnType<typeof openFile>>, entries) {
  const matches = engine.updateEntries(entries, true);
  const { recommendations, taste, titleSearch, find } = engine.queries;
  const lists = [...openedCatalog.summariesByKind.keys()].map((kind) => [
    recommendations.recommendBriefly({ topN: 12, kind }),
    recommendations.buildShelves({ topN: 4, kind }, []),
    recommendations.selectElicitationItems(6, [], kind),
  ]);
  const { constraints } = await find.parseQuery('a drama about a family from the 1990s', []);
  const { items: foundItems } = await find.search({ constraints, topN: 5, skipRefinements: true });
  const modelNames = recommendations.getModelNames();
  const listsByModel = MODEL_NAMES.map((model) => recommendations.recommend({ topN: 5, model }));
  while (!titleSearch.indexNextBatch());
  const searchResult = titleSearch.search(entries[0].work.title, 5);
  return structuredClone({
    openedCatalog,
    matches,
    lists,
    modelNames,
    listsByModel,
    searchResult,
    constraints,
    foundItems,
    taste: taste.getSummary(),
    tasteMap: taste.getMap({ topN: 5 }),
    hasDescriptions: engine.queries.semantic.hasDescriptions(),
  });
}

describe('the catalog cache', () => {
  test.each([
    ['a catalog of several kinds', () => mixedFile],
    ['the starter', () => readBlob('public/catalogs/starter.hushpick')],
    ['a version 1 catalog', () => readBlob('test/fixtures/catalog/version-1.hushpick')],
  ])('gives the same results as the file of %s', { timeout: 120_000 }, async (_, getFile) => {
    const file = await getFile();
    const catalog = await decodeItems(file);
    const entries = Array.from({ length: 60 }, (_, index) => {
      const work = getItemMetadata(catalog, Math.floor((index * catalog.info.itemCount) / 60));
      const variants = [
        work,
        { ...work, ids: {} },
        { ...work, ids: {}, title: `${work.title}: Extended` },
        { ...work, ids: {}, year: undefined },
      ];
      return { id: `entry-${index}`, work: variants[index % 4], state: 'rated', rating: 2 + (index % 7) / 2 };
    });
    const expected = await runQueries(await openFile(file), entries);
    expect(expected.matches.filter(({ status }) => status === 'matched').length).toBeGreaterThan(20);
    expect(await runQueries(await openCache(file), entries)).toEqual(expected);
  });

  test('matches each title and year of the starter as the file does', { timeout: 120_000 }, async () => {
    const file = await readBlob('public/catalogs/starter.hushpick');
    const catalog = await decodeItems(file);
    const variants = [
      {},
      { uncertainKind: true },
      { doubtful: true },
      { creators: ['Nobody'] },
      { ids: { imdb: 'tt1' } },
    ];
    const engines = [(await openFile(file)).engine, (await openCache(file)).engine];
    for (const [variantIndex, variant] of variants.entries()) {
      const entries = catalog.items.ids
        .map((id, item) => ({
          id,
          work: { ...getItemMetadata(catalog, item), ids: {}, creators: [], otherTitles: [], ...variant },
        }))
        .filter((_, item) => variantIndex === 0 || item % 20 === 0);
      const [expected, actual] = engines.map((engine) => engine.updateEntries(entries, true));
      expect(actual).toEqual(expected);
    }
  });

  test('reads a large model that the default list does not use on its first use', { timeout: 120_000 }, async () => {
    const { engine, readBlock } = await openCache(await readBlob('public/catalogs/starter.hushpick'));
    const work = { kind: 'film', title: 'The Matrix', year: 1999, ids: {} };
    expect(engine.updateEntries([{ id: 'entry', work, state: 'rated', rating: 5 }], true)[0].status).toBe('matched');
    const readCounts = [undefined, 'item-knn', 'item-knn'].map((model) => {
      engine.queries.recommendations.recommendBriefly({ topN: 12, model });
      return readBlock.mock.calls.length;
    });
    expect(readCounts).toEqual([0, 1, 1]);
  });

  test('is rejected if any byte changes or it is truncated', async () => {
    const { blob, mainBlockBytes } = await buildCache(mixedFile);
    const bytes = await blob.slice(0, mainBlockBytes).bytes();
    await fc.assert(
      fc.property(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), (offset, flippedBits) => {
        expect(() => decodeBlock(bytes.with(offset, bytes[offset] ^ flippedBits).buffer)).toThrow(/checksum/);
        expect(() => decodeBlock(bytes.slice(0, offset).buffer)).toThrow();
      }),
      { seed: 1 },
    );
  });
});

test('a corrupt section is rejected on opening, even if the first list does not load its model', async () => {
  const sections = { ...mixedCatalog.sections, demographic: { version: 1, data: {} } };
  const file = await encodeCatalog({ ...mixedCatalog, sections });
  await expect(openFile(file)).rejects.toThrow('its "demographic" part cannot be read');
  await expect(openCache(file)).rejects.toThrow('its "demographic" part cannot be read');
});

test('a model that is loaded inside a heap scope outlives it', () => {
  const kernels = loadTestKernels();
  const recommender = new Recommender(mixedCatalog, kernels, { isLazy: true });
  kernels.withScope(() => recommender.getModel(userKnnDefinition));
  kernels.withScope(() => kernels.allocateFloats(2 ** 20));
  const history = buildUserHistory(
    new Map([0, 1, 2, 3, 4].map((item) => [item, { state: 'rated', rating: 1 + item }])),
  );
  const expected = new Recommender(mixedCatalog, loadTestKernels()).fit(history).getScorer('user-knn').scoreAll();
  expect(expected.some((score) => score > 0)).toBe(true);
  expect(recommender.fit(history).getScorer('user-knn').scoreAll()).toEqual(expected);
});

test('a lazy column reads like the array that was packed', async () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('', '\ud800', '\ufeff', '",]'));
  const column = fc.oneof(fc.array(text, { maxLength: 80, size: 'max' }), fc.array(fc.array(text)));
  await fc.assert(
    fc.property(column, fc.array(fc.integer({ min: -1, max: 81 })), (values: unknown[], indexes) => {
      const lazyValues = openColumn(packColumn(values));
      expect(lazyValues.length).toBe(values.length);
      for (const index of indexes) expect(lazyValues[index]).toEqual(values[index]);
      for (const read of [
        (array) => [...array],
        (array) => [].concat(array),
        (array) => array.map(String),
        Object.values,
      ])
        expect(read(openColumn(packColumn(values)))).toEqual(read(values));
    }),
    { seed: 1 },
  );
});

test('a hash index returns the distinct items of each key, in ascending order', async () => {
  const key = fc.string({ maxLength: 3, unit: fc.constantFrom('a', 'b', '\0', '語') });
  await fc.assert(
    fc.property(fc.array(fc.array(key), { maxLength: 100, size: 'max' }), key, (keysByItem, otherKey) => {
      const index = buildHashIndex((addKey) =>
        keysByItem.forEach((keys, item) => keys.forEach((key) => addKey(key, item))),
      );
      for (const key of new Set([otherKey, ...keysByItem.flat()]))
        expect(findItemsByKey(index, key)).toEqual(
          [...keysByItem.keys()].filter((item) => keysByItem[item].includes(key)),
        );
    }),
    { seed: 1, numRuns: 40 },
  );
});
