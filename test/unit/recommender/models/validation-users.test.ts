import { expect, test } from 'vitest';
import { Random } from '../../../../src/math/random.ts';
import { generateValidationUsers } from '../../../../src/recommender/models/validation-users.ts';

test('a validation user has at most 3,000 of the ratings of a user with 100,000', () => {
  const indices = new Uint32Array(100_000).map((_, item) => item);
  const ratings = {
    indptr: Uint32Array.of(0, indices.length),
    indices,
    values: new Float32Array(indices.length).fill(4),
  };
  const [{ userHistory, testRatings }] = generateValidationUsers(ratings, 1, new Random(1), 1);
  expect([userHistory.items.length, testRatings.size]).toEqual([2400, 600]);
});
