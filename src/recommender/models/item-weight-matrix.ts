import * as v from 'valibot';
import type { CsrMatrix } from '../../domain/sources.ts';
import { buildIndptr } from '../../math/csr-matrix.ts';
import { createTypedArraySchema, hasIndicesBelow, isValidIndptr } from '../../util/array-schemas.ts';
import type { RankedValues } from './co-ratings.ts';

/**
 * Item-to-item weights, at three bytes each. Row r belongs to `items[r]`, and `ranks` are also indexes into `items`.
 */
export interface ItemWeightMatrix {
  items: Uint32Array;
  indptr: Uint32Array;
  ranks: Uint16Array;
  /** Quantized: multiply by the row's scale. */
  weights: Int8Array;
  scales: Float32Array;
}

export function createItemWeightsSchema(itemCount: number): v.GenericSchema<unknown, ItemWeightMatrix> {
  return v.pipe(
    v.object({
      items: createTypedArraySchema(Uint32Array),
      indptr: createTypedArraySchema(Uint32Array),
      ranks: createTypedArraySchema(Uint16Array),
      weights: createTypedArraySchema(Int8Array),
      scales: createTypedArraySchema(Float32Array),
    }),
    v.check(
      ({ items, indptr, ranks, weights, scales }) =>
        new Set(items).size === items.length &&
        indptr.length === items.length + 1 &&
        scales.length === items.length &&
        weights.length === ranks.length &&
        isValidIndptr(indptr, ranks.length) &&
        hasIndicesBelow(items, itemCount) &&
        hasIndicesBelow(ranks, items.length),
    ),
  );
}

/** `getWeight` returns the weight of each slot in `rankedValues`. Weights that round to zero are dropped. */
export function packItemWeights(
  items: Uint32Array,
  rankedValues: RankedValues,
  getWeight: (slot: number) => number,
): ItemWeightMatrix {
  const [sourceIndptr, pairs] = [rankedValues.indptr.view, rankedValues.pairs.view];
  const indptr = new Uint32Array(items.length + 1);
  const ranks = new Uint16Array(sourceIndptr[items.length]);
  const weights = new Int8Array(ranks.length);
  const scales = new Float32Array(items.length);
  let end = 0;
  for (let row = 0; row < items.length; row++) {
    let maxMagnitude = 0;
    for (let index = sourceIndptr[row]; index < sourceIndptr[row + 1]; index++)
      maxMagnitude = Math.max(maxMagnitude, Math.abs(getWeight(index)));
    scales[row] = maxMagnitude / 127;
    for (let index = sourceIndptr[row]; index < sourceIndptr[row + 1] && maxMagnitude > 0; index++) {
      const weight = Math.round(getWeight(index) / scales[row]);
      if (weight === 0) continue;
      ranks[end] = pairs[2 * index + 1];
      weights[end++] = weight;
    }
    indptr[row + 1] = end;
  }
  return { items, indptr, ranks: ranks.slice(0, end), weights: weights.slice(0, end), scales };
}

/** Returns the same weights with a row and a column for every item of the catalog. */
export function unpackItemWeights(
  { items, indptr, ranks, weights, scales }: ItemWeightMatrix,
  itemCount: number,
): CsrMatrix {
  const lengths = new Uint32Array(itemCount);
  items.forEach((item, row) => (lengths[item] = indptr[row + 1] - indptr[row]));
  const rows = {
    indptr: buildIndptr(lengths),
    indices: new Uint32Array(ranks.length),
    values: new Float32Array(ranks.length),
  };
  items.forEach((item, row) => {
    for (
      let sourceIndex = indptr[row], targetIndex = rows.indptr[item];
      sourceIndex < indptr[row + 1];
      sourceIndex++, targetIndex++
    ) {
      rows.indices[targetIndex] = items[ranks[sourceIndex]];
      rows.values[targetIndex] = weights[sourceIndex] * scales[row];
    }
  });
  return rows;
}

/** Returns 0 for the items that have weights, and NaN for those that the model cannot score. */
export function createDefaultScores({ items }: ItemWeightMatrix, itemCount: number): Float32Array {
  const scores = new Float32Array(itemCount).fill(NaN);
  for (const item of items) scores[item] = 0;
  return scores;
}
