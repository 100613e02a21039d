import { expect, test } from 'vitest';
import { getMaxCredibleAcclaim } from '../../../../src/recommender/models/credible-acclaim.ts';
import { readItemStats } from '../../../../src/recommender/models/item-stats.ts';
import { createItemTable, createNumberAttribute } from '../../../support/synthetic-source.ts';

/** Eleven well-known titles, then two lesser-known ones. */
function createItems(acclaim: number[]) {
  const votes = [...Array(11).fill(1e6), 1e4, 1e4];
  return createItemTable(
    votes.map((_, item) => `Title ${item}`),
    [
      { ...createNumberAttribute('votes', votes), role: 'votes' },
      { ...createNumberAttribute('acclaim', acclaim), role: 'acclaim' },
    ],
  );
}

test('a lesser-known title with a higher average than nine in ten well-known ones has no evidence of quality', () => {
  const items = createItems([6, 6, 6, 7, 7, 7, 7, 7, 7.5, 8.1, 9, 8, 9.4]);
  expect(getMaxCredibleAcclaim(items)).toBe(8.1);
  expect([...readItemStats({ items, sections: {} }).hasEvidence.slice(-3)]).toEqual([1, 1, 0]);
});

test('levels of acclaim are not averages, and are all credible', () => {
  expect(getMaxCredibleAcclaim(createItems([6, 6, 6, 7, 7, 7, 7, 7, 7, 8, 9, 8, 9]))).toBe(Infinity);
});
