import type { Catalog, SectionSpec } from '../../domain/catalog.ts';
import type { ModelName, Prediction } from '../../domain/recommendation.ts';
import type { Kernels } from '../../math/kernels.ts';
import type { UserHistory } from './user-history.ts';

/** An additive decomposition of a score. */
export interface Explanation {
  /** The part of the score that is independent of the history. */
  base: number;
  /** The reason for a high `base`, if it is not just popularity. */
  baseReason?: string;
  /** The contribution of each item of `UserHistory.items`, in the same order. */
  byHistory: Float32Array;
  /** The content-based part of the score, decomposed a second way: by the item's content features. */
  byFeature?: { feature: number; amount: number }[];
}

/** Some of the terms of an `Explanation`: `byHistory[i]` is that of the entry at `historyIndexes[i]`, which ascend. */
export interface PartialExplanation extends Pick<Explanation, 'byHistory' | 'byFeature'> {
  historyIndexes: Uint32Array;
}

/** A model fitted to one user. Models only score: the pipeline does the filtering and ranking. */
export interface UserScorer {
  /** Returns a score for every item, where higher is better and NaN is a missing score. */
  scoreAll(): Float32Array;
  /** Returns the same scores for `items` only. */
  score(items: Uint32Array): Float32Array;
  /** Defined where `scoreAll` is slow: fast approximate scores for candidate retrieval. */
  getRetrievalScores?(): Float32Array;
  /**
   * Defined if an item far down this order of all items cannot reach the top of a list, so that retrieval needs to
   * `score` only the first candidates. The scores are then log-odds.
   */
  retrievalOrder?: Uint32Array;
  /** Set if a score is the log-odds of a like, up to a constant. Other scores are only ordinal. */
  isLogOdds?: true;
  /**
   * Set if the log-odds span so wide a range that reranking should weigh them linearly, since the odds
   * of all but the top few items would be about zero.
   */
  isRerankedLinearly?: true;
  explain(item: number): Explanation;
  /** Returns the elements of `explain(item).byHistory` at `historyIndexes`, at a cost that depends only on their count. */
  explainEntries?(item: number, historyIndexes: Uint32Array): Float32Array;
  /**
   * Like `explain`, but only for the entries that are most related to the item. It is enough for a
   * leading reason, and much cheaper for a long history.
   */
  explainBriefly?(item: number): PartialExplanation;
  /** Defined only by rating predictors. It accepts any item, and -1 for an item that is not in the catalog. */
  predict?(item: number): Prediction;
}

export interface Model {
  fit(userHistory: UserHistory): UserScorer;
}

export interface ModelDefinition<LoadedModel extends Model = Model> {
  name: ModelName;
  /** The section that `load` reads, if any. `load` succeeds if and only if the catalog has a valid one. */
  section?: SectionSpec<unknown>;
  /** Returns undefined if the catalog lacks the model's section. Scorers stay valid while later ones are created. */
  load(catalog: Catalog, kernels: Kernels): LoadedModel | undefined;
}

/** Returns one user's scorer for a model, created on first use, or undefined for a model that the catalog lacks. */
export type ScorerLookup = (name: ModelName) => UserScorer | undefined;
