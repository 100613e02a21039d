import { max } from 'd3-array';
import * as v from 'valibot';
import { readSection, type Catalog, type SectionSpec } from '../../domain/catalog.ts';
import { deriveTable } from '../../domain/derived-tables.ts';
import { findNumberAttributeByRole, type ItemTable } from '../../domain/items.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { selectTopK } from '../../math/top-k.ts';
import { createTypedArraySchema } from '../../util/array-schemas.ts';
import { memoizeOnce, memoizeWeak } from '../../util/memoize.ts';
import { getMaxCredibleAcclaim, WELL_KNOWN_VOTE_FRACTION } from './credible-acclaim.ts';
import { MIN_LIKED_RATING } from './user-history.ts';

/** Per-item aggregates of the catalog's ratings. */
export interface RatingCounts {
  userCount: number;
  counts: Uint32Array;
  likes: Uint32Array;
  ratingSums: Float32Array;
}

export interface ItemStats extends RatingCounts {
  /**
   * The fraction of users who know each item, greater than 0. Vote counts substitute where an item has few ratings so
   * far.
   */
  popularity: Float32Array;
  /** A factor that partly compensates for an item's low popularity. */
  inversePopularity: Float32Array;
  /** About 0 for the most popular items and 3 for the least, for any catalog size. */
  longTailScore: Float32Array;
  /** 1 for each item with enough ratings or external votes that its quality does not rest on one or two users. */
  hasEvidence: Uint8Array;
  /** Returns the most popular items in descending order: enough that few users have seen most of them. */
  getPopularItems(): Uint32Array;
}

export const RATING_COUNTS_SECTION: SectionSpec<RatingCounts> = {
  name: 'crowd',
  version: 1,
  createSchema: (itemCount) =>
    v.object({
      userCount: v.number(),
      counts: createTypedArraySchema(Uint32Array, itemCount),
      likes: createTypedArraySchema(Uint32Array, itemCount),
      ratingSums: createTypedArraySchema(Float32Array, itemCount),
    }),
};

/** The weight of vote counts relative to the catalog's own rating counts. */
const VOTE_WEIGHT = 0.5;
const POPULARITY_SMOOTHING = 0.005;
/** Items in this last fraction of the total popularity get about equal long-tail scores. */
const TAIL_SMOOTHING = 0.05;
const MIN_EVIDENCE_COUNT = 5;
/** A fraction of the highest vote count. Below it, an average comes mostly from a title's own fans. */
const MIN_EVIDENCE_VOTE_FRACTION = 0.003;
const POPULAR_ITEM_COUNT = 3000;
const POPULARITY_BIN_COUNT = 256;
const BINS_PER_HALVING = 8;

export function countItemRatings(ratings: CsrMatrix, itemCount: number): RatingCounts {
  const [counts, likes] = [new Uint32Array(itemCount), new Uint32Array(itemCount)];
  const ratingSums = new Float64Array(itemCount);
  const { indices, values } = ratings;
  for (let index = 0; index < indices.length; index++) {
    counts[indices[index]]++;
    likes[indices[index]] += Number(values[index] >= MIN_LIKED_RATING);
    ratingSums[indices[index]] += values[index];
  }
  return { userCount: getRowCount(ratings), counts, likes, ratingSums: new Float32Array(ratingSums) };
}

export function computePopularity(
  { userCount, counts }: Pick<RatingCounts, 'userCount' | 'counts'>,
  votes: Float64Array | undefined,
): Float32Array {
  const popularity = new Float32Array(counts).map((count) => (count + 1) / (userCount + 2));
  if (!votes) return popularity;
  const maxVotes = votes.reduce((maximum, value) => (value > maximum ? value : maximum), 1);
  const maxPopularity = popularity.reduce((maximum, value) => Math.max(maximum, value), 0);
  return popularity.map((fraction, item) => {
    const votePopularity = (maxPopularity * ((votes[item] || 0) + 1)) / (maxVotes + 1);
    return userCount === 0 ? votePopularity : Math.max(fraction, VOTE_WEIGHT * votePopularity);
  });
}

/** Returns -log of the fraction of the total popularity held by items no more popular than each item. */
function computeLongTailScores(popularity: Float32Array): Float32Array {
  const bins = new Uint8Array(popularity.length).map((_, item) => -BINS_PER_HALVING * Math.log2(popularity[item]));
  const tailSums = new Float64Array(POPULARITY_BIN_COUNT);
  bins.forEach((bin, item) => (tailSums[bin] += popularity[item]));
  for (let bin = POPULARITY_BIN_COUNT - 2; bin >= 0; bin--) tailSums[bin] += tailSums[bin + 1];
  const scoreByBin = tailSums.map((tailSum) => -Math.log(tailSum / tailSums[0] + TAIL_SMOOTHING));
  return new Float32Array(bins).map((bin) => scoreByBin[bin]);
}

function computeEvidenceMask(items: ItemTable, counts: Uint32Array, votes: Float64Array | number[] = []): Uint8Array {
  const acclaim = findNumberAttributeByRole(items, 'acclaim')?.values ?? new Float64Array();
  const maxVotes = max(votes) ?? 0;
  const minVotes = Math.max(MIN_EVIDENCE_COUNT, MIN_EVIDENCE_VOTE_FRACTION * maxVotes);
  const isWellKnown = (item: number): boolean => votes[item] >= WELL_KNOWN_VOTE_FRACTION * maxVotes;
  const maxCredibleAcclaim = getMaxCredibleAcclaim(items);
  const hasCredibleVotes = (item: number): boolean =>
    votes[item] >= minVotes && (isWellKnown(item) || !(acclaim[item] > maxCredibleAcclaim));
  return new Uint8Array(counts.length).map((_, item) =>
    Number(counts[item] >= MIN_EVIDENCE_COUNT || hasCredibleVotes(item)),
  );
}

/** A catalog without ratings gives statistics for zero users. */
export const readItemStats = memoizeWeak((catalog: Catalog): ItemStats => {
  const { items } = catalog;
  const emptyRatings = { indptr: new Uint32Array(1), indices: new Uint32Array(), values: new Float32Array() };
  const counts = readSection(catalog, RATING_COUNTS_SECTION) ?? countItemRatings(emptyRatings, items.ids.length);
  const columns = deriveTable(items, 'item stats', () => {
    const votes = findNumberAttributeByRole(items, 'votes')?.values;
    const popularity = computePopularity(counts, votes);
    return {
      popularity,
      inversePopularity: popularity.map((fraction) => 1 / Math.sqrt(fraction + POPULARITY_SMOOTHING)),
      hasEvidence: computeEvidenceMask(items, counts.counts, votes),
      longTailScore: computeLongTailScores(popularity),
    };
  });
  const selectPopularItems = (): Uint32Array => selectTopK(columns.popularity, POPULAR_ITEM_COUNT);
  return {
    ...counts,
    ...columns,
    getPopularItems: memoizeOnce(() => deriveTable(items, 'popular items', selectPopularItems)),
  };
});
