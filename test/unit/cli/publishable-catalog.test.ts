import { expect, test } from 'vitest';
import { createServedCatalog } from '../../../src/cli/hosting/catalog-listing.ts';
import { toPublishableCatalog } from '../../../src/cli/hosting/publishable-catalog.ts';
import { decodeCatalog, encodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { buildClusteredCatalog, createTestEngine, toFeedback } from '../../support/social-dataset.ts';

async function publishCatalog(userCount: number, source: string) {
  const catalog = await buildClusteredCatalog(userCount);
  const info = { ...catalog.info, credits: [{ source, credit: '', terms: '', mayHost: true }] };
  const bytes = Buffer.from(await (await encodeCatalog({ ...catalog, info })).arrayBuffer());
  return decodeCatalog(new Blob([(await toPublishableCatalog(await createServedCatalog(bytes))).content]));
}

test("a catalog of one's own ratings is published without any user's rows or small counts, and still recommends", async () => {
  const catalog = await publishCatalog(60, 'Your own table');
  expect(Object.keys(catalog.sections).sort()).toEqual([
    'baseline',
    'crowd',
    'implicit-mf',
    'item-knn',
    'item-regression',
    'rating-mf',
  ]);
  const { session } = createTestEngine(catalog, toFeedback([[0, 5]]));
  expect(session.recommender.itemStats.counts.filter((count) => count > 0 && count < 5)).toHaveLength(0);
  expect(session.recommend({ topN: 5 }).items).toHaveLength(5);
});

test('a table of a few users is published without trained weights, and public ratings are unchanged', async () => {
  expect(Object.keys((await publishCatalog(9, 'Your own table')).sections)).toEqual(['crowd']);
  expect((await publishCatalog(9, 'MovieLens')).sections).toHaveProperty('user-knn');
});
