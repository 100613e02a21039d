import type { RatingScale } from '../../../domain/sources.ts';
import { InputError } from '../../../util/errors.ts';

const COMMON_SCALE_MAXIMA = [1, 5, 10, 20, 100];
/** With at least this many ratings, the highest observed rating is taken as the scale's maximum. */
const MIN_COUNT_FOR_OBSERVED_MAX = 200;
const MIN_COUNT_FOR_TRIMMING = 20;

export function computeRange(values: Float32Array): RatingScale {
  let [min, max] = [Infinity, -Infinity];
  for (let index = 0; index < values.length; index++) {
    if (values[index] < min) min = values[index];
    if (values[index] > max) max = values[index];
  }
  return { min, max };
}

export function validateRatingRange(values: Float32Array, scale: RatingScale, path: string): void {
  const { min, max } = computeRange(values);
  if (min >= Math.fround(scale.min) && max <= Math.fround(scale.max)) return;
  const invalidRating = Number((min < scale.min ? min : max).toPrecision(6));
  throw new InputError(
    `${path} has a rating of ${invalidRating}, but its scale runs from ${scale.min} to ${scale.max}. Correct the rating, or set the scale.`,
  );
}

/** Infers the most likely rating scale of `values`. */
export function inferScale(values: Float32Array): RatingScale {
  // The extremes are trimmed, so that one outlier, such as 45 on a five-star scale, does not rescale all other ratings.
  const step = Math.ceil(values.length / 1e5);
  const sample = Float32Array.from(
    { length: Math.ceil(values.length / step) },
    (_, index) => values[index * step],
  ).sort();
  const trimCount = sample.length < MIN_COUNT_FOR_TRIMMING ? 0 : Math.ceil(sample.length / 500);
  const [trimmedMin, trimmedMax] = [sample[trimCount], sample[sample.length - 1 - trimCount]];
  const range = computeRange(values);
  const max = range.max > 1.5 * trimmedMax && trimmedMax > 0 ? trimmedMax : range.max;
  if (trimmedMin < 0) return { min: Math.floor(range.min), max: Math.ceil(Math.max(max, -range.min)) };
  const isMaxObserved =
    values.length >= MIN_COUNT_FOR_OBSERVED_MAX && max <= 10 && Number.isInteger(max) && max > trimmedMin;
  return {
    min: 0,
    max: isMaxObserved ? max : (COMMON_SCALE_MAXIMA.find((scaleMax) => scaleMax >= max) ?? Math.ceil(max)),
  };
}

/**
 * Rescales `values` in place. A scale that starts at 0 or 1 is scaled proportionally (7 of 10 gives 3.5); any other is
 * mapped linearly to 1 to 5.
 */
export function rescaleRatings(values: Float32Array, { min, max }: RatingScale): void {
  const isProportional = min >= 0 && min <= 1 && max >= 5;
  if (isProportional && max === 5) return;
  for (let index = 0; index < values.length; index++) {
    values[index] = isProportional ? (values[index] * 5) / max : 1 + (4 * (values[index] - min)) / (max - min);
  }
}
