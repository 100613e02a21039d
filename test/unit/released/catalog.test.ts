import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSection } from '../../../src/domain/catalog.ts';
import { decodeCatalog } from '../../../src/formats/catalog/catalog-file.ts';
import { SEASONS_SECTION } from '../../../src/recommender/context/seasons.ts';
import { TRENDS_SECTION } from '../../../src/recommender/context/trends.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { recommendItems } from '../../../src/recommender/ranking/recommend-items.ts';
import { Recommender } from '../../../src/recommender/ranking/recommender.ts';
import { loadTestKernels } from '../../support/kernels.ts';

const readFixture = (name: string) => readFileSync(new URL(`../../fixtures/catalog/${name}`, import.meta.url));
const catalog = await decodeCatalog(new Blob([readFixture('version-1.hushpick')]));
const expected = JSON.parse(String(readFixture('version-1.json')));
const recommender = new Recommender(catalog, loadTestKernels());
const userContext = recommender.fit({
  ...buildHistoryFromRatings(expected.items, expected.stars),
  groups: expected.groups,
});

test('a version 1 catalog decodes with every section', () => {
  expect(catalog.info).toEqual(expected.info);
  expect(recommender.modelNames).toEqual(expect.arrayContaining(Object.keys(expected.scores)));
  expect(readSection(catalog, SEASONS_SECTION)!.indices.length).toBeGreaterThan(0);
  expect(readSection(catalog, TRENDS_SECTION)!.lifts).toHaveLength(catalog.info.itemCount);
  expect(recommendItems(userContext, { topN: 10 }).items).toHaveLength(10);
});

// Weights that still parse but are interpreted differently would give wrong recommendations without an error.
test.each(Object.keys(expected.scores))('%s reproduces the scores recorded when the catalog was built', (model) => {
  const scores = userContext.getScorer(model)!.score(new Uint32Array(expected.asked));
  expect([...scores]).toEqual(expected.scores[model].map((score) => expect.closeTo(score, 2)));
});
