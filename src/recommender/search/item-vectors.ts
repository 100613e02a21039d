import { range } from 'd3-array';
import { VECTOR_WIDTH, type EncodeText, type TextVectors, type VectorCoverage } from '../../domain/encoder.ts';
import type { ItemTable, LabelAttribute } from '../../domain/items.ts';
import { declareKernel, type HeapArray, type HeapFloats, type Kernels } from '../../math/kernels.ts';
import { dequantizeMatrix, quantizeMatrix } from '../../math/quantization.ts';
import { getEmbeddedLabelAttributes, getItemText, hashText } from './item-texts.ts';

const ITEM_LEVEL_COUNT = 127;
const QUERY_LEVEL_COUNT = 32767;

const MULTIPLY_QUANTIZED_ROWS =
  declareKernel<
    [codes: HeapArray, scales: HeapFloats, rowCount: number, width: number, vector: HeapArray, out: HeapFloats]
  >('multiplyQuantizedRows');

/** Cosine similarities to one vector. An item or label without a vector has NaN. */
export interface Similarities {
  items: Float32Array;
  /** By attribute name, and then by label code. */
  labelsByAttribute: Map<string, Float32Array>;
}

/**
 * The sentence vectors of a catalog's items and of its themes, moods and topics. Any number of them may be missing. The
 * matrix has a row for each item, then for each label, and then for each phrasing of a topic.
 */
export class ItemVectors {
  readonly #items: ItemTable;
  readonly #kernels: Kernels;
  readonly #labelAttributes: LabelAttribute[];
  /** The texts of the rows after the items'. */
  readonly #phrases: string[];
  readonly #firstTopicRow: number;
  /** In the order of embedding: the labels and topics, and then the items by descending popularity. */
  readonly #rowsByHash = new Map<bigint, number[]>();
  readonly #codes: HeapArray<Int8Array>;
  /** 0 for a row without a vector. */
  readonly #scales: HeapFloats;
  readonly #coverage = { describedCount: 0, embeddedCount: 0 };
  #version = 0;

  /** Allocates permanently in `kernels`, so it must not be called within a scope. */
  constructor(items: ItemTable, kernels: Kernels, popularity: ArrayLike<number>) {
    this.#items = items;
    this.#kernels = kernels;
    this.#labelAttributes = getEmbeddedLabelAttributes(items);
    const labels = this.#labelAttributes.flatMap((attribute) => attribute.labels);
    this.#phrases = labels.concat(items.topics?.phrasings.flat() ?? []);
    this.#firstTopicRow = items.ids.length + labels.length;
    const rowCount = items.ids.length + this.#phrases.length;
    this.#codes = kernels.allocate<Int8Array>(Int8Array, rowCount * VECTOR_WIDTH);
    this.#scales = kernels.allocateFloats(rowCount);
    const itemRows = [...items.ids.keys()].sort((a, b) => popularity[b] - popularity[a]);
    for (const row of [...range(items.ids.length, rowCount), ...itemRows]) {
      const text = this.#getText(row);
      if (!text) continue;
      const hash = hashText(text);
      if (!this.#rowsByHash.has(hash)) this.#rowsByHash.set(hash, []);
      this.#rowsByHash.get(hash)?.push(row);
      this.#coverage.describedCount += +(row < items.ids.length);
    }
  }

  get coverage(): VectorCoverage {
    return { ...this.#coverage };
  }

  /** Changes whenever a vector is added. */
  get version(): number {
    return this.#version;
  }

  hasVector(item: number): boolean {
    return this.#scales.view[item] > 0;
  }

  /** Returns the unit vector of `item`, or undefined if it has none. */
  getVector(item: number): Float32Array | undefined {
    if (!this.hasVector(item)) return undefined;
    const vector = new Float32Array(VECTOR_WIDTH);
    const scales = this.#scales.view.subarray(item, item + 1);
    dequantizeMatrix({ width: VECTOR_WIDTH, codes: getRow(this.#codes.view, item), scales }, vector);
    return vector;
  }

  /** Assigns each of `vectors` to the rows that have its text. Returns the hashes that had no vector before. */
  addVectors({ hashes, codes, scales }: TextVectors): bigint[] {
    const addedHashes: bigint[] = [];
    hashes.forEach((hash, index) => {
      const rows = this.#rowsByHash.get(hash);
      if (!rows || this.hasVector(rows[0])) return;
      for (const row of rows) {
        this.#codes.view.set(getRow(codes, index), row * VECTOR_WIDTH);
        this.#scales.view[row] = scales[index];
        this.#coverage.embeddedCount += +(row < this.#items.ids.length);
      }
      addedHashes.push(hash);
      this.#version++;
    });
    return addedHashes;
  }

  /** Returns the vectors of `hashes`, which `addVectors` or `embedTexts` must have added. */
  selectVectors(hashes: readonly bigint[]): TextVectors {
    const rows = hashes.map((hash) => this.#getFirstRow(hash));
    const codes = new Int8Array(rows.length * VECTOR_WIDTH);
    rows.forEach((row, index) => codes.set(getRow(this.#codes.view, row), index * VECTOR_WIDTH));
    const scales = Float32Array.from(rows, (row) => this.#scales.view[row]);
    return { hashes: BigUint64Array.from(hashes), codes, scales };
  }

  /** Returns the hashes of up to `limit` texts without a vector, those of the most popular items first. */
  getMissingHashes(limit: number): bigint[] {
    const missingHashes = this.#rowsByHash.keys().filter((hash) => !this.hasVector(this.#getFirstRow(hash)));
    return missingHashes.take(limit).toArray();
  }

  /** Encodes the texts of `hashes` and adds their vectors. */
  async embedTexts(hashes: readonly bigint[], encodeText: EncodeText): Promise<void> {
    for (const hash of hashes) {
      const vector = await encodeText(this.#getText(this.#getFirstRow(hash)));
      this.addVectors({
        hashes: BigUint64Array.of(hash),
        ...quantizeMatrix(vector, VECTOR_WIDTH, () => ITEM_LEVEL_COUNT),
      });
    }
  }

  computeSimilarities(unitVector: Float32Array): Similarities {
    const similarities = this.#multiplyRows(unitVector, 0, this.#firstTopicRow);
    let end = this.#items.ids.length;
    return {
      items: similarities.subarray(0, end),
      labelsByAttribute: new Map(
        this.#labelAttributes.map(({ name, labels }) => [name, similarities.subarray(end, (end += labels.length))]),
      ),
    };
  }

  /** Returns the similarity of each phrasing of each topic, in order. */
  computePhrasingSimilarities(unitVector: Float32Array): Float32Array {
    return this.#multiplyRows(unitVector, this.#firstTopicRow, this.#scales.length);
  }

  /** Returns for each item the highest and the second highest similarity among its labels, each at least 0. */
  getBestLabelSimilarities({ labelsByAttribute }: Similarities): [Float32Array, Float32Array] {
    const [best, secondBest] = [0, 1].map(() => new Float32Array(this.#items.ids.length));
    for (const { name, indptr, codes } of this.#labelAttributes) {
      const similarities = labelsByAttribute.get(name) as Float32Array;
      for (let item = 0; item < best.length; item++) {
        let first = best[item];
        let second = secondBest[item];
        for (let offset = indptr[item], end = indptr[item + 1]; offset < end; offset++) {
          const similarity = similarities[codes[offset]];
          if (!(similarity > second)) continue;
          second = similarity > first ? first : similarity;
          first = similarity > first ? similarity : first;
        }
        best[item] = first;
        secondBest[item] = second;
      }
    }
    return [best, secondBest];
  }

  #multiplyRows(unitVector: Float32Array, startRow: number, endRow: number): Float32Array {
    const kernels = this.#kernels;
    const rowCount = endRow - startRow;
    const codes = this.#codes.subarray(startRow * VECTOR_WIDTH, endRow * VECTOR_WIDTH);
    const scales = this.#scales.subarray(startRow, endRow);
    const similarities = kernels.withScope(() => {
      const vector = kernels.upload(Int16Array.from(unitVector, (value) => Math.round(value * QUERY_LEVEL_COUNT)));
      const products = kernels.allocateFloats(rowCount);
      products.view.fill(NaN);
      kernels.call(MULTIPLY_QUANTIZED_ROWS, codes, scales, rowCount, VECTOR_WIDTH, vector, products);
      return products.copy();
    });
    for (let row = 0; row < rowCount; row++) similarities[row] /= QUERY_LEVEL_COUNT;
    return similarities;
  }

  #getText(row: number): string {
    const itemCount = this.#items.ids.length;
    return row < itemCount ? getItemText(this.#items, row) : this.#phrases[row - itemCount];
  }

  #getFirstRow(hash: bigint): number {
    return (this.#rowsByHash.get(hash) as number[])[0];
  }
}

function getRow(codes: Int8Array, row: number): Int8Array {
  return codes.subarray(row * VECTOR_WIDTH, (row + 1) * VECTOR_WIDTH);
}
