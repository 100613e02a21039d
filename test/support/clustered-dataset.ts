import { Random } from '../../src/math/random.ts';
import { buildHistoryFromRatings } from '../../src/recommender/models/user-history.ts';
import { createItemTable, createNumberAttribute, createSetAttribute, createSourceData } from './synthetic-source.ts';

// Each item and user belongs to one of four clusters. Users mostly rate items of their own cluster, and rate them
// highly. Two clusters share each genre, so content features identify only the pair and ratings are needed to identify
// the cluster. Items with lower indices are more popular.
export const CLUSTER_COUNT = 4;
export const ITEM_COUNT = 240;
export const getCluster = (item: number) => item % CLUSTER_COUNT;
export const getItemGenre = (item: number) => (getCluster(item) < 2 ? 'Comedy' : 'Horror');

/** Returns `count` items of `cluster` in descending order of popularity, skipping the first `offset`. */
export const getClusterItems = (cluster: number, count: number, offset = 0) =>
  Array.from({ length: count }, (_, index) => cluster + CLUSTER_COUNT * (offset + index));

export function sampleClusterRatings(cluster: number, random: Random, itemCount = ITEM_COUNT): [number, number][] {
  return Array.from({ length: itemCount }, (_, item) => item).flatMap((item) => {
    const isInCluster = getCluster(item) === cluster;
    if (random.next() > (isInCluster ? 0.8 : 0.15) / (1 + item / 50)) return [];
    return [[item, Math.min(Math.max(Math.round((isInCluster ? 4.4 : 2) + 0.6 * random.nextNormal()), 1), 5)]];
  });
}

export function createClusteredDataset(userCount = 800, itemCount = ITEM_COUNT) {
  const random = new Random(11);
  const itemIndices = Array.from({ length: itemCount }, (_, item) => item);
  const items = createItemTable(
    itemIndices.map((item) => `Film no${item}`),
    [
      createSetAttribute(
        'genre',
        itemIndices.map((item) => [getItemGenre(item)]),
      ),
      createNumberAttribute(
        'year',
        itemIndices.map(() => 1980 + random.nextInt(30)),
      ),
    ],
  );
  return createSourceData(
    items,
    Array.from({ length: userCount }, (_, user) => sampleClusterRatings(user % CLUSTER_COUNT, random, itemCount)),
  );
}

export const createUserHistory = (
  likedItems: number[],
  dislikedItems: number[] = [],
  [likeRating, dislikeRating] = [5, 1],
) =>
  buildHistoryFromRatings(
    [...likedItems, ...dislikedItems],
    [...likedItems.map(() => likeRating), ...dislikedItems.map(() => dislikeRating)],
  );
