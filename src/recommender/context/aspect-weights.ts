import { sum } from 'd3-array';
import { Matrix, solve } from 'ml-matrix';
import { fillAspectRatings, type AspectModel } from '../../domain/context.ts';
import type { EntryAnnotations, Feedback } from '../../domain/profile.ts';

/** Ridge regularization, in squared rating units, toward equal weights and a zero offset. */
const REGULARIZATION = 2;

/**
 * Ridge regression of the overall rating on the aspect ratings, both centered on the item's mean aspect rating, so that
 * with no data the prediction is that mean. Weights are clamped to be non-negative.
 */
export function fitAspectWeights(
  aspects: readonly string[],
  feedback: readonly (Feedback & EntryAnnotations)[],
): AspectModel {
  const rows: number[][] = [];
  const targets: number[] = [];
  for (const { rating, aspects: ratingByAspect } of feedback) {
    const aspectRatings = ratingByAspect && fillAspectRatings(aspects, ratingByAspect);
    if (!aspectRatings || rating === undefined) continue;
    const mean = sum(aspectRatings) / aspectRatings.length;
    rows.push([1, ...aspectRatings.map((aspectRating) => aspectRating - mean)]);
    targets.push(rating - mean);
  }
  if (rows.length === 0) return { weights: aspects.map(() => 1 / aspects.length), intercept: 0, ratingCount: 0 };
  const design = new Matrix(rows).transpose();
  const gram = design.mmul(design.transpose()).add(Matrix.eye(design.rows, design.rows, REGULARIZATION));
  const [intercept, ...weightOffsets] = solve(gram, design.mmul(Matrix.columnVector(targets))).to1DArray();
  const weights = weightOffsets.map((weightOffset) => Math.max(1 / aspects.length + weightOffset, 0));
  return {
    weights: weights.map((weight) => weight / sum(weights)),
    intercept,
    ratingCount: rows.length,
  };
}
