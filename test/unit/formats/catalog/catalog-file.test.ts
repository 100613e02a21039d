import { BlobReader, BlobWriter, TextReader, TextWriter, ZipReader, ZipWriter, type FileEntry } from '@zip.js/zip.js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeCatalog, decodeCatalogInfo, encodeCatalog } from '../../../../src/formats/catalog/catalog-file.ts';
import { Random } from '../../../../src/math/random.ts';
import { recommendItems } from '../../../../src/recommender/ranking/recommend-items.ts';
import { Recommender } from '../../../../src/recommender/ranking/recommender.ts';
import { InputError } from '../../../../src/util/errors.ts';
import { createClusteredDataset, createUserHistory } from '../../../support/clustered-dataset.ts';
import { buildTestCatalog } from '../../../support/synthetic-source.ts';
import { loadTestKernels } from '../../../support/kernels.ts';

const catalog = await buildTestCatalog(createClusteredDataset(400, 40));
const bytes = new Uint8Array(await (await encodeCatalog(catalog)).arrayBuffer());
const recommendFromCatalog = (decodedCatalog) =>
  recommendItems(new Recommender(decodedCatalog, loadTestKernels()).fit(createUserHistory([1, 5], [2])), { topN: 5 });

async function createZipBlob(files: Record<string, string>) {
  const zip = new ZipWriter(new BlobWriter(), { useWebWorkers: false });
  for (const [name, text] of Object.entries(files)) await zip.add(name, new TextReader(text));
  return zip.close();
}

test('a built catalog round-trips, and its encoding is deterministic', async () => {
  expect(await decodeCatalog(new Blob([bytes]))).toEqual(catalog);
  expect(await decodeCatalogInfo(new Blob([bytes]))).toEqual(catalog.info);
  expect(new Uint8Array(await (await encodeCatalog(catalog)).arrayBuffer())).toEqual(bytes);
});

test.each([
  [undefined, 1],
  ['genre', 1],
  ['mood', 2],
] as const)('items with the attribute role %s are stored as version %i, and round-trip', async (role, version) => {
  const items = { ...catalog.items, attributes: [{ ...catalog.items.attributes[0], role }] };
  const file = await encodeCatalog({ ...catalog, items, sections: {} });
  const entries = await new ZipReader(new BlobReader(file), { useWebWorkers: false }).getEntries();
  const manifestEntry = entries.find(({ filename }) => filename === 'manifest.json') as FileEntry;
  expect(JSON.parse(await manifestEntry.getData(new TextWriter())).sections.items.version).toBe(version);
  expect((await decodeCatalog(file)).items).toEqual(items);
});

test('an unknown section is preserved', async () => {
  const arrays = fc.oneof(fc.float32Array(), fc.float64Array(), fc.int8Array(), fc.uint16Array(), fc.uint32Array());
  const data = fc.record(
    {
      text: fc.string({ unit: 'binary' }),
      arrays: fc.array(arrays),
      inner: fc.record({ arrays }, { noNullPrototype: true }),
    },
    { noNullPrototype: true },
  );
  await fc.assert(
    fc.property(data, async (data) => {
      const sections = { later: { version: 7, data } };
      const decodedCatalog = await decodeCatalog(await encodeCatalog({ ...catalog, sections }));
      expect(decodedCatalog.sections).toEqual(sections);
      expect(recommendFromCatalog(decodedCatalog).items).toHaveLength(5);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('a newer catalog version, another zip and a non-zip file are each rejected with the reason', async () => {
  const manifest = JSON.stringify({ format: 'hushpick-catalog', version: 99 });
  await expect(decodeCatalog(await createZipBlob({ 'manifest.json': manifest }))).rejects.toThrow(/newer Hushpick/);
  await expect(decodeCatalog(await createZipBlob({ 'ratings.csv': 'a,b' }))).rejects.toThrow(
    /is not a Hushpick catalog/,
  );
  await expect(decodeCatalog(new Blob(['title,year']))).rejects.toThrow(/is not a Hushpick catalog/);
  const newerModel = { ...catalog.sections, hybrid: { version: 99, data: {} } };
  expect(() => recommendFromCatalog({ ...catalog, sections: newerModel })).toThrow(/newer Hushpick/);
});

test('a truncated file is rejected, and a changed byte is rejected or has no effect', async () => {
  const random = new Random(1);
  for (let iteration = 0; iteration < 60; iteration++) {
    const offset = random.nextInt(bytes.length - 1);
    await expect(decodeCatalog(new Blob([bytes.subarray(0, offset)]))).rejects.toThrow(/damaged or cut short/);
    const outcome = await decodeCatalog(
      new Blob([bytes.with(offset, bytes[offset] ^ (1 + random.nextInt(255)))]),
    ).catch((error) => error);
    if (!(outcome instanceof InputError)) expect(outcome).toEqual(catalog);
  }
});

/**
 * Yields every property of a nested value as a `[parent, key]` pair. For an array, yields only the first and last
 * index.
 */
function* iterateProperties(parent): Generator<[object, string | number]> {
  const isArrayLike = Array.isArray(parent) || ArrayBuffer.isView(parent);
  for (const key of isArrayLike ? new Set(parent.length > 0 ? [0, parent.length - 1] : []) : Object.keys(parent)) {
    yield [parent, key];
    if (typeof parent[key] === 'object' && parent[key]) yield* iterateProperties(parent[key]);
  }
}

test('a valid zip with invalid contents gives an InputError or a recommendation list, never another error', async () => {
  const random = new Random(2);
  const invalidValues = [null, -1, 0, 0.5, 4e9, 'text', [], {}, new Uint32Array(3), new Float32Array(0)];
  let rejectedCount = 0;
  for (let iteration = 0; iteration < 250; iteration++) {
    const corruptCatalog = structuredClone(catalog);
    const properties = [
      corruptCatalog.info,
      corruptCatalog.items,
      ...Object.values(corruptCatalog.sections).map(({ data }) => data),
    ].flatMap((part) => [...iterateProperties(part)]);
    const [parent, key] = properties[random.nextInt(properties.length)];
    parent[key] = invalidValues[random.nextInt(invalidValues.length)];
    try {
      // Decoding validates only `info` and `items`, so the model sections are left out of the encoding to save time.
      const decodedCatalog = await decodeCatalog(await encodeCatalog({ ...corruptCatalog, sections: {} }));
      recommendFromCatalog({ ...decodedCatalog, sections: corruptCatalog.sections });
    } catch (error) {
      expect(error, `${key} = ${parent[key]}: ${error.stack}`).toBeInstanceOf(InputError);
      rejectedCount++;
    }
  }
  expect(rejectedCount).toBeGreaterThan(100);
});
