import { describe, expect, test } from 'vitest';
import { sampleDrawOrder } from '../../../src/app/components/recommendations/draw-order.ts';
import { getItemMetadata } from '../../../src/domain/items.ts';
import { ConstraintSearch } from '../../../src/engine/constraint-search.ts';
import { createRecommendationQueries } from '../../../src/engine/queries/recommendations.ts';
import { createSocialQueries } from '../../../src/engine/queries/social.ts';
import { createTasteQueries } from '../../../src/engine/queries/taste.ts';
import { Session } from '../../../src/engine/session.ts';
import { Random } from '../../../src/math/random.ts';
import { getContextOptions } from '../../../src/recommender/context/context-options.ts';
import { buildHistoryFromRatings } from '../../../src/recommender/models/user-history.ts';
import { recommendFromFriends } from '../../../src/recommender/social/trust-recommendations.ts';
import { loadTestKernels } from '../../support/kernels.ts';
import { createMixedDataset, MIXED_ITEMS } from '../../support/mixed-dataset.ts';
import { buildTestCatalog, createSetAttribute } from '../../support/synthetic-source.ts';

/**
 * Every other item has no audience. Picture 11 has an unrestricted audience, but is not made for children. Pictures 9 and
 * 12 have the genre Children, with no audience and an adult one.
 */
const AUDIENCE_BY_TITLE = {
  'Picture 7': 'all',
  'Picture 8': 'family',
  'Picture 10': 'teen',
  'Picture 11': 'family',
  'Picture 12': 'adult',
};
const CHILDREN_GENRE_TITLES = ['Picture 7', 'Picture 8', 'Picture 9', 'Picture 12'];
const source = createMixedDataset();
const genreLabels = MIXED_ITEMS.map(({ title, genre }) => [CHILDREN_GENRE_TITLES.includes(title) ? 'Children' : genre]);
const audienceLabels = MIXED_ITEMS.map(({ title }) => [AUDIENCE_BY_TITLE[title]].filter(Boolean));
source.items.attributes = [
  ...source.items.attributes.filter(({ role }) => role !== 'genre'),
  { ...createSetAttribute('genre', genreLabels), name: 'genres' },
  { ...createSetAttribute('audience', audienceLabels), name: 'audience', type: 'category' },
];
const catalog = await buildTestCatalog(source);

const NO_HORROR = { kind: 'labels', attribute: 'genres', labels: ['Horror'], exclude: true };
const TOP_N = 90;
const findItem = (title: string) => catalog.items.titles.indexOf(title);
const getId = (title: string) => catalog.items.ids[findItem(title)];
const getTitles = (cards): string[] => cards.map((card) => card.work?.title ?? card.title);
const isHorror = (title: string) => genreLabels[findItem(title)][0] === 'Horror';
const createEntry = (title: string, feedback: object) => ({
  id: title,
  work: getItemMetadata(catalog, findItem(title)),
  ...feedback,
});

function createSession(...entries: object[]) {
  const session = new Session(catalog, loadTestKernels());
  session.setEntries([createEntry('Picture 1', { state: 'rated', rating: 5, tags: ['tense'] }), ...entries]);
  return session;
}

const toQuery = ({ filtersByKind, occasion }) => ({
  topN: TOP_N,
  filters: filtersByKind?.find(({ kind }) => kind === 'film')?.filters,
  context: { mark: occasion },
});

const LIST_BUILDERS = {
  'For you': (session, rules) => session.recommend(toQuery(rules)).items,
  Find: (session, rules) =>
    new ConstraintSearch(session).search({ constraints: [], topN: TOP_N, eligibilityRules: rules }).items,
  elicitation: (session, rules) =>
    createRecommendationQueries(session).selectElicitationItems(TOP_N, [], 'film', rules),
  'similar items': (session, rules) =>
    createRecommendationQueries(session).findSimilar(getId('Picture 1'), TOP_N, rules),
  'a tag': (session, rules) => createSocialQueries(session).recommendByTag('tense', TOP_N, rules),
  'the taste map': (session, rules) => createTasteQueries(session).getMap(toQuery(rules))!.recommendedItems,
  friends(session, rules) {
    const items = [...MIXED_ITEMS.keys()];
    const history = buildHistoryFromRatings(items, Array(items.length).fill(5));
    const friend = { taste: { name: 'Friend' }, via: [], trust: 1, history };
    return recommendFromFriends(session.userContext, [friend], toQuery(rules)).items;
  },
  'a group that the user opens': (session, rules) =>
    createSocialQueries(session).recommendForGroup(toQuery(rules), [
      { name: 'Host', from: 'library' },
      { name: 'Guest', from: 'entries', text: '[]' },
    ]).items,
  'a group that another profile opens': (session, rules) =>
    createSocialQueries(createSession()).recommendForGroup({ topN: TOP_N }, [
      { name: 'Host', from: 'library' },
      {
        name: 'Guest',
        from: 'entries',
        text: JSON.stringify(session.resolvedEntries.map(({ feedback }) => feedback)),
        rules,
      },
    ]).items,
};

describe.each(Object.entries(LIST_BUILDERS))('the list for %s', (_, buildList) => {
  const listTitles = (rules: object, ...entries: object[]) => getTitles(buildList(createSession(...entries), rules));
  const unrestrictedTitles = listTitles({});

  test('satisfies the persistent filters of its kind only', () => {
    const titles = listTitles({ filtersByKind: [{ kind: 'film', filters: [NO_HORROR] }] });
    expect(unrestrictedTitles.some(isHorror)).toBe(true);
    expect(titles.filter(isHorror)).toEqual([]);
    expect(titles.length).toBeGreaterThan(10);
    expect(listTitles({ filtersByKind: [{ kind: 'book', filters: [NO_HORROR] }] })).toEqual(unrestrictedTitles);
  });

  test('has only items that are known to suit children for the occasion "With children"', () => {
    expect(listTitles({ occasion: 'With children' }).sort()).toEqual(['Picture 7', 'Picture 8', 'Picture 9']);
  });

  test('omits a dismissed item and the candidate of an open match question', () => {
    const work = { kind: 'film', title: 'Picture 13', ids: {} };
    const { year } = MIXED_ITEMS[findItem(work.title)];
    // Two different works that match one item equally well both become questions.
    const rivals = [-1, 1].map((offset) => ({
      id: `${offset}`,
      work: { ...work, year: year + offset },
      state: 'seen',
    }));
    expect(createSession(...rivals).resolvedEntries.at(-1)).toMatchObject({
      item: undefined,
      candidates: [findItem(work.title)],
    });
    const titles = listTitles({}, createEntry('Picture 5', { state: 'dismissed' }), ...rivals);
    for (const title of ['Picture 5', 'Picture 13']) {
      expect(unrestrictedTitles).toContain(title);
      expect(titles).not.toContain(title);
    }
  });
});

test('the occasion "With children" is offered before any entry has that context tag', () => {
  expect(getContextOptions(createSession().userContext).contextTags).toEqual([{ mark: 'With children', count: 0 }]);
});

test('Find counts the matches that the rules exclude', () => {
  const result = new ConstraintSearch(createSession()).search({
    constraints: [{ ...NO_HORROR, exclude: false }],
    topN: 5,
    includeSeen: true,
    eligibilityRules: { filtersByKind: [{ kind: 'film', filters: [NO_HORROR] }] },
  });
  expect(result).toMatchObject({ count: 0, ineligibleCount: 22 });
});

describe('a ranked list', () => {
  const session = createSession(
    createEntry('Picture 3', { state: 'rated', rating: 0.5 }),
    createEntry('Picture 4', { state: 'dismissed' }),
    createEntry('Picture 6', { state: 'rated', rating: 1, setAside: true }),
  );
  const ids = [3, 4, 6, 30, 31, 33, 34, 36, 37, 1].map((index) => getId(`Picture ${index}`));
  const list = createRecommendationQueries(session).rankList(ids, undefined, {
    filtersByKind: [{ kind: 'film', filters: [NO_HORROR] }],
  });

  test('is sorted by own or predicted rating, with dismissed items last', () => {
    const ownRatingByTitle = { 'Picture 1': 5, 'Picture 3': 0.5, 'Picture 6': 1 };
    expect(getTitles([list[0], ...list.slice(-2)])).toEqual(['Picture 1', 'Picture 3', 'Picture 4']);
    const ratings = list.slice(0, -1).map(({ work, prediction }) => ownRatingByTitle[work.title] ?? prediction!.rating);
    expect(new Set(ratings).size).toBeGreaterThan(5);
    expect(ratings).toEqual(ratings.toSorted((a, b) => b - a));
  });

  test('flags the items that must not be drawn or shown in a blind round', () => {
    expect(getTitles(list.filter(({ isDismissed }) => isDismissed))).toEqual(['Picture 4']);
    expect(getTitles(list.filter(({ satisfiesRules }) => !satisfiesRules)).sort()).toEqual([
      'Picture 1',
      'Picture 33',
      'Picture 37',
    ]);
  });
});

test('a draw is weighted by expected rating, and an own rating replaces the prediction', () => {
  const items = Object.entries({ disliked: 4.5, average: 3, good: 4 }).map(([id, rating]) => ({
    id,
    prediction: { rating },
  }));
  const random = new Random(1);
  const firstIds = Array.from(
    { length: 4000 },
    () =>
      sampleDrawOrder(
        items,
        (id) => (id === 'disliked' ? 1 : undefined),
        () => random.next(),
      )[0].id,
  );
  const getFrequency = (id: string) => firstIds.filter((firstId) => firstId === id).length / firstIds.length;
  // The weights are 1 : 64 : 512.
  expect(getFrequency('good')).toBeCloseTo(512 / 577, 1.5);
  expect(getFrequency('disliked')).toBeLessThan(0.01);
});
