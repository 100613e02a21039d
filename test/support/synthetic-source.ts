// Builders that every synthetic data set shares.
import { encodeLabels } from '../../src/domain/items.ts';
import type { RatingMatrix, SourceData } from '../../src/domain/sources.ts';
import { buildIndptr } from '../../src/math/csr-matrix.ts';
import { Random } from '../../src/math/random.ts';
import { Recommender } from '../../src/recommender/ranking/recommender.ts';
import { buildCatalog, type BuildOptions } from '../../src/training/build-catalog.ts';
import { StageTracker } from '../../src/training/stage-tracker.ts';
import { createTestPool, loadTestKernels } from './kernels.ts';

export const createRange = (length: number) => Array.from({ length }, (_, index) => index);

export function createItemTable(titles: string[], attributes = []) {
  return {
    ids: titles.map((_, item) => `id${item}`),
    titles,
    otherTitles: titles.map(() => []),
    outsideIds: {},
    attributes,
  };
}

export const createSetAttribute = (role: string, labelLists: string[][]) => ({
  name: role,
  label: role,
  role,
  type: 'set',
  ...encodeLabels(labelLists),
});
export const createNumberAttribute = (role: string, values: number[]) => ({
  name: role,
  label: role,
  role,
  type: 'number',
  values: new Float64Array(values),
});

export const createGenreAttribute = (genres: string[]) => ({
  ...createSetAttribute(
    'genre',
    genres.map((genre) => [genre]),
  ),
  name: 'genres',
  label: 'Genres',
});

/** Creates one film per element of `genres`. Its index is both its id and its MovieLens id. */
export function createFilmTable(genres: string[]) {
  const ids = genres.map((_, item) => String(item));
  return {
    ...createItemTable(
      ids.map((id) => `Tale${id}x`),
      [createGenreAttribute(genres)],
    ),
    ids,
    outsideIds: { movielens: [...ids] },
  };
}

/** `rows` has the `[item, rating]` pairs of each user. */
export function createRatingMatrix(rows: number[][][]): RatingMatrix {
  return {
    indptr: buildIndptr(rows.map((row) => row.length)),
    indices: Uint32Array.from(rows.flat(), ([item]) => item),
    values: Float32Array.from(rows.flat(), ([, rating]) => rating),
  };
}

export function createSourceData(items, rows: number[][][], name = 'Planted'): SourceData {
  const vocabulary = { item: 'film', items: 'films', seen: 'seen' };
  return {
    description: { name, kind: 'film', vocabulary, credits: [] },
    items,
    groupings: [],
    ratings: createRatingMatrix(rows),
  };
}

export const createMinimalSource = (itemCount: number, rows) =>
  createSourceData(createItemTable(createRange(itemCount).map(String)), rows);

/** Creates random ratings in steps of 0.5. Items with lower indices are rated more often. */
export function createRandomSource(userCount: number, itemCount: number, density: number) {
  const random = new Random(3);
  const sampleRow = () =>
    createRange(itemCount)
      .filter((item) => random.next() < density * (1.5 - item / itemCount))
      .map((item) => [item, (1 + random.nextInt(10)) / 2]);
  return createMinimalSource(itemCount, createRange(userCount).map(sampleRow));
}

export async function buildTestCatalog(source: SourceData, options: Partial<BuildOptions> = {}) {
  return buildCatalog(source, {
    pool: await createTestPool(),
    seed: 1,
    stages: new StageTracker(Date.now),
    ...options,
  });
}

export async function buildTestRecommender(source: SourceData, options?: Partial<BuildOptions>) {
  return new Recommender(await buildTestCatalog(source, options), loadTestKernels());
}
