import { findLabelAttributeByRole, getLabelCodes, type LabelAttribute } from '../../domain/items.ts';
import { PrefixCache } from '../../math/prefix-cache.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { UserHistory } from '../models/user-history.ts';
import type { UserContext } from './recommender.ts';

/** Bounds the gain from the first item of a rare genre. */
const SMOOTHING = 0.3;

/** Adds each liked item's normalized rating to `genreWeights`, divided among its genres. */
function addGenreWeights(
  { indptr, codes }: LabelAttribute,
  items: Uint32Array,
  normalizedRatings: Float32Array,
  genreWeights: Float32Array,
): Float32Array {
  for (let index = 0; index < items.length; index++) {
    if (normalizedRatings[index] <= 0) continue;
    const [start, end] = [indptr[items[index]], indptr[items[index] + 1]];
    for (let offset = start; offset < end; offset++)
      genreWeights[codes[offset]] += normalizedRatings[index] / (end - start);
  }
  return genreWeights;
}

const getPrefixCache = memoizeWeak(
  (genres: LabelAttribute) =>
    new PrefixCache((items: Uint32Array, normalizedRatings: Float32Array) =>
      addGenreWeights(genres, items, normalizedRatings, new Float32Array(genres.labels.length)),
    ),
);

function computeGenreDistribution(genres: LabelAttribute, { items, normalizedRatings }: UserHistory): Float32Array {
  const { value, rowCount } = getPrefixCache(genres).getPrefix(items, normalizedRatings);
  const weights = addGenreWeights(
    genres,
    items.subarray(rowCount),
    normalizedRatings.subarray(rowCount),
    value.slice(),
  );
  // The pseudo-count of 1 prevents a single like from determining the whole distribution.
  const total = weights.reduce((sum, weight) => sum + weight, 1);
  return weights.map((weight) => weight / total);
}

/**
 * Steck's calibration: a list's objective is sum_g p(g) log(q(g) + SMOOTHING), with p the user's genre distribution and
 * q the list's. It is maximal where the two match, so the dominant genre does not displace minor ones.
 */
export class GenreCalibration {
  readonly getGenres: (item: number) => Uint32Array;
  readonly #targetDistribution: Float32Array;
  readonly #listWeights: Float32Array;

  constructor({ recommender, userHistory }: UserContext) {
    const genres = findLabelAttributeByRole(recommender.catalog.items, 'genre');
    this.getGenres = (item) => (genres ? getLabelCodes(genres, item) : new Uint32Array());
    this.#targetDistribution = genres ? computeGenreDistribution(genres, userHistory) : new Float32Array();
    this.#listWeights = new Float32Array(this.#targetDistribution.length).fill(SMOOTHING);
  }

  /** Returns how much an item with these `genres` would improve the list's calibration. */
  computeGain(genres: Uint32Array): number {
    let gain = 0;
    // log(1 + x) is approximated by 2x / (2 + x), which avoids a logarithm per candidate per rank.
    for (let index = 0; index < genres.length; index++) {
      gain += this.#targetDistribution[genres[index]] / (genres.length * this.#listWeights[genres[index]] + 0.5);
    }
    return gain;
  }

  add(item: number): void {
    const genres = this.getGenres(item);
    for (const genre of genres) this.#listWeights[genre] += 1 / genres.length;
  }
}
