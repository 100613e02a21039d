import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { ATTACK_KINDS } from '../../../../src/domain/evaluation.ts';
import { injectShillingProfiles } from '../../../../src/evaluation/attacks.ts';
import { buildIndptr, getRowCount, selectRows } from '../../../../src/math/csr-matrix.ts';
import { Random } from '../../../../src/math/random.ts';
import { describeShillingGroups, removeShillingRatings } from '../../../../src/training/shilling/detect-shilling.ts';

const [USER_COUNT, ITEM_COUNT, LONG_TAIL_ITEM, POPULAR_ITEM] = [3000, 800, 700, 20];
const random = new Random(1);
const itemMeans = Array.from({ length: ITEM_COUNT }, () => 3.5 + 0.5 * random.nextNormal());
const sampleItemByPopularity = () => Math.floor(ITEM_COUNT * random.next() ** 4);
const sampleItemUniformly = () => random.nextInt(ITEM_COUNT);

/** Samples 20 to 100 ratings for a user with a random bias. */
function sampleUserRatings(sampleItem = sampleItemByPopularity, fixedRatings: [number, number][] = []) {
  const [userBias, ratingCount] = [0.5 * random.nextNormal(), 20 + random.nextInt(80)];
  const row = new Map(fixedRatings);
  while (row.size < ratingCount) {
    const item = sampleItem();
    const rating = Math.round(itemMeans[item] + userBias + 0.8 * random.nextNormal());
    if (!row.has(item)) row.set(item, Math.max(1, Math.min(5, rating)));
  }
  return [...row].sort(([a], [b]) => a - b);
}

function toRatingMatrix(userRows: [number, number][][]) {
  const pairs = userRows.flat();
  return {
    indptr: buildIndptr(userRows.map(({ length }) => length)),
    indices: Uint32Array.from(pairs, ([item]) => item),
    values: Float32Array.from(pairs, ([, rating]) => rating),
  };
}

const genuineUsers = Array.from({ length: USER_COUNT }, () => sampleUserRatings());
const cleanRatings = toRatingMatrix(genuineUsers);
const detectGroupsWithUsers = (otherUsers) =>
  removeShillingRatings(toRatingMatrix([...genuineUsers, ...otherUsers]), ITEM_COUNT).groups;

describe.each([
  ['push', LONG_TAIL_ITEM],
  ['nuke', POPULAR_ITEM],
] as const)('fake users who %s an item', (intent, target) => {
  test.each(ATTACK_KINDS)('are excluded, with few false positives: %s', (kind) => {
    const attackedRatings = injectShillingProfiles(cleanRatings, ITEM_COUNT, {
      kind,
      intent,
      target,
      share: 0.01,
      seed: 1,
    });
    const { groups } = removeShillingRatings(attackedRatings, ITEM_COUNT);
    expect(groups).toMatchObject([{ target, intent }]);
    const fakeUsers = groups[0].users.filter((user) => user >= USER_COUNT);
    expect(fakeUsers.length).toBeGreaterThanOrEqual(27);
    expect(groups[0].users.length - fakeUsers.length).toBeLessThanOrEqual(USER_COUNT / 500);
  });
});

test('clean ratings and empty ratings are returned unchanged', () => {
  for (const ratings of [cleanRatings, toRatingMatrix([]), toRatingMatrix([[[0, 5]]])]) {
    expect(removeShillingRatings(ratings, ITEM_COUNT).ratings).toBe(ratings);
  }
});

test('genuine users of a niche are not excluded', () => {
  const sampleNicheItem = () => (random.next() < 0.5 ? 650 + random.nextInt(100) : sampleItemByPopularity());
  expect(
    detectGroupsWithUsers(Array.from({ length: 30 }, () => sampleUserRatings(sampleNicheItem, [[LONG_TAIL_ITEM, 5]]))),
  ).toEqual([]);
});

test('atypical users who give an item varied ratings are not excluded', () => {
  expect(
    detectGroupsWithUsers(
      Array.from({ length: 90 }, (_, index) =>
        sampleUserRatings(sampleItemUniformly, [[LONG_TAIL_ITEM, 3 + (index % 3)]]),
      ),
    ),
  ).toEqual([]);
});

test('two attacks are both reported, and every other user keeps their row, ratings and dates', () => {
  const attack = { kind: 'random', intent: 'push', share: 0.01, seed: 1 } as const;
  const singleAttackRatings = injectShillingProfiles(cleanRatings, ITEM_COUNT, { ...attack, target: LONG_TAIL_ITEM });
  const doubleAttackRatings = injectShillingProfiles(singleAttackRatings, ITEM_COUNT, {
    ...attack,
    kind: 'average',
    target: LONG_TAIL_ITEM + 1,
    seed: 2,
  });
  const { ratings, groups } = removeShillingRatings(
    { ...doubleAttackRatings, days: Uint16Array.from(doubleAttackRatings.indices) },
    ITEM_COUNT,
  );
  const titles = Array.from({ length: ITEM_COUNT }, (_, item) => `Film ${item}`);
  expect(
    describeShillingGroups(groups, { titles })
      .map((note) => /“(.*)” top marks/.exec(note)[1])
      .sort(),
  ).toEqual(['Film 700', 'Film 701']);

  const excludedUsers = groups.flatMap(({ users }) => users);
  const otherUsers = [...Array(getRowCount(doubleAttackRatings)).keys()].filter(
    (user) => !excludedUsers.includes(user),
  );
  expect(getRowCount(ratings)).toBe(getRowCount(doubleAttackRatings));
  expect(selectRows(ratings, excludedUsers).indices).toHaveLength(0);
  expect(isDeepStrictEqual(selectRows(ratings, otherUsers), selectRows(doubleAttackRatings, otherUsers))).toBe(true);
  expect(ratings.days.every((day, index) => day === ratings.indices[index])).toBe(true);
});
