import type { ItemMetadata } from '../../../domain/items.ts';
import type { CsrMatrix } from '../../../domain/sources.ts';
import { getContentFeatures, type ContentFeatures } from '../../../math/content-features.ts';
import { addRow, addRows, computeRowDot, multiplyByVector, selectRows } from '../../../math/csr-matrix.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import type { ModelDefinition, UserScorer } from '../model.ts';
import type { UserHistory } from '../user-history.ts';
import { buildTagFeatures, type FeatureValue } from './tag-features.ts';

export const REGULARIZATION = 3;
/** Any interaction with an item is weak positive evidence for its features, regardless of the rating. */
export const INTERACTION_BONUS = 0.15;
const MAX_STEP_COUNT = 12;

function getMetadataFeatures(features: ContentFeatures, { genres = [], creators = [], year }: ItemMetadata): number[] {
  const matchedFeatures = [
    ...genres.map((genre) => features.find('genre', genre)),
    ...creators.map((creator) => features.find('creator', creator)),
  ].filter((feature) => feature !== undefined);
  // With no other feature, the year would get the weight of a complete feature vector.
  const decadeFeature = matchedFeatures.length > 0 && year !== undefined ? features.find('year', year) : undefined;
  return [...new Set(decadeFeature === undefined ? matchedFeatures : [...matchedFeatures, decadeFeature])];
}

/** Returns the vectors of the user's items, including `tagFeatures`, followed by those of the unmatched entries. */
function buildHistoryRows(
  features: ContentFeatures,
  userHistory: UserHistory,
  tagFeatures: ReadonlyMap<number, FeatureValue[]>,
): CsrMatrix {
  const catalogRows = selectRows(features, userHistory.items);
  if (userHistory.unmatchedEntries.length + tagFeatures.size === 0) return catalogRows;
  const [indptr, indices, values]: number[][] = [[0], [], []];
  const pushEntry = (feature: number, value: number): void => {
    indices.push(feature);
    values.push(value);
  };
  for (let historyIndex = 0; historyIndex < userHistory.items.length; historyIndex++) {
    for (let index = catalogRows.indptr[historyIndex]; index < catalogRows.indptr[historyIndex + 1]; index++)
      pushEntry(catalogRows.indices[index], catalogRows.values[index]);
    for (const [feature, value] of tagFeatures.get(historyIndex) ?? []) pushEntry(feature, value);
    indptr.push(indices.length);
  }
  for (const { work: metadata } of userHistory.unmatchedEntries) {
    const entryFeatures = getMetadataFeatures(features, metadata);
    const norm = Math.hypot(...entryFeatures.map((feature) => features.weights[feature]));
    for (const feature of entryFeatures) pushEntry(feature, features.weights[feature] / norm);
    indptr.push(indices.length);
  }
  return { indptr: new Uint32Array(indptr), indices: new Uint32Array(indices), values: new Float32Array(values) };
}

/**
 * Ridge regression in its dual form, (X X' + REGULARIZATION I) a = y, by conjugate gradient. The weights are X' a, so
 * each entry's contribution to a score is its `a` times its similarity to the item.
 */
function solveDual(rows: CsrMatrix, targets: number[], scratch: Float32Array): Float32Array {
  const size = targets.length;
  const solution = new Float32Array(size);
  const residual = new Float32Array(targets);
  const direction = residual.slice();
  const matrixProduct = new Float32Array(size);
  let error = residual.reduce((sum, value) => sum + value * value, 0);
  const tolerance = error * 1e-5;
  for (let step = 0; step < MAX_STEP_COUNT && error > tolerance; step++) {
    multiplyByVector(rows, addRows(rows, direction, scratch), matrixProduct);
    let curvature = 0;
    for (let row = 0; row < size; row++) {
      matrixProduct[row] += REGULARIZATION * direction[row];
      curvature += matrixProduct[row] * direction[row];
    }
    scratch.fill(0);
    let nextError = 0;
    for (let row = 0; row < size; row++) {
      solution[row] += (error / curvature) * direction[row];
      residual[row] -= (error / curvature) * matrixProduct[row];
      nextError += residual[row] ** 2;
    }
    for (let row = 0; row < size; row++) direction[row] = residual[row] + (nextError / error) * direction[row];
    error = nextError;
  }
  return solution;
}

function fitContent(features: ContentFeatures, userHistory: UserHistory): UserScorer {
  const tags = buildTagFeatures(features, userHistory);
  const rows = buildHistoryRows(features, userHistory, tags.byHistoryIndex);
  const normalizedRatings = [
    ...userHistory.normalizedRatings,
    ...userHistory.unmatchedEntries.map(({ normalizedRating }) => normalizedRating),
  ];
  const weights = new Float32Array(features.featureCount + tags.tagCount);
  const dualWeights = solveDual(
    rows,
    normalizedRatings.map((normalizedRating) => normalizedRating + INTERACTION_BONUS),
    weights,
  );
  addRows(rows, dualWeights, weights);

  // A tagged item, such as one on the watchlist, is scored with its tags.
  const taggedIndexes = new Map(
    Array.from(tags.byHistoryIndex.keys(), (historyIndex) => [userHistory.items[historyIndex], historyIndex]),
  );
  const locateRow = (item: number): [CsrMatrix, number] => {
    const historyIndex = taggedIndexes.get(item);
    return historyIndex === undefined ? [features, item] : [rows, historyIndex];
  };

  return {
    scoreAll: memoizeOnce(() => {
      const scores = multiplyByVector(features, weights, new Float32Array(features.indptr.length - 1));
      taggedIndexes.forEach((historyIndex, item) => (scores[item] = computeRowDot(rows, historyIndex, weights)));
      return scores;
    }),
    score(items) {
      const scores = new Float32Array(items.length);
      for (let index = 0; index < items.length; index++) {
        const [source, row] = locateRow(items[index]);
        scores[index] = computeRowDot(source, row, weights);
      }
      return scores;
    },
    explain(item) {
      const [source, row] = locateRow(item);
      const vector = new Float32Array(weights.length);
      addRow(source, row, 1, vector);
      const contributions = multiplyByVector(rows, vector, new Float32Array(dualWeights.length));
      for (let index = 0; index < contributions.length; index++) contributions[index] *= dualWeights[index];
      const unmatchedContribution = contributions
        .subarray(userHistory.items.length)
        .reduce((sum, value) => sum + value, 0);
      const byFeature = [...new Set(source.indices.subarray(source.indptr[row], source.indptr[row + 1]))]
        .filter((feature) => feature < features.featureCount)
        .map((feature) => ({ feature, amount: vector[feature] * weights[feature] }));
      return { base: unmatchedContribution, byHistory: contributions.subarray(0, userHistory.items.length), byFeature };
    },
  };
}

export const contentDefinition: ModelDefinition = {
  name: 'content',
  load({ items }) {
    const features = getContentFeatures(items);
    return { fit: (userHistory) => fitContent(features, userHistory) };
  },
};
