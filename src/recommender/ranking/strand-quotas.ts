// Gives each large strand of a taste its share of a list, so that the best-known strand does not fill it.
import type { ContentFeatures } from '../../math/content-features.ts';
import { selectTopK } from '../../math/top-k.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { getKindSubset, type KindSubset } from '../kind-subset.ts';
import type { UserHistory } from '../models/user-history.ts';
import type { Recommender, UserContext } from './recommender.ts';
import { findStrands, getStrandSuperset, hasStrand, type Strand } from './strands.ts';

/** A smaller strand would not earn one item in twenty. It can still get a shelf. */
const MIN_STRAND_SHARE = 0.05;
/** A larger strand already leads the ranking, and a larger quota would only make the list less varied. */
const MAX_STRAND_SHARE = 0.25;
const MAX_STRAND_COUNT = 4;
/** Candidates retrieved for each item of a strand's quota. */
const CANDIDATES_PER_ITEM = 3;

/** Each shelf is a list of its own, for the same history. */
const getLargeStrands = memoizeWeak((recommender: Recommender) =>
  memoizeWeak((subset: KindSubset) =>
    memoizeWeak((userHistory: UserHistory): Strand[] =>
      [...findStrands({ recommender, userHistory }, subset, MIN_STRAND_SHARE)]
        .slice(0, MAX_STRAND_COUNT)
        .map((strand) => ({ ...strand, share: Math.min(strand.share, MAX_STRAND_SHARE) })),
    ),
  ),
);

/** Returns none if the user asked for a season, an aspect or the like, which quotas from the whole history would undo. */
export function findListStrands({ recommender, userHistory, adjustments }: UserContext, kind?: string): Strand[] {
  if (adjustments.some((adjustment) => adjustment.kind !== 'impression')) return [];
  return getLargeStrands(recommender)(getKindSubset(recommender.catalog, kind))(userHistory);
}

/** Returns the strand's top items in `candidateMask`, which may all rank below the list's other candidates. */
export function selectStrandCandidates(
  { recommender: { features } }: UserContext,
  strand: Strand,
  scores: Float32Array,
  candidateMask: Uint8Array,
  topN: number,
): number[] {
  const items: number[] = [];
  for (const item of getStrandSuperset(features, strand))
    if (scores[item] > -Infinity && candidateMask[item] && hasStrand(features, item, strand)) items.push(item);
  const count = CANDIDATES_PER_ITEM * Math.ceil(strand.share * topN);
  return Array.from(
    selectTopK(
      items.map((item) => scores[item]),
      count,
    ),
    (index) => items[index],
  );
}

/** Tracks how far each strand is below its share while a list is filled. A set of strands is a bit mask. */
export class StrandQuotas {
  readonly #features: ContentFeatures;
  readonly #strands: readonly Strand[];
  /** For each strand, its share of the list up to and including the next rank, minus its item count. */
  readonly #deficits: number[];

  constructor(features: ContentFeatures, strands: readonly Strand[]) {
    this.#features = features;
    this.#strands = strands;
    this.#deficits = strands.map(({ share }) => share);
  }

  getStrandBits(item: number): number {
    return this.#strands.reduce(
      (bits, strand, index) => bits | (Number(hasStrand(this.#features, item, strand)) << index),
      0,
    );
  }

  /** Returns the largest deficit among these strands, beyond the half item that rounding allows. */
  getShortfall(strandBits: number): number {
    let shortfall = 0;
    for (let index = 0; strandBits >> index; index++)
      if ((strandBits >> index) & 1) shortfall = Math.max(shortfall, this.#deficits[index] - 0.5);
    return shortfall;
  }

  add(strandBits: number): void {
    this.#strands.forEach(({ share }, index) => (this.#deficits[index] += share - ((strandBits >> index) & 1)));
  }
}
