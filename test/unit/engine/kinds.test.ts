import { describe, expect, test } from 'vitest';
import { USER_TAGS_ATTRIBUTE } from '../../../src/domain/constraints.ts';
import { createItemCard, getItemMetadata } from '../../../src/domain/items.ts';
import { ConstraintSearch } from '../../../src/engine/constraint-search.ts';
import { createRecommendationQueries } from '../../../src/engine/queries/recommendations.ts';
import { createTasteQueries } from '../../../src/engine/queries/taste.ts';
import { Session } from '../../../src/engine/session.ts';
import { evaluateHoldOut } from '../../../src/evaluation/user/held-out-results.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { recommendForGroup } from '../../../src/recommender/social/group-recommendations.ts';
import { recommendByTag } from '../../../src/recommender/social/tag-recommendations.ts';
import { recommendFromFriends } from '../../../src/recommender/social/trust-recommendations.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import { createMixedDataset, ITEM_COUNT_BY_KIND, MIXED_ITEMS } from '../../support/mixed-dataset.ts';
import { buildTestCatalog } from '../../support/synthetic-source.ts';

const catalog = await buildTestCatalog(createMixedDataset());
const KINDS = Object.keys(ITEM_COUNT_BY_KIND);
const SHORT_RUNTIME = { kind: 'range', attribute: 'runtime', max: 90 } as const;

const findItem = (title: string) => catalog.items.titles.indexOf(title);
const getId = (title: string) => catalog.items.ids[findItem(title)];
const getKinds = (cards) => [...new Set(cards.map(({ work }) => work.kind))];

/** Each title is rated 5, unless its feedback says otherwise. */
function createSession(feedbackByTitle: Record<string, object> = {}) {
  const session = new Session(catalog, loadTestKernels());
  session.setEntries(
    Object.entries(feedbackByTitle).map(([title, feedback]) => ({
      id: title,
      work: getItemMetadata(catalog, findItem(title)),
      ...('state' in feedback ? feedback : { state: 'rated', rating: 5, ...feedback }),
    })),
  );
  return session;
}

describe.each(KINDS)('a query for the kind %s', (kind) => {
  const session = createSession({ 'Picture 1': {}, 'Picture 6': {} });
  const query = { kind, topN: 10 };

  test('lists only that kind in For you and New for you', () => {
    expect(getKinds(session.recommend(query).items)).toEqual([kind]);
    expect(getKinds(session.buildShelves({ ...query, topN: 4 }).flatMap(({ items }) => items))).toEqual([kind]);
  });

  test('lists only that kind for a group and from friends', () => {
    const items = ['Picture 9', 'Serial 9', 'Novel 9'].map(findItem);
    const history = buildHistoryFromRatings(items, [5, 5, 5]);
    const members = [session.userContext, session.recommender.fit(history)].map((userContext) => ({
      name: 'A',
      userContext,
    }));
    expect(getKinds(recommendForGroup(members, query).items)).toEqual([kind]);
    const friend = { taste: { name: 'B' }, via: [], trust: 1, history };
    expect(getKinds(recommendFromFriends(session.userContext, [friend], query).items)).toEqual([kind]);
  });

  test('asks about that kind, equally from each era', () => {
    const cards = session.selectElicitationItems(12, [], kind);
    expect(getKinds(cards)).toEqual([kind]);
    const eraSizes = [...Map.groupBy(cards, ({ work }) => Math.floor((work.year - 1975) / 20)).values()];
    expect(eraSizes.map(({ length }) => length)).toEqual([4, 4, 4]);
  });

  test('searches only that kind, without facets for the kind or the popularity', () => {
    const { count, items, facets } = new ConstraintSearch(session).search({
      ...query,
      constraints: [],
      includeSeen: true,
    });
    expect([count, getKinds(items)]).toEqual([ITEM_COUNT_BY_KIND[kind], [kind]]);
    expect(facets.map(({ attribute }) => attribute)).toEqual(
      kind === 'book' ? ['year', 'genres', 'authors'] : ['year', 'genres', 'runtime', 'directors'],
    );
  });
});

test('the first kind applies if the query has none, or one that the catalog lacks', () => {
  for (const kind of [undefined, 'table:cafes'])
    expect(getKinds(createSession().recommend({ kind, topN: 200 }).items)).toEqual(['film']);
});

test('similar items have the kind of their seed, and a pasted list may mix kinds', () => {
  const session = createSession({ 'Novel 1': { tags: ['cosy'] } });
  const queries = createRecommendationQueries(session);
  expect(getKinds(queries.findSimilar(getId('Serial 3'), 12))).toEqual(['series']);
  expect(getKinds(recommendByTag(session.userContext, 'cosy', 5))).toEqual(['book']);
  expect(queries.rankList(['Picture 3', 'Serial 3', 'Novel 3'].map(getId))).toHaveLength(3);
});

test('a pasted line prefers the given kind, and otherwise matches any kind', () => {
  const { parseList } = createRecommendationQueries(createSession());
  expect(parseList('Picture 3\nSerial 3\nNovel 3').ids).toEqual(['Picture 3', 'Serial 3', 'Novel 3'].map(getId));
  for (const kind of KINDS) {
    const expectedItem = MIXED_ITEMS.findIndex((row) => row.title === 'Dune' && row.kind === kind);
    expect(parseList('Dune', kind).ids).toEqual([catalog.items.ids[expectedItem]]);
  }
});

test('a filter on an attribute that the kind lacks is not applied', () => {
  const session = createSession();
  const countItems = (kind: string) => session.recommend({ kind, topN: 200, filters: [SHORT_RUNTIME] }).items.length;
  expect([countItems('film'), countItems('book')]).toEqual([11, ITEM_COUNT_BY_KIND.book]);
  expect(new ConstraintSearch(session).search({ kind: 'book', constraints: [SHORT_RUNTIME], topN: 1 }).count).toBe(
    ITEM_COUNT_BY_KIND.book,
  );
});

test('a required user tag admits only saved items of the kind', () => {
  const saved = { state: 'saved', tags: ['cosy'] };
  const session = createSession({ 'Novel 1': saved, 'Picture 1': saved });
  const filters = [{ kind: 'labels', attribute: USER_TAGS_ATTRIBUTE.name, labels: ['cosy'] }];
  expect(session.recommend({ kind: 'book', topN: 9, filters }).items.map(({ id }) => id)).toEqual([getId('Novel 1')]);
  expect(new ConstraintSearch(session).search({ kind: 'series', constraints: filters, topN: 9 }).count).toBe(0);
});

test('the words of a search can name another kind', () => {
  const search = new ConstraintSearch(createSession());
  const parseText = (text: string) => search.parseQuery(text, [], { constraints: [], topN: 1 });
  expect(parseText('horror books by author 1')).toMatchObject({
    kind: 'book',
    constraints: [{ attribute: 'genres' }, { attribute: 'authors' }],
    unrecognizedWords: [],
  });
  expect(parseText('series').kind).toBe('series');
  expect(parseText('horror films').kind).toBeUndefined();
});

test('a card has its own kind and creators, and no estimated popularity', () => {
  const { work, attributes } = createItemCard(catalog, findItem('Novel 2'));
  expect(work).toMatchObject({ kind: 'book', creators: ['Author 2'] });
  expect(Object.keys(attributes)).toEqual(['year', 'genres', 'kind', 'synopsis', 'authors']);
});

test('a taste summary compares each item with its own kind', () => {
  const summary = createTasteQueries(createSession({ 'Novel 1': {}, 'Novel 9': {}, 'Novel 17': {} })).getSummary();
  expect(summary.kindCounts).toEqual([{ kind: 'book', count: 3 }]);
  const [affinity] = summary.facets.find(({ label }) => label === 'Authors').affinities;
  // Three of the 24 books are by that author.
  expect(affinity.globalProportion).toBeCloseTo(3 / 24, 2);
  expect(summary.overall.popularityPercentile).toBeGreaterThan(0.5);
});

test('a held-out rating is looked up in the list of its own kind', () => {
  const session = createSession({ 'Picture 1': {}, 'Novel 1': {} });
  const heldOut = [{ item: findItem('Novel 1'), rating: 5 }];
  const [{ isListedBySetting }] = evaluateHoldOut(session, { heldOut }, [{ model: 'hybrid' }], MIXED_ITEMS.length);
  expect(isListedBySetting).toEqual([true]);
});
