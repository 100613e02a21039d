import { LRUCache } from 'lru-cache';
import type { EncodeText } from '../../domain/encoder.ts';
import type { ItemTable } from '../../domain/items.ts';
import type { ItemVectors, Similarities } from './item-vectors.ts';

const MAX_CACHED_QUERIES = 256;
const MAX_CACHED_SIMILARITIES = 4;

/** Interrupts a computation that needs the vector of `text`. */
class MissingVectorError extends Error {
  constructor(readonly text: string) {
    super('A query vector was read outside runWithQueryVectors');
  }
}

/** Item vectors, with an encoder and the vectors of recent queries. */
export class SemanticIndex {
  readonly itemVectors: ItemVectors;
  readonly encodeText: EncodeText;
  readonly #queryVectors = new LRUCache<string, Float32Array>({ max: MAX_CACHED_QUERIES });
  readonly #similarities = new LRUCache<string, Similarities, string>({
    max: MAX_CACHED_SIMILARITIES,
    memoMethod: (_key, _stale, { context: text }) => this.itemVectors.computeSimilarities(this.getQueryVector(text)),
  });

  /** Whether a `compute` of `runWithQueryVectors` is on the stack. */
  isRunning = false;

  constructor(itemVectors: ItemVectors, encodeText: EncodeText) {
    this.itemVectors = itemVectors;
    this.encodeText = encodeText;
  }

  /** Must be called within `runWithQueryVectors`. */
  getQueryVector(text: string): Float32Array {
    const vector = this.#queryVectors.get(text);
    if (!vector) throw new MissingVectorError(text);
    return vector;
  }

  /** Must be called within `runWithQueryVectors`. The result is shared and must not be mutated. */
  getSimilarities(text: string): Similarities {
    return this.#similarities.memo(`${this.itemVectors.version} ${text}`, { context: text });
  }

  /**
   * Encoding is asynchronous and a search is not. So the pure function `compute` is interrupted at each text without a
   * vector, and restarted once that is encoded.
   */
  async runWithQueryVectors<Result>(compute: () => Result): Promise<Result> {
    for (;;) {
      let missingText: string;
      try {
        this.isRunning = true;
        return compute();
      } catch (error) {
        if (!(error instanceof MissingVectorError)) throw error;
        missingText = error.text;
      } finally {
        this.isRunning = false;
      }
      this.#queryVectors.set(missingText, await this.encodeText(missingText));
    }
  }
}

/** Keyed by `titles`, which every view of a catalog's items shares: a kind's subset, or one with the user's tags. */
const indexesByTitles = new WeakMap<string[], SemanticIndex | undefined>();

/** With an undefined `index`, searches of `items` use keywords only. */
export function setSemanticIndex({ titles }: ItemTable, index: SemanticIndex | undefined): void {
  indexesByTitles.set(titles, index);
}

export function getSemanticIndex({ titles }: ItemTable): SemanticIndex | undefined {
  return indexesByTitles.get(titles);
}

/** Returns the index only within `runWithQueryVectors`. Elsewhere, as in a filter of For you, text goes by keywords. */
export function getRunningIndex(items: ItemTable): SemanticIndex | undefined {
  const index = getSemanticIndex(items);
  return index?.isRunning ? index : undefined;
}

/** Returns a cache key that changes whenever the result of `getRunningIndex` does, or gains vectors. */
export function getVectorVersion(items: ItemTable): string {
  return String(getRunningIndex(items)?.itemVectors.version);
}

/** Runs `compute`, which searches `items`, with the vectors of its queries if `items` has a semantic index. */
export async function runWithQueryVectors<Result>(items: ItemTable, compute: () => Result): Promise<Result> {
  return getSemanticIndex(items)?.runWithQueryVectors(compute) ?? compute();
}
