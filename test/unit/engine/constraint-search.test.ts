import { expect, test } from 'vitest';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { ConstraintSearch } from '../../../src/engine/constraint-search.ts';
import { Session } from '../../../src/engine/session.ts';
import { buildCatalog } from '../../../src/training/build-catalog.ts';
import { StageTracker } from '../../../src/training/stage-tracker.ts';
import { createTestPool, loadTestKernels } from '../../support/kernels.ts';
import { buildCatalogFromRows, createHomeRows, createLaptopRows } from '../../support/product-tables.ts';
import { SIMULATED_USERS, simulateSessions } from '../../support/simulated-user.ts';
import { FILMS } from '../recommender/search/tables.ts';

const pool = await createTestPool();
const ratings = { indptr: Uint32Array.of(0), indices: new Uint32Array(), values: new Float32Array() };
const filmCatalog = await buildCatalog(
  { description: FILMS.info, items: FILMS.items, ratings, groupings: [] },
  { pool, seed: 1, stages: new StageTracker(() => 0) },
);

function createSessionWithFeedback(feedbackByTitle: Record<string, object>) {
  const session = new Session(filmCatalog, loadTestKernels());
  const createEntry = ([title, feedback]) => ({
    id: title,
    profileId: 'me',
    editedAt: 1,
    work: getItemMetadata(filmCatalog, filmCatalog.items.titles.indexOf(title)),
    ...feedback,
  });
  session.setEntries(Object.entries(feedbackByTitle).map(createEntry));
  return session;
}
const getTitles = ({ items }) => items.map(({ work }) => work.title);

test('matches are ranked by personalized score, and seen items are excluded unless requested', () => {
  const constraintSearch = new ConstraintSearch(
    createSessionWithFeedback({ Clerks: { state: 'rated', rating: 5 }, Alien: { state: 'rated', rating: 1 } }),
  );
  const result = constraintSearch.search({ constraints: [], topN: 2 });
  expect(result).toMatchObject({ count: 6, seenCount: 2 });
  expect(getTitles(result)).toContain('Airplane!');
  expect(result.terms.map(({ text }) => text)).toEqual(['Suits your taste']);
  expect(constraintSearch.search({ constraints: [], topN: 2, includeSeen: true }).count).toBe(8);
});

test('user tags work in natural-language queries, facets and recommendation filters', () => {
  const session = createSessionWithFeedback({
    Clerks: { state: 'seen', tags: ['Cosy'] },
    Amélie: { state: 'saved', tags: ['cosy'] },
  });
  const constraintSearch = new ConstraintSearch(session);
  const { constraints } = constraintSearch.parseQuery('cosy', []);
  expect(getTitles(constraintSearch.search({ constraints, topN: 9 })).sort()).toEqual(['Amélie', 'Clerks']);
  expect(getTitles(session.recommend({ topN: 9, filters: constraints }))).toEqual(['Amélie']);
  expect(
    constraintSearch.search({ constraints: constraintSearch.parseQuery('not cosy', []).constraints, topN: 9 }).count,
  ).toBe(6);
  expect(constraintSearch.search({ constraints: [], topN: 0 }).facets.at(-1)).toMatchObject({
    attribute: 'myTags',
    options: [{ count: 1 }],
  });

  session.setEntries([]);
  expect(constraintSearch.search({ constraints, topN: 9 }).count).toBe(0);
});

test.each([
  ['laptops', createLaptopRows(600)],
  ['homes', createHomeRows(1000)],
])('dynamic critiques reduce the step count on synthetic %s', async (name, rows) => {
  const catalog = await buildCatalogFromRows(name, rows, pool);
  const [simpleStepCount, dynamicStepCount] = [false, true].map((useDynamicCritiques) =>
    simulateSessions(catalog, SIMULATED_USERS['the screen'], useDynamicCritiques, 20, 1).reduce(
      (sum, stepCount) => sum + stepCount,
    ),
  );
  expect(dynamicStepCount).toBeLessThan(0.7 * simpleStepCount);
});
