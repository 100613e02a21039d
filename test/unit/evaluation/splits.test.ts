import { expect, test } from 'vitest';
import { createTestPredicates, splitRatings } from '../../../src/evaluation/splits.ts';
import { createTemporalSnapshot } from '../../../src/evaluation/temporal-metrics.ts';
import { Random } from '../../../src/math/random.ts';
import { createEvaluationDataset } from '../../support/evaluation-dataset.ts';
import { createRange } from '../../support/synthetic-source.ts';

const USER_COUNT = 40;
const { ratings } = createEvaluationDataset(USER_COUNT);
const createSplits = (method, inputRatings = ratings) =>
  createTestPredicates(inputRatings, { method, folds: 5 }, new Random(1)).map((isTest) =>
    splitRatings(inputRatings, isTest),
  );
const formatRatingRows = ({ indptr, indices, values, days }) =>
  createRange(USER_COUNT).flatMap((user) =>
    createRange(indptr[user + 1] - indptr[user]).map((offset) =>
      [user, ...[indices, values, days].map((array) => array[indptr[user] + offset])].join(),
    ),
  );
const getUserDays = ({ indptr, days }, user: number) => days.subarray(indptr[user], indptr[user + 1]);

test.each(['hold-out', 'folds', 'time', 'date'])(
  '%s partitions the ratings, with a fifth in the test set',
  (method) => {
    for (const { train, test } of createSplits(method)) {
      expect([...formatRatingRows(train), ...formatRatingRows(test)].sort()).toEqual(formatRatingRows(ratings).sort());
      expect(test.indices.length / ratings.indices.length).toBeCloseTo(0.2, 2);
    }
  },
);

test('the folds test each rating once', () => {
  expect(
    createSplits('folds')
      .flatMap(({ test }) => formatRatingRows(test))
      .sort(),
  ).toEqual(formatRatingRows(ratings).sort());
});

test('temporal splits test only on later ratings', () => {
  const [[perUserSplit], [globalSplit]] = [createSplits('time'), createSplits('date')];
  for (const user of createRange(USER_COUNT)) {
    expect(Math.min(...getUserDays(perUserSplit.test, user))).toBeGreaterThanOrEqual(
      Math.max(...getUserDays(perUserSplit.train, user)),
    );
  }
  expect(Math.min(...globalSplit.test.days!)).toBeGreaterThan(Math.max(...globalSplit.train.days!));
  expect(() => createSplits('time', { ...ratings, days: undefined })).toThrow('no dates');
});

test('an earlier snapshot holds out all future ratings and some past ratings', () => {
  const { observed, past, future } = createTemporalSnapshot(ratings, new Random(1));
  expect([observed, past, future].flatMap(formatRatingRows).sort()).toEqual(formatRatingRows(ratings).sort());
  expect(past.indices.length / (past.indices.length + observed.indices.length)).toBeCloseTo(0.1, 1);
  for (const user of createRange(USER_COUNT)) {
    expect(Math.min(...getUserDays(future, user))).toBeGreaterThan(
      Math.max(...getUserDays(observed, user), ...getUserDays(past, user)),
    );
  }
});
