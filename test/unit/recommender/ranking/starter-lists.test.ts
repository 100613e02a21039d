// Checks lists on the real starter, for tastes that its ratings do not cover.
import { mean, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { runStep } from '../../../../scripts/steps.js';
import { openCatalog } from '../../../../src/cli/catalog-option.ts';
import { getImpressionKey } from '../../../../src/domain/impression-key.ts';
import { createItemCard, findNumberAttributeByRole } from '../../../../src/domain/items.ts';
import { selectFamousItems } from '../../../../src/recommender/ranking/famous-items.ts';
import { createTestEngine } from '../../../support/social-dataset.ts';

runStep('starter');
const catalog = await openCatalog();
const films = catalog.items.ids
  .map((_, item) => createItemCard(catalog, item))
  .filter(({ work }) => work.kind === 'film');
const findFilms = (...titles: string[]) => titles.map((title) => films.findLast(({ work }) => work.title === title)!);
const createSession = (cards, rating = 5) =>
  createTestEngine(
    catalog,
    cards.map(({ work }) => ({ work, state: 'rated', rating })),
  ).session;
const hasLabel = (name: string, label: string) => (card) => card.attributes[name]?.includes(label);

const hindiFan = createSession(
  films
    .filter((card) => card.attributes.languages?.[0] === 'Hindi' && card.attributes.acclaim >= 7)
    .filter((_, index) => index % 3 === 0),
);
const arthouseFan = createSession(
  findFilms('Aftersun', 'Past Lives', 'Moonlight', 'Lady Bird', 'The Worst Person in the World'),
);

describe('a taste that the ratings do not cover', () => {
  test('gives a fan of Hindi films Indian picks, and a shelf', () => {
    expect(hindiFan.recommend({ topN: 20 }).items.filter(hasLabel('countries', 'India')).length).toBeGreaterThan(9);
    const shelf = hindiFan.buildShelves({ topN: 4 }).find(({ name }) => /Hindi|India/.test(name));
    expect(shelf!.items.filter(hasLabel('countries', 'India'))).toHaveLength(4);
  });

  test.each([
    ['Danish', 'Denmark'],
    ['Korean', 'South Korea'],
    ['Persian', 'Iran'],
  ])('gives a minority strand of %s films more of the list than relevance alone does', (language, country) => {
    const popularity = findNumberAttributeByRole(catalog.items, 'votes')!.values;
    const famousIds = new Set(catalog.items.ids.filter((_, item) => popularity[item] > 5e5));
    const famousFilms = films.filter((card) => hasLabel('languages', 'English')(card) && famousIds.has(card.id));
    expect(famousFilms.length).toBeGreaterThan(40);
    const strandFilms = films.filter((card) => card.attributes.languages?.[0] === language);
    const session = createSession([...famousFilms.slice(0, 40), ...strandFilms.slice(0, 10)]);
    const countStrandFilms = (diversity) =>
      session.recommend({ topN: 20, diversity }).items.filter(hasLabel('countries', country)).length;
    expect(countStrandFilms(undefined)).toBeGreaterThanOrEqual(2);
    expect(countStrandFilms(undefined)).toBeGreaterThan(countStrandFilms(0));
  });

  test('prefers the director of a recent like to that of an old one', () => {
    const [andersonFilms, nolanFilms] = [findFilms('Rushmore', 'Moonrise Kingdom'), findFilms('Memento', 'Inception')];
    const getScoreGap = (andersonDate: string, nolanDate: string) => {
      const toEntries = (cards, date) => cards.map(({ work }) => ({ work, state: 'rated', rating: 5, date }));
      const entries = [...toEntries(andersonFilms, andersonDate), ...toEntries(nolanFilms, nolanDate)];
      const ids = findFilms('The Royal Tenenbaums', 'The Prestige').map(({ id }) => id);
      const [andersonItem, nolanItem] = createTestEngine(catalog, entries).session.describeItems(ids);
      return andersonItem.score - nolanItem.score;
    };
    expect(getScoreGap('2025-06-01', '2020-06-01')).toBeGreaterThan(getScoreGap('2020-06-01', '2025-06-01') + 0.5);
  });

  test('gives a fan of quiet dramas hardly any action films, and explains each pick by a like or a label', () => {
    const { items } = arthouseFan.recommend({ topN: 20 });
    expect(items.filter(hasLabel('genres', 'Action')).length).toBeLessThan(4);
    expect(items.filter(({ reasons }) => reasons[0].kind === 'entry').length).toBeGreaterThan(10);
  });

  test('has an explanation whose parts add up to the score', () => {
    const scorer = hindiFan.userContext.getScorer('hybrid')!;
    for (const item of [0, 500, catalog.items.ids.length - 1]) {
      const { base, byHistory } = scorer.explain(item);
      expect(base + sum(byHistory)).toBeCloseTo(scorer.scoreAll()[item], 3);
    }
  });
});

test.each([
  ['Memories of Murder', 'Parasite', 'also by Bong Joon Ho'],
  ['Alien', 'Aliens', 'from the same franchise'],
  ['Night on Earth', 'Life Is Beautiful', 'also with Roberto Benigni'],
])('a reason names what %s has in common with %s', (likedTitle, title, relation) => {
  const [{ reasons }] = createSession(findFilms(likedTitle)).describeItems([findFilms(title)[0].id]);
  expect(reasons[0].text).toBe(`You gave ${likedTitle} 5 stars, ${relation}`);
});

test('no dislike leads the reasons', () => {
  const { items } = createSession(findFilms('Dune', 'Oppenheimer', 'Toy Story'), 1).recommend({ topN: 30 });
  expect(items.map(({ reasons }) => reasons[0].kind)).not.toContain('entry');
});

test.each([undefined, 1])('at novelty %s, each step of the diversity weight gives a more varied list', (novelty) => {
  for (const session of [hindiFan, arthouseFan]) {
    const [low, middle, high] = [0, 0.5, 1].map(
      (diversity) => session.recommend({ topN: 12, novelty, diversity }).stats.diversity,
    );
    expect(middle).toBeGreaterThan(low);
    expect(high).toBeGreaterThan(middle);
  }
});

test('the most popular list has no serendipity', () => {
  const { stats, popularStats } = arthouseFan.recommend({ topN: 20 });
  expect(popularStats.serendipity).toBe(0);
  expect(stats.serendipity).toBeGreaterThan(0);
});

test('shelves repeat neither the list nor each other', () => {
  const listedIds = hindiFan.recommend({ topN: 12 }).items.map(({ id }) => id);
  const shelvedIds = hindiFan.buildShelves({ topN: 4 }, listedIds).flatMap(({ items }) => items.map(({ id }) => id));
  expect(shelvedIds.length).toBeGreaterThan(8);
  expect(new Set([...listedIds, ...shelvedIds]).size).toBe(listedIds.length + shelvedIds.length);
});

test('the highest novelty replaces most of the list with described films that are nearly as good', () => {
  const session = createSession(
    findFilms('Inception', 'The Dark Knight', 'Parasite', 'Fight Club', 'Whiplash', 'Get Out'),
    4.5,
  );
  const [defaultItems, novelItems] = [undefined, 1].map((novelty) => session.recommend({ topN: 20, novelty }).items);
  const getMeanRating = (items) => mean(items, ({ prediction }) => prediction.rating);
  expect(novelItems.filter(({ id }) => defaultItems.some((other) => other.id === id)).length).toBeLessThanOrEqual(6);
  expect(getMeanRating(novelItems)).toBeGreaterThan(getMeanRating(defaultItems) - 0.15);
  expect(novelItems.filter(({ attributes }) => attributes.acclaim).length).toBeGreaterThan(17);
});

test('"With children" offers a fan of quiet dramas only films that are made for children', () => {
  const context = { mark: 'With children' };
  const adultFilms = findFilms('Tokyo Story', 'Bicycle Thieves', 'The Farewell', '12 Angry Men', 'Only Yesterday');
  const childrenFilms = findFilms('My Neighbor Totoro', 'Spirited Away', 'Paddington 2', 'Back to the Future');
  const candidateIds = [...adultFilms, ...childrenFilms].map(({ id }) => id);
  const { items } = arthouseFan.recommend({ topN: 50, context, candidateIds });
  expect(items.map(({ id }) => id).sort()).toEqual(childrenFilms.map(({ id }) => id).sort());
});

test('the famous items are popular, unseen, of the kind, eligible, and not excluded', () => {
  const { userContext, recommender } = arthouseFan;
  const selectCards = (query, excludedItems: number[] = []) =>
    selectFamousItems(userContext, { topN: 12, ...query }, excludedItems).map((item) => createItemCard(catalog, item));
  const getItem = ({ id }) => recommender.findItemIndex(id)!;
  const getPopularity = (card) => recommender.itemStats.popularity[getItem(card)];
  const allItems = selectCards({ topN: 1000 }).map(getItem);
  expect(allItems.filter((item) => userContext.userHistory.items.includes(item))).toEqual([]);
  expect(allItems.length).toBeLessThanOrEqual(600);

  const firstBatch = selectCards({});
  expect(firstBatch).toHaveLength(12);
  for (const card of firstBatch)
    expect(films.filter((film) => getPopularity(film) > getPopularity(card)).length).toBeLessThan(600);
  const secondBatch = selectCards({}, firstBatch.map(getItem));
  expect(new Set([...firstBatch, ...secondBatch].map(getItem)).size).toBe(24);

  expect(selectCards({ kind: 'book' }).map(({ work }) => work.kind)).toEqual(Array(12).fill('book'));
  const filters = [{ kind: 'labels', attribute: 'genres', labels: ['Drama'], exclude: true }];
  expect(selectCards({ filters }).map(hasLabel('genres', 'Drama'))).toEqual(Array(12).fill(false));
  const audiences = selectCards({ context: { mark: 'With children' } }).map(
    ({ attributes }) => `${attributes.audience}`,
  );
  expect(audiences).toEqual(Array(12).fill(expect.stringMatching(/^(all|family)$/)));
});

test('an impression penalty lowers only its item, and is listed among its reasons', () => {
  const query = { topN: 200, novelty: 0, diversity: 0 };
  const [first, second] = arthouseFan.recommend(query).items;
  // The key does not depend on a catalog's ids.
  const impressionPenalties = { [getImpressionKey({ ...first.work, ids: { other: '1' } })]: 1.2, '7-unknown': 1 };
  const { items } = arthouseFan.recommend({ ...query, context: { impressionPenalties } });
  const penalizedItem = items.find(({ id }) => id === first.id)!;
  expect(penalizedItem.score).toBeCloseTo(first.score - 1.2, 4);
  expect(items.find(({ id }) => id === second.id)!.score).toBeCloseTo(second.score, 4);
  expect(penalizedItem.reasons.find(({ kind }) => kind === 'impression')!.weight).toBeLessThan(0);
});
