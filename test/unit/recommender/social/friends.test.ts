import { describe, expect, it } from 'vitest';
import {
  buildClusteredCatalog,
  createContactFile,
  createTaste,
  createTestEngine,
  getGenreItem,
  sampleClusterRatings,
  toFeedback,
} from '../../../support/social-dataset.ts';
import { createRange } from '../../../support/synthetic-source.ts';

const catalog = await buildClusteredCatalog(120);
const ownRatings = sampleClusterRatings('Horror', 0);
const engine = createTestEngine(catalog, toFeedback(ownRatings));
const [firstItem, secondItem, thirdItem] = createRange(3).map((index) => getGenreItem('Western', index));
const getTrustNetwork = (...files) => engine.getTrustNetwork({ ownId: 'Me', files });
const recommendFromFiles = (...files) =>
  engine.recommendFromFriends({ topN: 10, novelty: 0, diversity: 0 }, { ownId: 'Me', files }).items;
const createForwardedFriend = (name, trust, ratings = [], friends = []) => ({
  ...createTaste(name, ratings, { friends }),
  trust,
});
const getTrustByPath = (trustNetwork) =>
  Object.fromEntries(trustNetwork.map(({ name, trust, path }) => [[...path, name].join(' > '), trust]));

describe('agreement', () => {
  it('distinguishes a similar user from an opposite user', () => {
    const [similarUser, oppositeUser] = getTrustNetwork(
      createContactFile(createTaste('Twin', sampleClusterRatings('Horror', 1))),
      createContactFile(createTaste('Opposite', sampleClusterRatings('Romance', 2))),
    ).map(({ agreement }) => agreement);
    expect(similarUser.correlation).toBeGreaterThan(0.3);
    expect(oppositeUser.correlation).toBeLessThan(-0.2);
    expect([similarUser.closeRatio, similarUser.disagreements]).toEqual([1, []]);
    expect(oppositeUser.disagreements.length).toBeGreaterThan(0);
  });

  it('matches a hand-computed example', () => {
    const toItemRatings = (ratingValues) => ratingValues.map((rating, item) => [item, rating]);
    const ownEngine = createTestEngine(catalog, toFeedback(toItemRatings([1, 2, 3, 5, 4])));
    const [{ agreement }] = ownEngine.getTrustNetwork({
      files: [createContactFile(createTaste('A', toItemRatings([4, 1, 3, 5])))],
    });
    // Deviations (-1.75, -0.75, 0.25, 2.25) and (0.75, -2.25, -0.25, 1.75) give r = 4.25 / 8.75.
    expect(agreement).toEqual({
      coRatedCount: 4,
      closeRatio: 0.75,
      correlation: expect.closeTo((4.25 / 8.75) * (4 / 14), 9),
      sharedFavorites: ['Tale3x'],
      disagreements: [{ title: 'Tale0x', userRating: 1, otherRating: 4 }],
    });
  });
});

describe('trust', () => {
  it('is multiplied along the path', () => {
    const tasteA = createTaste('A', [], {
      friends: [createForwardedFriend('B', 0.5, [], [createForwardedFriend('C', 0.25)])],
    });
    expect(getTrustByPath(getTrustNetwork(createContactFile(tasteA, 0.5)))).toEqual({
      A: 0.5,
      'A > B': 0.25,
      'A > B > C': 0.0625,
    });
  });

  it('counts each user once, by the highest-trust path, and excludes the active user', () => {
    const tasteA = createTaste('A', [], {
      friends: [
        createForwardedFriend('C', 0.5),
        createForwardedFriend('Me', 1, [], [createForwardedFriend('Echo', 1)]),
      ],
    });
    const tasteB = createTaste('B', [], { friends: [createForwardedFriend('C', 1)] });
    expect(getTrustByPath(getTrustNetwork(createContactFile(tasteA), createContactFile(tasteB, 0.75)))).toEqual({
      A: 1,
      B: 0.75,
      'B > C': 0.75,
    });
  });

  it('in a direct friend cannot be raised, nor their ratings replaced, by another friend', () => {
    const tasteA = createTaste('A', [], {
      friends: [createForwardedFriend('B', 1, [[firstItem, 5]], [createForwardedFriend('C', 1, [[secondItem, 5]])])],
    });
    const files = [createContactFile(tasteA), createContactFile(createTaste('B', [[thirdItem, 5]]), 0)];
    expect(getTrustByPath(getTrustNetwork(...files))).toEqual({ A: 1, B: 0 });
    expect(recommendFromFiles(...files)).toEqual([]);
  });
});

describe('recommendations from friends', () => {
  it('are unseen items that friends liked, with the friend named in the reason', () => {
    const ratings = [
      [firstItem, 5, { tags: ['dusty'] }],
      [secondItem, 1],
      [ownRatings[0][0], 5],
    ];
    const recommendations = recommendFromFiles(
      createContactFile(createTaste('A', ratings, { friends: [createForwardedFriend('B', 0.1, [[thirdItem, 4.5]])] })),
    );
    expect(Object.fromEntries(recommendations.map(({ id, reasons }) => [id, reasons[0].text]))).toEqual({
      [firstItem]: 'A gave it 5 stars and tagged it “dusty”',
      [thirdItem]: 'B (through A) gave it 4.5 stars',
    });
  });

  it('are ordered by trust', () => {
    const [tasteA, tasteB] = [createTaste('A', [[firstItem, 5]]), createTaste('B', [[secondItem, 5]])];
    const getTopItem = (trustInA, trustInB) =>
      Number(recommendFromFiles(createContactFile(tasteA, trustInA), createContactFile(tasteB, trustInB))[0].id);
    expect([getTopItem(1, 0.05), getTopItem(0.05, 1)]).toEqual([firstItem, secondItem]);
  });

  it('exclude an item that a more trusted friend disliked', () => {
    expect(
      recommendFromFiles(
        createContactFile(createTaste('A', [[firstItem, 5]]), 0.25),
        createContactFile(createTaste('B', [[firstItem, 1]]), 1),
      ),
    ).toEqual([]);
  });

  it('score no higher when a file contains many fake friends', () => {
    const getTopScore = (friendCount) => {
      const friends = createRange(friendCount).map((index) =>
        createForwardedFriend(`Fake ${index}`, 1, [[firstItem, 5]]),
      );
      return recommendFromFiles(createContactFile(createTaste('A', [], { friends }), 0.5))[0].score;
    };
    expect(getTopScore(40)).toBeCloseTo(getTopScore(1), 4);
  });

  it('do not change the recommendations of the active user', () => {
    recommendFromFiles(createContactFile(createTaste('A', sampleClusterRatings('Western', 3))));
    expect(engine.session.recommend({ topN: 10 })).toEqual(
      createTestEngine(catalog, toFeedback(ownRatings)).session.recommend({ topN: 10 }),
    );
  });
});
