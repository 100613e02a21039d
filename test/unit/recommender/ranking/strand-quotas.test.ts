import { expect, test } from 'vitest';
import { StrandQuotas } from '../../../../src/recommender/ranking/strand-quotas.ts';

// Item 0 has feature 0, item 1 has features 0 and 1, and item 2 has none.
const features = { indptr: Uint32Array.of(0, 1, 3, 3), indices: Uint32Array.of(0, 0, 1) };
const strands = [
  { name: 'A quarter', features: [0], share: 0.25 },
  { name: 'A half', features: [0, 1], share: 0.5 },
];

test('a shortfall grows by the share with each rank, and an item of the strand repays it', () => {
  const quotas = new StrandQuotas(features, strands);
  expect([0, 1, 2].map((item) => quotas.getStrandBits(item))).toEqual([0b01, 0b11, 0]);
  const getShortfalls = () => [0, 0b01, 0b11].map((strandBits) => quotas.getShortfall(strandBits));
  expect(getShortfalls()).toEqual([0, 0, 0]);
  for (let rank = 0; rank < 3; rank++) quotas.add(0);
  expect(getShortfalls()).toEqual([0, 0.5, 1.5]);
  quotas.add(0b01);
  expect(getShortfalls()).toEqual([0, 0, 2]);
});
