import type { SectionSpec } from '../../domain/catalog.ts';
import type { ItemTable } from '../../domain/items.ts';
import type { CsrMatrix } from '../../domain/sources.ts';
import type { HeapRatings } from '../../math/heap-ratings.ts';
import type { KernelPool } from '../../math/kernel-pool.ts';
import type { Biases } from './damped-biases.ts';
import type { Model } from './model.ts';
import type { RatingDistribution } from './rating-predictor.ts';

/**
 * Above this rating count, the item regression's penalties and the neighbor count are fixed. On such sets a search
 * gave the same penalties every time, and a neighbor count that varied with the seed.
 */
export const MAX_TUNED_RATING_COUNT = 7_000_000;

/** `uploadRatings` creates the `HeapRatings` part, in the pool's heap. Trainers only read it. */
export interface TrainingContext extends HeapRatings {
  items: ItemTable;
  ratingCount: number;
  /** Users who are excluded from the heap, for hyperparameter tuning. It may have no rows. */
  heldOut: CsrMatrix;
  /** Returns the model's nDCG on `heldOut`. */
  computeRankingScore(model: Model): number;
  /** Statistics of the ratings in the heap, each computed on first use. */
  getRatingDistribution(): RatingDistribution & { variance: number };
  getBiases(): Biases;
  pool: KernelPool;
  seed: number;
  /** Reports the completed fraction of this model's training, from 0 to 1. */
  onProgress(fraction: number): void;
}

export interface Trainer<Data> {
  spec: SectionSpec<Data>;
  /**
   * Frees all of its heap allocations. `previous` was trained on mostly the same users, with the same items: its
   * settings are reused and its weights are a warm start, which shortens this training.
   */
  train(context: TrainingContext, previous?: Data): Promise<Data>;
}
