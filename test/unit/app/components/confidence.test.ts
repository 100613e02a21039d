import { expect, test } from 'vitest';
import { formatConfidence } from '../../../../src/app/components/recommendations/confidence.ts';

test.each([
  [3.5, 2.75, 4.25, 'confident'],
  [3.5, 2.5, 4.5, 'likely'],
  [3.5, 2, 5, 'uncertain'],
  // Intervals that the rating scale truncates.
  [4.9, 3.5, 5, 'uncertain'],
  [0.6, 0.5, 2, 'uncertain'],
])('a prediction of %s with an interval from %s to %s is %s', (rating, low, high, expected) => {
  expect(formatConfidence({ rating, low, high })).toBe(expected);
});
