import { DEFAULT_RERANK_WEIGHTS } from '../../domain/recommendation.ts';
import { DEFAULT_GROUP_OPTIONS, type AggregationStrategy, type GroupQuery } from '../../domain/social.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { rerankCandidates } from '../ranking/rerank.ts';
import { computeMemberUtilities, selectGroupCandidates, type MemberUtilities } from './member-utilities.ts';

/** Weight of the other members' gains, relative to that of the member for whom a position is filled. */
const OTHER_MEMBER_WEIGHTS: Record<AggregationStrategy, number> = {
  average: 1,
  'least-misery': 0.3,
  'fair-turns': 0.25,
};
/**
 * Under `least-misery`, the log-odds penalty per rating point that the least satisfied member is below
 * `SATISFACTION_RATING`.
 */
const MISERY_PENALTY = 0.8;
const SATISFACTION_RATING = 3.6;
/** Under `least-misery`, an item that any member would rate below this ranks last, regardless of diversity. */
const VETO_RATING = 2.75;

export interface GroupRankedItem {
  item: number;
  score: number;
  /** The member for whom the position was filled. Undefined under `average`. */
  memberIndex?: number;
}

interface QueuedCandidate {
  item: number;
  relevance: number;
  /** Index into the candidates. */
  candidateIndex: number;
}

/**
 * log(gain[memberIndex] + OTHER_MEMBER_WEIGHTS * sum of the other gains)
 * - MISERY_PENALTY * max(0, SATISFACTION_RATING - minRating)
 */
function computeGroupRelevance(
  utilities: readonly MemberUtilities[],
  candidateIndex: number,
  memberIndex: number,
  strategy: AggregationStrategy,
): number {
  let [gain, minRating] = [0, SATISFACTION_RATING];
  utilities.forEach(({ gains, ratings }, member) => {
    gain += (member === memberIndex ? 1 : OTHER_MEMBER_WEIGHTS[strategy]) * gains[candidateIndex];
    minRating = Math.min(minRating, ratings[candidateIndex]);
  });
  return Math.log(gain) - (strategy === 'least-misery' ? MISERY_PENALTY * (SATISFACTION_RATING - minRating) : 0);
}

/**
 * Combines `members` into one user for `rerankCandidates`: equally weighted likes, and the mean of their predicted
 * ratings.
 */
function createAggregateUser(members: readonly UserContext[]): UserContext {
  const [first] = members;
  const concatMemberValues = (getValues: (member: UserContext) => Iterable<number>): number[] =>
    members.flatMap((member) => [...getValues(member)]);
  const likeTotals = members.map(({ userHistory: history }) =>
    history.normalizedRatings.reduce((sum, value) => sum + Math.max(value, 0), 1),
  );
  const maxLikeTotal = Math.max(...likeTotals);
  const items = new Uint32Array(concatMemberValues(({ userHistory: history }) => history.items));
  const normalizedRatings = new Float32Array(
    members.flatMap(({ userHistory: history }, member) =>
      Array.from(history.normalizedRatings, (value) => (value * maxLikeTotal) / likeTotals[member]),
    ),
  );
  return {
    ...first,
    userHistory: { ...first.userHistory, items, normalizedRatings },
    getScorer(name) {
      const scorers = members.flatMap(({ getScorer }) => getScorer(name) ?? []);
      const scoreItems = (candidateItems: Uint32Array): Float32Array => {
        const memberScores = scorers.map((scorer) => scorer.score(candidateItems));
        return memberScores[0].map(
          (_, candidateIndex) =>
            memberScores.reduce((sum, scores) => sum + scores[candidateIndex], 0) / memberScores.length,
        );
      };
      return scorers.length > 0 ? { ...scorers[0], score: scoreItems } : undefined;
    },
  };
}

/** Ranks items for a group. Each member has a reranked queue, and `strategy` selects the queue for each position. */
export function rankForGroup(
  members: readonly UserContext[],
  allowed: Uint8Array,
  query: GroupQuery,
): GroupRankedItem[] {
  const { topN, strategy = DEFAULT_GROUP_OPTIONS.strategy } = query;
  const { novelty = DEFAULT_RERANK_WEIGHTS.novelty, diversity = DEFAULT_RERANK_WEIGHTS.diversity } = query;
  const candidates = selectGroupCandidates(members, allowed, query);
  const utilities = members.map((member) => computeMemberUtilities(member, candidates, query));
  const isVetoed = ({ candidateIndex }: QueuedCandidate): boolean =>
    strategy === 'least-misery' && utilities.some(({ ratings }) => ratings[candidateIndex] < VETO_RATING);
  const buildMemberQueue = (userContext: UserContext, memberIndex: number): QueuedCandidate[] => {
    const queued = Array.from(candidates, (item, candidateIndex) => ({
      item,
      candidateIndex,
      relevance: computeGroupRelevance(utilities, candidateIndex, memberIndex, strategy),
    }));
    const sorted = queued.toSorted((a, b) => b.relevance - a.relevance);
    const remaining = sorted.filter((candidate) => !isVetoed(candidate));
    const reranked =
      novelty === 0 && diversity === 0
        ? remaining
        : rerankCandidates(userContext, remaining, { novelty, diversity }, topN);
    return [...reranked.map(({ candidateIndex }) => queued[candidateIndex]), ...sorted.filter(isVetoed)];
  };
  if (strategy === 'average') {
    const queue = buildMemberQueue(createAggregateUser(members), 0);
    return queue.slice(0, topN).map(({ item, relevance }) => ({ item, score: relevance }));
  }

  const { franchises } = members[0].recommender;
  const queues = members.map(buildMemberQueue);
  // A member with an empty history has no measurable gain, and would otherwise always be the least satisfied.
  const accumulatedGains = members.map(({ userHistory: history }) =>
    history.items.length + history.unmatchedEntries.length > 0 ? 0 : Number.MAX_VALUE,
  );
  const [list, selectedItems, selectedFranchises] = [[] as GroupRankedItem[], new Set<number>(), new Set<string>()];
  const getTopGain = (memberIndex: number): number =>
    utilities[memberIndex].gains[queues[memberIndex][0].candidateIndex];
  while (list.length < Math.min(topN, candidates.length)) {
    const position = list.length;
    // Under `fair-turns`, each member is selected once per round, in ascending order of accumulated gain.
    const currentRound = strategy === 'fair-turns' ? list.slice(position - (position % members.length)) : [];
    const [memberIndex] = [...members.keys()]
      .filter((member) => !currentRound.some((selected) => selected.memberIndex === member))
      .sort((a, b) => accumulatedGains[a] - accumulatedGains[b] || getTopGain(a) - getTopGain(b));
    const remaining = queues[memberIndex].filter(({ item }) => !selectedItems.has(item));
    // Queues are diversified independently, so two members could still contribute items of one franchise.
    const diverseCandidate =
      diversity > 0 &&
      remaining.find((candidate) => !isVetoed(candidate) && !selectedFranchises.has(franchises.getKey(candidate.item)));
    const { item, candidateIndex, relevance } = diverseCandidate || remaining[0];
    list.push({ item, score: relevance, memberIndex });
    selectedItems.add(item);
    selectedFranchises.add(franchises.getKey(item));
    utilities.forEach(
      ({ gains }, member) => (accumulatedGains[member] += gains[candidateIndex] / Math.log2(position + 2)),
    );
  }
  return list;
}
