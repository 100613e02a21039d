import { expect, test } from 'vitest';
import { createTasteMapper } from '../../../../src/recommender/taste/catalog-map.ts';
import { fitPca, projectVector } from '../../../../src/recommender/taste/pca.ts';
import { buildTwoClusterRecommender, FILMS, USERS } from './dataset.ts';

test('the projection uses the first two principal components, each scaled to unit variance', () => {
  const signs = [-1, 1];
  const box = signs.flatMap((a) => signs.flatMap((b) => signs.map((c) => [7 + 0.1 * a, 5 * b, 2 * c])));
  const { x, y } = projectVector(fitPca(box)!, [99, 10, 1]);
  expect([Math.abs(x), Math.abs(y)]).toEqual([expect.closeTo(2), expect.closeTo(0.5)]);
});

test('collinear points give no projection', () => {
  expect(fitPca([1, 2, 3, 4].map((step) => [step, 2 * step, 3]))).toBeUndefined();
});

test.each([
  ['raters', USERS],
  ['content', []],
])('a map by %s separates the two clusters, and labels each', async (basis, users) => {
  const userItems = FILMS.map((_, item) => ({ item }));
  const map = createTasteMapper(await buildTwoClusterRecommender(users))!(userItems, [3]);
  const getGenreSign = (genre: string) => Math.sign(map.featureCentroids.find(({ label }) => label === genre)!.x);
  expect(map.basis).toBe(basis);
  expect(getGenreSign('Horror')).toBe(-getGenreSign('Romance'));
  expect(map.userItems.map(({ x }) => Math.sign(x))).toEqual(FILMS.map(({ genre }) => getGenreSign(genre)));
  expect(map.recommendedItems).toEqual([map.userItems[3]]);
});
