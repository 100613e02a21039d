import type { SourceData } from '../../src/domain/sources.ts';
import { Random } from '../../src/math/random.ts';
import { StageTracker } from '../../src/training/stage-tracker.ts';
import { createTestPool } from './kernels.ts';
import { createFilmTable, createRange, createSourceData } from './synthetic-source.ts';

export const ITEM_COUNT = 240;
const CLUSTER_COUNT = 4;

/**
 * Samples the ratings of a user who mostly rates, and likes, the items of `cluster`. Items with lower indices are more
 * popular.
 */
export function sampleClusterRatings(cluster: number, ratingCount: number, random: Random) {
  const ratingByItem = new Map<number, number>();
  while (ratingByItem.size < ratingCount) {
    const item = Math.floor(ITEM_COUNT * random.next() ** 1.6);
    if (item % CLUSTER_COUNT === cluster) ratingByItem.set(item, 4 + random.nextInt(2));
    else if (random.next() < 0.15) ratingByItem.set(item, 1 + random.nextInt(3));
  }
  return [...ratingByItem].sort(([a], [b]) => a - b);
}

/** Genres are independent of the clusters, so only collaborative models can recover them. */
export function createEvaluationDataset(userCount = 160): SourceData {
  const random = new Random(7);
  const rows = createRange(userCount).map((user) =>
    sampleClusterRatings(user % CLUSTER_COUNT, 20 + random.nextInt(20), random),
  );
  const genres = createRange(ITEM_COUNT).map((item) => ['Comedy', 'Drama', 'Horror'][item % 3]);
  const source = createSourceData(createFilmTable(genres), rows);
  const days = Uint16Array.from(source.ratings.indices, () => 15_000 + random.nextInt(1000));
  return { ...source, ratings: { ...source.ratings, days } };
}

export async function createTestExperimentContext(onProgress?) {
  const clock = () => performance.now();
  return { pool: await createTestPool(), clock, stages: new StageTracker(clock, onProgress) };
}
