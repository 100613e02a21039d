// Weighted alternating least squares. With y the fixed factors of the other side, a row's factors x solve
// (Y'Y + sum of w y y' + regularization I) x = sum of t y
// over the row's ratings, where the weight w and the right-hand-side weight t are looked up by rating value.
import {
  addTermResiduals,
  computeNegatedRegularizer,
  DIAGONAL,
  getTermsAddress,
  PRECONDITIONER,
  RESIDUAL,
  runConjugateGradient,
} from './shared/conjugate-gradient';
import { decodeIndex, lookupByRating } from './shared/ratings';
import { fillFloats, getAddress } from './shared/simd';
import { padTerms, setTerm } from './shared/terms';

export function solveAlsRows(
  from: u32,
  to: u32,
  workspace: usize,
  indptr: usize,
  ratings: usize,
  weights: usize,
  rhsWeights: usize,
  packedOtherFactors: usize,
  columnScales: usize,
  gram: usize,
  factors: usize,
  width: u32,
  regularization: f32,
  regularizationPerRating: f32,
  stepCount: u32,
): void {
  const terms = getTermsAddress(workspace, width);
  const residual = getAddress(workspace, RESIDUAL * width);
  const diagonal = getAddress(workspace, DIAGONAL * width);
  fillFloats(getAddress(workspace, PRECONDITIONER * width), 1, width);
  for (let row = from; row < to; row++) {
    const x = getAddress(factors, row * width);
    const rowStart = load<u32>(getAddress(indptr, row));
    const count = load<u32>(getAddress(indptr, row + 1)) - rowStart;
    if (count === 0) {
      fillFloats(x, 0, width);
      continue;
    }
    for (let index: u32 = 0; index < count; index++) {
      const rating = load<u32>(getAddress(ratings, rowStart + index));
      const y = packedOtherFactors + decodeIndex(rating) * (width << 1);
      inline.always(setTerm(terms, index, y, lookupByRating(weights, rating), lookupByRating(rhsWeights, rating)));
    }
    const end = padTerms(terms, count);
    fillFloats(diagonal, regularization + regularizationPerRating * (count as f32), width);
    computeNegatedRegularizer(gram, diagonal, x, width, residual);
    addTermResiduals(terms, end, columnScales, x, 1, width, residual);
    runConjugateGradient(x, terms, end, columnScales, gram, workspace, width, stepCount);
  }
}
