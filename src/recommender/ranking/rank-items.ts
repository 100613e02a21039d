import { DEFAULT_RERANK_WEIGHTS, type ModelName, type RecommendationQuery } from '../../domain/recommendation.ts';
import { selectTopK } from '../../math/top-k.ts';
import { InputError } from '../../util/errors.ts';
import { getKindSubset } from '../kind-subset.ts';
import type { UserScorer } from '../models/model.ts';
import { sumAdjustments, type UserContext } from './recommender.ts';
import { getExploration, getRelevanceForRank, rerankCandidates } from './rerank.ts';
import { findListStrands, selectStrandCandidates } from './strand-quotas.ts';

/** The number of items that are scored from a scorer's `retrievalOrder`, which grows with exploration and list length. */
const MIN_POOL_SIZE = 5000;
const POOL_GROWTH = 3;
const POOL_ITEMS_PER_RANK = 20;
const MIN_CANDIDATE_COUNT = 200;
const LONG_TAIL_CANDIDATE_COUNT = 100;
const BOOSTED_CANDIDATE_COUNT = 100;
/** The score assumed for an item with no positive score, relative to the top item's. */
const MIN_RELATIVE_SCORE = 0.02;
/** The lowest score that `selectTopK` still selects. */
const MIN_SCORE = -3e38;

export interface RankedItem {
  item: number;
  score: number;
}

export interface RankQuery extends Omit<RecommendationQuery, 'candidateIds' | 'filters' | 'context'> {
  /** 1 for each item that may be recommended. Defaults to `buildUnseenMask`. */
  candidateMask?: Uint8Array;
}

export function requireScorer({ getScorer, recommender }: UserContext, model: ModelName = 'hybrid'): UserScorer {
  const scorer = getScorer(model);
  if (scorer) return scorer;
  throw new InputError(`This catalog has no "${model}" model. It has: ${recommender.modelNames.join(', ')}.`);
}

/** Returns 1 for each item of `kind` that `excludeSeenItems` retains. */
export function buildUnseenMask(userContext: UserContext, kind?: string): Uint8Array {
  return excludeSeenItems(userContext, getKindSubset(userContext.recommender.catalog, kind).mask.slice());
}

/** Clears `candidateMask` for each item in the user's history or beyond their next installment in a franchise. */
export function excludeSeenItems({ recommender, userHistory }: UserContext, candidateMask: Uint8Array): Uint8Array {
  for (const item of userHistory.items) candidateMask[item] = 0;
  for (const item of userHistory.excludedItems) candidateMask[item] = 0;
  for (const item of recommender.franchises.getLaterInstallments(userHistory.consumedItems)) candidateMask[item] = 0;
  return candidateMask;
}

/** Returns the top `count` items in `candidateMask`. Items with a NaN score come last, in descending popularity. */
export function selectTopCandidates(
  scores: Float32Array,
  candidateMask: Uint8Array,
  popularity: Float32Array,
  count: number,
): Uint32Array {
  const topItems = selectTopK(scores, count, candidateMask);
  if (topItems.length === count) return topItems;
  const fallbackScores = new Float32Array(scores.length).fill(-Infinity);
  for (let item = 0; item < scores.length; item++)
    if (Number.isNaN(scores[item])) fallbackScores[item] = popularity[item];
  return new Uint32Array([...topItems, ...selectTopK(fallbackScores, count - topItems.length, candidateMask)]);
}

/** Returns the first `count` of `items` that are in `candidateMask`. */
export function takeAllowedItems(items: Uint32Array, candidateMask: Uint8Array, count: number): Uint32Array {
  const selected = new Uint32Array(Math.min(count, items.length));
  let size = 0;
  for (let index = 0; index < items.length && size < count; index++)
    if (candidateMask[items[index]]) selected[size++] = items[index];
  return selected.subarray(0, size);
}

/** Returns a retrieval score for each item, or -Infinity if it is too far down `scorer.retrievalOrder` to reach the list. */
function computeRetrievalScores(
  scorer: UserScorer,
  candidateMask: Uint8Array,
  topN: number,
  novelty: number,
): Float32Array {
  if (!scorer.retrievalOrder) return scorer.getRetrievalScores?.() ?? scorer.scoreAll();
  const poolSize = Math.round(MIN_POOL_SIZE * (1 + POOL_GROWTH * getExploration(novelty))) + POOL_ITEMS_PER_RANK * topN;
  const pool = takeAllowedItems(scorer.retrievalOrder, candidateMask, poolSize);
  const poolScores = scorer.score(pool);
  const scores = new Float32Array(candidateMask.length).fill(-Infinity);
  for (let index = 0; index < pool.length; index++) scores[pool[index]] = Math.exp(poolScores[index]);
  return scores;
}

/** Among the items with a positive score adjustment, returns those most likely to enter the list. */
function selectBoostedItems(
  userContext: UserContext,
  scores: Float32Array,
  candidateMask: Uint8Array,
  selectedItems: Uint32Array,
): Uint32Array {
  const scoreFloor = MIN_RELATIVE_SCORE * (Math.abs(scores[selectedItems[0]]) || 1);
  const boostedScores = new Float32Array(scores.length).fill(-Infinity);
  for (let item = 0; item < boostedScores.length; item++) {
    const adjustment = candidateMask[item] ? sumAdjustments(userContext, item) : 0;
    if (adjustment > 0) boostedScores[item] = (Math.max(scores[item] || 0, 0) + scoreFloor) * Math.exp(adjustment);
  }
  for (const item of selectedItems) boostedScores[item] = -Infinity;
  return selectTopK(boostedScores, BOOSTED_CANDIDATE_COUNT);
}

/**
 * Returns the top items by score and, if `novelty` is positive, also the top items by score relative to popularity, which
 * score alone would never retrieve.
 */
function retrieveCandidates(
  userContext: UserContext,
  scorer: UserScorer,
  scores: Float32Array,
  candidateMask: Uint8Array,
  count: number,
  novelty: number,
): Uint32Array {
  const { popularity, inversePopularity, longTailScore, hasEvidence } = userContext.recommender.itemStats;
  let topItems = selectTopCandidates(scores, candidateMask, popularity, count);
  if (userContext.adjustments.length > 0)
    topItems = new Uint32Array([...topItems, ...selectBoostedItems(userContext, scores, candidateMask, topItems)]);
  if (novelty === 0 || !scorer.getRetrievalScores || topItems.length < count) return topItems;
  const debiasedScores = new Float32Array(scores.length);
  for (let item = 0; item < debiasedScores.length; item++)
    debiasedScores[item] = scores[item] * inversePopularity[item];
  for (const item of topItems) debiasedScores[item] = -Infinity;
  const longTailItems = selectTopK(debiasedScores, LONG_TAIL_CANDIDATE_COUNT, candidateMask);
  const exploration = getExploration(novelty);
  if (exploration === 0) return new Uint32Array([...topItems, ...longTailItems]);
  for (let item = 0; item < debiasedScores.length; item++)
    debiasedScores[item] = hasEvidence[item]
      ? debiasedScores[item] * Math.exp(exploration * longTailScore[item])
      : -Infinity;
  for (const item of longTailItems) debiasedScores[item] = -Infinity;
  return new Uint32Array([
    ...topItems,
    ...longTailItems,
    ...selectTopK(debiasedScores, LONG_TAIL_CANDIDATE_COUNT, candidateMask),
  ]);
}

/** Filters, scores and reranks. Every recommendation list, including the Lab's, is produced here. */
export function rankItems(userContext: UserContext, query: RankQuery): RankedItem[] {
  const { topN, novelty = DEFAULT_RERANK_WEIGHTS.novelty, diversity = DEFAULT_RERANK_WEIGHTS.diversity } = query;
  const scorer = requireScorer(userContext, query.model);
  const candidateMask = query.candidateMask ?? buildUnseenMask(userContext, query.kind);
  const isReranked = novelty > 0 || diversity > 0;
  const isReordered = isReranked || scorer.getRetrievalScores || userContext.adjustments.length > 0;
  const retrievalScores = computeRetrievalScores(scorer, candidateMask, topN, novelty);
  const topCandidates = retrieveCandidates(
    userContext,
    scorer,
    retrievalScores,
    candidateMask,
    isReordered ? Math.max(MIN_CANDIDATE_COUNT, 2 * topN) : topN,
    novelty,
  );
  const strands = diversity > 0 ? findListStrands(userContext, query.kind) : [];
  const strandCandidates = strands.flatMap((strand) =>
    selectStrandCandidates(userContext, strand, retrievalScores, candidateMask, topN),
  );
  const candidates = new Uint32Array(new Set([...topCandidates, ...strandCandidates]));
  const scores = scorer.score(candidates);
  const order = selectTopK(
    scores.map((score) => (Number.isNaN(score) ? MIN_SCORE : score)),
    candidates.length,
  );
  let tiedRank = 0;
  const ranked = Array.from(order, (index, rank) => {
    if (scores[index] !== scores[order[tiedRank]]) tiedRank = rank;
    return {
      item: candidates[index],
      score: scores[index] || 0,
      relevance: scorer.isLogOdds ? scores[index] : getRelevanceForRank(tiedRank),
    };
  });
  if (userContext.adjustments.length > 0) {
    for (const rankedItem of ranked)
      rankedItem.score = rankedItem.relevance += sumAdjustments(userContext, rankedItem.item);
    ranked.sort((a, b) => b.relevance - a.relevance);
  }
  return isReranked
    ? rerankCandidates(userContext, ranked, { novelty, diversity }, topN, {
        isLinear: scorer.isRerankedLinearly,
        strands,
      })
    : ranked.slice(0, topN);
}
