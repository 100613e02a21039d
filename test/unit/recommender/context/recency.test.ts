import { expect, test } from 'vitest';
import { groupEntriesByDay, selectRecentEntries } from '../../../../src/recommender/context/recency.ts';

test('the last viewing dates an entry, and bulk rating on the same day does not discard it', () => {
  const feedback = [
    { date: '2015-01-01', viewings: ['2015-01-01', '2024-06-01'] },
    { date: '2024-05-01', viewings: ['2019-01-01'] },
    { date: '2022-01-01' },
    // The series' last episode is later than the start of its run.
    { date: '2023-01-01', viewings: ['2018-01-01'], work: { kind: 'series' } },
    ...Array.from({ length: 6 }, () => ({ date: '2024-06-01' })),
  ];
  const { historyIndices, weights, blendWeight } = selectRecentEntries({ feedback }, 1);
  expect(historyIndices).toEqual([0, 3, 2, 1]);
  expect(weights).toEqual([1, 0.5 ** (1 / 15), 0.5 ** (2 / 15), 0.5 ** (3 / 15)]);
  expect(blendWeight).toBeCloseTo((0.8 * 4) / (4 + 3));
});

test('viewings that were logged in bulk on one day do not count', () => {
  expect(groupEntriesByDay({ feedback: Array.from({ length: 6 }, () => ({ viewings: ['2024-06-01'] })) })).toEqual([]);
});
