import { describe, expect, it } from 'vitest';
import { AGGREGATION_STRATEGIES } from '../../../../src/domain/social.ts';
import {
  buildClusteredCatalog,
  createContactFile,
  createItemMetadata,
  createTaste,
  createTestEngine,
  getGenreItem,
  getItemGenre,
  sampleClusterRatings,
  toFeedback,
} from '../../../support/social-dataset.ts';
import { createRange } from '../../../support/synthetic-source.ts';

const catalog = await buildClusteredCatalog();
const [horrorRatings, romanceRatings, westernRatings] = ['Horror', 'Romance', 'Western'].map((cluster, index) =>
  sampleClusterRatings(cluster, index),
);
const hostMember = { name: 'Me', from: 'library' };
const createGuest = (name, ratings) => ({ ...createContactFile(createTaste(name, ratings)), from: 'taste' });
const hostEngine = createTestEngine(catalog, toFeedback(horrorRatings));
const getGroupRecommendations = (members, query = {}, engine = hostEngine) =>
  engine.recommendForGroup({ topN: 8, ...query }, members).items;
const countGenreItems = (items, genre) => items.filter((item) => getItemGenre(item) === genre).length;
const getItemIds = (items) => items.map(({ id }) => Number(id));

describe('a group with synthetic preferences', () => {
  it('gets the shared genre under least misery, and no genre that a member dislikes', () => {
    const items = getGroupRecommendations([hostMember, createGuest('Rom', romanceRatings)], {
      strategy: 'least-misery',
    });
    expect(countGenreItems(items, 'Comedy')).toBeGreaterThanOrEqual(5);
    expect(countGenreItems(items, 'Horror') + countGenreItems(items, 'Romance')).toBe(0);
  });

  it('gets one item per member in every round of fair turns', () => {
    const items = getGroupRecommendations([hostMember, createGuest('Wes', westernRatings)], {
      strategy: 'fair-turns',
      novelty: 0,
      diversity: 0,
    });
    for (const round of createRange(4)) {
      const turns = items
        .slice(2 * round, 2 * round + 2)
        .map((item) => `${item.reasons[0].text}: ${getItemGenre(item)}`);
      expect(turns.sort()).toEqual(['My turn: Horror', 'Wes’s turn: Western']);
    }
  });

  it('follows the majority under average, while the other two strategies also serve the minority member', () => {
    const members = [
      hostMember,
      ...[7, 8].map((seed) => createGuest(`Hor ${seed}`, sampleClusterRatings('Horror', seed))),
      createGuest('Wes', westernRatings),
    ];
    const countWesterns = (strategy) =>
      countGenreItems(getGroupRecommendations(members, { strategy, topN: 4, novelty: 0, diversity: 0 }), 'Western');
    expect(countWesterns('average')).toBe(0);
    expect(countWesterns('fair-turns')).toBe(1);
    expect(countWesterns('least-misery')).toBeGreaterThanOrEqual(1);
  });

  it('assigns no ranks under least misery to a member with no feedback', () => {
    const items = getGroupRecommendations([createGuest('Nobody', []), hostMember], { strategy: 'least-misery' });
    expect(new Set(items.map(({ reasons }) => reasons[0].text))).toEqual(new Set(['For me, with everyone in mind']));
  });

  it('reports the individual predicted rating of each member', () => {
    const guestSession = createTestEngine(catalog, toFeedback(romanceRatings)).session;
    for (const { id, members } of getGroupRecommendations([hostMember, createGuest('Rom', romanceRatings)], {
      strategy: 'fair-turns',
    })) {
      const individualPredictions = [hostEngine.session, guestSession].map(
        (session) => session.describeItems([id])[0].prediction,
      );
      expect(members).toEqual(
        ['Me', 'Rom'].map((name, index) => ({ name, prediction: individualPredictions[index], seen: false })),
      );
    }
  });
});

describe.each(AGGREGATION_STRATEGIES)('%s', (strategy) => {
  const members = [hostMember, createGuest('Rom', romanceRatings)];

  it('recommends each item unseen by all members once, and with rewatches every item that no member disliked', () => {
    const allRatings = [...horrorRatings, ...romanceRatings];
    const getRecommendedIds = (rewatches) =>
      getItemIds(getGroupRecommendations(members, { strategy, topN: 200, rewatches })).sort((a, b) => a - b);
    expect(getRecommendedIds(false)).toEqual(
      createRange(200).filter((item) => !allRatings.some(([ratedItem]) => ratedItem === item)),
    );
    expect(getRecommendedIds(true)).toEqual(
      createRange(200).filter((item) => !allRatings.some(([ratedItem, rating]) => ratedItem === item && rating < 3)),
    );
  });

  it('includes saved items, and excludes dismissed and set-aside items', () => {
    const [savedItem, dismissedItem, excludedItem] = createRange(3).map((index) => getGenreItem('Comedy', index));
    const engine = createTestEngine(catalog, [
      { work: createItemMetadata(savedItem), state: 'saved' },
      { work: createItemMetadata(dismissedItem), state: 'dismissed' },
      { work: createItemMetadata(excludedItem), state: 'rated', rating: 5, setAside: true },
    ]);
    const ids = getItemIds(
      getGroupRecommendations(
        [hostMember, createGuest('Nobody', [])],
        { strategy, topN: 200, rewatches: true },
        engine,
      ),
    );
    expect([savedItem, dismissedItem, excludedItem].map((item) => ids.includes(item))).toEqual([true, false, false]);
  });

  it('ranks an item liked by all members highly when rewatches are allowed, and reports who has seen it', () => {
    const sharedRating = [getGenreItem('Western', 9), 5];
    const engine = createTestEngine(catalog, toFeedback([...horrorRatings, sharedRating]));
    const items = getGroupRecommendations(
      [hostMember, createGuest('Rom', [...romanceRatings, sharedRating])],
      { strategy, rewatches: true },
      engine,
    );
    expect(items.find(({ id }) => Number(id) === sharedRating[0])?.members.map(({ seen }) => seen)).toEqual([
      true,
      true,
    ]);
  });

  it('applies filters, is independent of member order, and keeps its prefix when the list length grows', () => {
    const filters = [{ kind: 'labels', attribute: 'genres', labels: ['Comedy'], exclude: true }];
    const items = getGroupRecommendations(members, { strategy, filters });
    expect([items.length, countGenreItems(items, 'Comedy')]).toEqual([8, 0]);
    expect(getItemIds(getGroupRecommendations(members.toReversed(), { strategy, filters }))).toEqual(getItemIds(items));
    expect(getItemIds(getGroupRecommendations(members, { strategy, filters, topN: 20 })).slice(0, 8)).toEqual(
      getItemIds(items),
    );
    expect(
      getGroupRecommendations(members, { strategy, filters: [{ kind: 'text', attribute: 'title', text: 'no such' }] }),
    ).toEqual([]);
  });

  it('works with every model, and on a catalog without ratings', async () => {
    for (const model of hostEngine.session.recommender.modelNames) {
      const scores = getGroupRecommendations(members, { strategy, model }).map(({ score }) => score);
      expect(scores.filter(Number.isFinite), model).toHaveLength(8);
    }
    const contentOnlyEngine = createTestEngine(await buildClusteredCatalog(0), toFeedback(horrorRatings));
    const items = getGroupRecommendations(members, { strategy }, contentOnlyEngine);
    expect(items.filter(({ score, prediction }) => Number.isFinite(score) && !prediction)).toHaveLength(8);
    if (strategy === 'least-misery')
      expect(countGenreItems(items, 'Horror') + countGenreItems(items, 'Romance')).toBe(0);
  });
});

it('gives the same list for a profile as for its taste file, and does not modify the host session', () => {
  const listBefore = hostEngine.session.recommend({ topN: 10 });
  const profile = { name: 'Rom', from: 'entries', text: JSON.stringify(toFeedback(romanceRatings)) };
  expect(getGroupRecommendations([hostMember, profile])).toEqual(
    getGroupRecommendations([hostMember, createGuest('Rom', romanceRatings)]),
  );
  expect(hostEngine.session.recommend({ topN: 10 })).toEqual(listBefore);
});

it('rejects more than 12 members, and names a member whose stored file is corrupt', () => {
  expect(() => getGroupRecommendations(Array(13).fill(hostMember))).toThrow(/from 1 to 12 people/);
  expect(() => getGroupRecommendations([hostMember, { name: 'Rom', from: 'taste', text: '{' }])).toThrow(/Remove Rom/);
});
