import {
  getAttributeValue,
  getLabelCodes,
  type Attribute,
  type AttributeRole,
  type ItemTable,
  type LabelAttribute,
  type LocationAttribute,
  type NumberAttribute,
} from '../../domain/items.ts';
import { getInformativeAttributes } from './attributes.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { CandidateSet } from './candidate-set.ts';
import { getUnitVectors } from './geo.ts';
import { getHistogram } from './histogram.ts';
import { getCanonicalAttribute, getCategoryCodes } from './labels.ts';
import { computeUtilities, type UtilityTerm } from './utility.ts';

/** With `ALPHA` = 1, a better attribute value is as similar as an equal value. */
const ALPHA = 1;
const ROLE_WEIGHTS: Partial<Record<AttributeRole, number>> = { genre: 3, tag: 2, votes: 0 };
const LOCATION_WEIGHT = 3;

/** Sim = 1 - d + alpha * [x is better than t] * d, where d = |t - x| / (max - min). A missing value gives 0. */
function computeNumberSimilarity(
  attribute: NumberAttribute,
  target: number,
  symmetric: boolean,
  similarities: Float32Array,
  itemIndices: Uint32Array,
): void {
  const { values, better } = attribute;
  const { min, max } = getHistogram(attribute);
  const inverseRange = 1 / (max - min || 1);
  const costAbove = !symmetric && better === 'more' ? 1 - ALPHA : 1;
  const costBelow = !symmetric && better === 'less' ? 1 - ALPHA : 1;
  const targetValue = values[target];
  for (let index = 0; index < itemIndices.length; index++) {
    const difference = (values[itemIndices[index]] - targetValue) * inverseRange;
    // (|x| + x) / 2 and (|x| - x) / 2 separate the two signs without a branch misprediction.
    const magnitude = Math.abs(difference);
    similarities[index] = 1 - ((magnitude + difference) * costAbove + (magnitude - difference) * costBelow) / 2 || 0;
  }
}

/** Each label's squared IDF, each item's inverse norm, and a scratch buffer for the target item's label weights. */
export const getIdfWeights = memoizeWeak((attribute: LabelAttribute) => {
  const { indptr, codes, labels } = getCanonicalAttribute(attribute);
  const itemCount = indptr.length - 1;
  const squaredIdf = new Float64Array(labels.length);
  for (let index = 0; index < codes.length; index++) squaredIdf[codes[index]]++;
  for (let code = 0; code < squaredIdf.length; code++)
    squaredIdf[code] = Math.log(1 + itemCount / (squaredIdf[code] || 1)) ** 2;
  const inverseNorms = new Float64Array(itemCount);
  for (let item = 0; item < itemCount; item++) {
    let sum = 0;
    for (let index = indptr[item]; index < indptr[item + 1]; index++) sum += squaredIdf[codes[index]];
    inverseNorms[item] = sum > 0 ? 1 / Math.sqrt(sum) : 0;
  }
  return { squaredIdf, inverseNorms, targetWeights: new Float64Array(labels.length) };
});

function computeDotProducts(attribute: LabelAttribute, similarities: Float32Array, itemIndices: Uint32Array): void {
  const { indptr, codes } = getCanonicalAttribute(attribute);
  const { inverseNorms, targetWeights } = getIdfWeights(attribute);
  for (let index = 0; index < itemIndices.length; index++) {
    const item = itemIndices[index];
    const end = indptr[item + 1];
    let dotProduct = 0;
    for (let offset = indptr[item]; offset < end; offset++) dotProduct += targetWeights[codes[offset]];
    similarities[index] = dotProduct * inverseNorms[item];
  }
}

/** Cosine similarity of IDF-weighted label vectors. */
function computeSetSimilarity(
  attribute: LabelAttribute,
  target: number,
  similarities: Float32Array,
  itemIndices: Uint32Array,
): void {
  const { squaredIdf, inverseNorms, targetWeights } = getIdfWeights(attribute);
  const targetCodes = getLabelCodes(getCanonicalAttribute(attribute), target);
  for (const code of targetCodes) targetWeights[code] = squaredIdf[code] * inverseNorms[target];
  computeDotProducts(attribute, similarities, itemIndices);
  for (const code of targetCodes) targetWeights[code] = 0;
}

function computeCategorySimilarity(
  attribute: LabelAttribute,
  target: number,
  similarities: Float32Array,
  itemIndices: Uint32Array,
): void {
  const codes = getCategoryCodes(attribute);
  const targetCode = codes[target];
  for (let index = 0; index < itemIndices.length; index++)
    similarities[index] = +(codes[itemIndices[index]] === targetCode);
}

/** Sim = 1 - d, where d is the Euclidean distance as a fraction of the catalog's extent. */
function computeLocationSimilarity(
  attribute: LocationAttribute,
  target: number,
  similarities: Float32Array,
  itemIndices: Uint32Array,
): void {
  const { points, diagonal } = getUnitVectors(attribute);
  const [x, y, z] = points.subarray(3 * target);
  for (let index = 0; index < itemIndices.length; index++) {
    const offset = 3 * itemIndices[index];
    const squaredDistance = (points[offset] - x) ** 2 + (points[offset + 1] - y) ** 2 + (points[offset + 2] - z) ** 2;
    similarities[index] = 1 - Math.sqrt(squaredDistance) / diagonal || 0;
  }
}

function getSimilarityFunction(
  attribute: Attribute,
  target: number,
  symmetric: boolean,
): UtilityTerm['fill'] | undefined {
  if (attribute.type === 'text' || getAttributeValue(attribute, target) === undefined) return undefined;
  if (attribute.type === 'number')
    return (values, itemIndices) => computeNumberSimilarity(attribute, target, symmetric, values, itemIndices);
  if (attribute.type === 'place')
    return (values, itemIndices) => computeLocationSimilarity(attribute, target, values, itemIndices);
  return (values, itemIndices) =>
    (attribute.type === 'set' ? computeSetSimilarity : computeCategorySimilarity)(
      attribute,
      target,
      values,
      itemIndices,
    );
}

/** The terms of f(T, X) = sum_i w_i * Sim(t_i, x_i) / sum_i w_i, over the attributes for which `target` has a value. */
export function createSimilarityTerms(items: ItemTable, target: number, symmetric: boolean): UtilityTerm[] {
  return getInformativeAttributes(items).flatMap((attribute) => {
    const { name, label, role, type } = attribute;
    const weight = type === 'place' ? LOCATION_WEIGHT : ((role && ROLE_WEIGHTS[role]) ?? 1);
    const fill = getSimilarityFunction(attribute, target, symmetric);
    return fill && weight > 0
      ? { key: `similar:${name}`, text: `${label}: alike`, isLearnable: true, weight, fill }
      : [];
  });
}

/** Number of leading results that are diversified. Each is selected from the best `POOL_SIZE` remaining candidates. */
const DIVERSIFIED_COUNT = 24;
const POOL_SIZE = 36;
const DIVERSITY_WEIGHT = 0.25;
export const DIVERSITY_CANDIDATE_COUNT = DIVERSIFIED_COUNT + POOL_SIZE;

/**
 * Bounded greedy selection: each next result maximizes utility + weight * mean diversity (1 - f) from those already
 * selected. Takes and returns indices into the candidate set, best first.
 */
export function diversifyResults(
  { items, itemIndices }: CandidateSet,
  scores: Float64Array,
  rankedIndices: Uint32Array,
): number[] {
  const pool = rankedIndices.subarray(0, DIVERSITY_CANDIDATE_COUNT).map((index) => itemIndices[index]);
  const diversitySums = new Float64Array(pool.length);
  const remaining = Array.from(rankedIndices.keys());
  const selected: number[] = [];
  while (remaining.length > 0 && selected.length < DIVERSIFIED_COUNT) {
    const objectiveValues = remaining
      .slice(0, POOL_SIZE)
      .map(
        (index) => scores[rankedIndices[index]] + (DIVERSITY_WEIGHT * diversitySums[index]) / (selected.length || 1),
      );
    const [nextIndex] = remaining.splice(objectiveValues.indexOf(Math.max(...objectiveValues)), 1);
    selected.push(nextIndex);
    computeUtilities(createSimilarityTerms(items, pool[nextIndex], true), pool).forEach(
      (similarity, index) => (diversitySums[index] += 1 - similarity),
    );
  }
  return [...selected, ...remaining].map((index) => rankedIndices[index]);
}
