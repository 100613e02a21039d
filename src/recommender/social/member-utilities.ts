import type { Feedback } from '../../domain/profile.ts';
import type { GroupQuery } from '../../domain/social.ts';
import { selectTopK } from '../../math/top-k.ts';
import { estimateUserBias, getHistoryIndexes } from '../models/user-history.ts';
import { rankItems, requireScorer } from '../ranking/rank-items.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { getRelevanceForRank } from '../ranking/rerank.ts';

const CANDIDATES_PER_MEMBER = 100;
const MAXIMIN_CANDIDATE_COUNT = 150;
/** A member's gains are normalized by the mean odds of this many top candidates. */
const NORMALIZATION_TOP_N = 10;
/** Damps the odds, so that one near-certain item does not outweigh many likely ones. */
const ODDS_EXPONENT = 0.85;
/**
 * A longer history gives higher odds for every item. At 0 such a member would dominate the group; at 1 an uncertain
 * estimate for a new user would weigh as much as a confident one.
 */
const NORMALIZATION_EXPONENT = 0.5;

/** One member's utilities. Both arrays are parallel to the group's candidates. */
export interface MemberUtilities {
  /** Utility of each candidate: positive, and comparable across members. */
  gains: Float32Array;
  /** Actual or predicted rating of each candidate, minus the member's user bias. */
  ratings: Float32Array;
}

/** The items with the highest minimum score across `members`, which may be in no member's own top list. */
function selectMaximinCandidates(
  members: readonly UserContext[],
  allowed: Uint8Array,
  { model }: GroupQuery,
): Uint32Array {
  const minScores = Float32Array.from(allowed, (isAllowed) => (isAllowed ? Infinity : -Infinity));
  for (const member of members) {
    const scorer = requireScorer(member, model);
    const scores = scorer.getRetrievalScores?.() ?? scorer.scoreAll();
    let maxScore = 1e-6;
    for (let item = 0; item < scores.length; item++)
      if (allowed[item] && scores[item] > maxScore) maxScore = scores[item];
    for (let item = 0; item < scores.length; item++)
      minScores[item] = Math.min(minScores[item], scores[item] / maxScore || 0);
  }
  return selectTopK(minScores, MAXIMIN_CANDIDATE_COUNT);
}

function excludeFromMask(allowed: Uint8Array, items: Uint32Array): Uint8Array {
  const mask = allowed.slice();
  for (const item of items) mask[item] = 0;
  return mask;
}

/** The union of each member's top unseen items, each member's top history items, and the maximin candidates. */
export function selectGroupCandidates(
  members: readonly UserContext[],
  allowed: Uint8Array,
  query: GroupQuery,
): Uint32Array {
  const topN = Math.max(CANDIDATES_PER_MEMBER, query.topN);
  const memberCandidates = members.flatMap((member) => {
    const { items, implicitWeights } = member.userHistory;
    const unseenCandidates = rankItems(member, {
      ...query,
      topN,
      diversity: 0,
      candidateMask: excludeFromMask(allowed, items),
    });
    const topHistoryIndices = selectTopK(
      implicitWeights.map((value, index) => (allowed[items[index]] ? value : -Infinity)),
      topN,
    );
    return [...unseenCandidates.map(({ item }) => item), ...topHistoryIndices.map((index) => items[index])];
  });
  return Uint32Array.from(new Set([...memberCandidates, ...selectMaximinCandidates(members, allowed, query)])).sort();
}

/**
 * Model scores are not valid for items in the history, so such an item is assigned this rank among the unseen items.
 */
function estimateRankFromFeedback({ state, rating = 3.5 }: Feedback): number {
  return state === 'saved' ? 4 : Math.round(8 * 5 ** (5 - rating));
}

function computeMemberLogOdds(member: UserContext, candidates: Uint32Array, { model }: GroupQuery): Float32Array {
  const { userHistory: history, recommender } = member;
  const candidateMask = new Uint8Array(recommender.catalog.items.ids.length);
  const historyIndices = getHistoryIndexes(history, candidateMask.length);
  for (const item of candidates) candidateMask[item] = Number(historyIndices[item] < 0);
  const isLogOdds = requireScorer(member, model).isLogOdds || member.adjustments.length > 0;
  const ranked = rankItems(member, { topN: candidates.length, model, novelty: 0, diversity: 0, candidateMask });
  const descendingLogOdds = ranked.map(({ score }, position) => (isLogOdds ? score : getRelevanceForRank(position)));
  const logOddsByItem = new Map(ranked.map(({ item }, position) => [item, descendingLogOdds[position]]));
  return Float32Array.from(candidates, (item) => {
    if (historyIndices[item] < 0) return logOddsByItem.get(item) ?? descendingLogOdds.at(-1) ?? 0;
    const position = estimateRankFromFeedback(history.feedback[historyIndices[item]]);
    return (
      descendingLogOdds[position] ??
      (descendingLogOdds.at(-1) ?? 0) + getRelevanceForRank(position) - getRelevanceForRank(descendingLogOdds.length)
    );
  });
}

function predictUnbiasedRatings(member: UserContext, candidates: Uint32Array): Float32Array {
  const { userHistory: history, recommender, getScorer } = member;
  const predicted = (getScorer('rating-mf') ?? getScorer('baseline'))?.score(candidates);
  // The content model predicts normalized ratings, from -1 to 1.
  if (!predicted)
    return requireScorer(member, 'content')
      .score(candidates)
      .map((normalizedRating) => 3.25 + 1.75 * normalizedRating);
  const historyIndices = getHistoryIndexes(history, recommender.catalog.items.ids.length);
  const userBias = estimateUserBias(history.ratings.filter((rating) => !Number.isNaN(rating)));
  return predicted.map(
    (rating, index) => (history.ratings[historyIndices[candidates[index]]] || rating || 3.25) - userBias,
  );
}

export function computeMemberUtilities(
  member: UserContext,
  candidates: Uint32Array,
  query: GroupQuery,
): MemberUtilities {
  const odds = computeMemberLogOdds(member, candidates, query).map((logOdds) =>
    Math.exp(ODDS_EXPONENT * Math.max(logOdds, -30)),
  );
  const topIndices = selectTopK(odds, NORMALIZATION_TOP_N);
  const scale = (topIndices.reduce((sum, index) => sum + odds[index], 0) / topIndices.length) ** NORMALIZATION_EXPONENT;
  return { gains: odds.map((value) => value / scale), ratings: predictUnbiasedRatings(member, candidates) };
}
