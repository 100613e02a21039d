import { mean } from 'd3-array';
import { DEFAULT_RERANK_WEIGHTS, type RerankWeights } from '../../domain/recommendation.ts';
import { addRow, computeRowDot } from '../../math/csr-matrix.ts';
import { GenreCalibration } from './genre-calibration.ts';
import type { UserContext } from './recommender.ts';
import { StrandQuotas } from './strand-quotas.ts';
import type { Strand } from './strands.ts';

/** Weight of the predicted rating. The ranker estimates only the probability of a like, not the cost of a miss. */
const RATING_WEIGHT = 0.05;
/** Weight of the probability of a dislike, which is a logistic function of the predicted rating. */
const DISLIKE_WEIGHT = 1.5;
const DISLIKE_THRESHOLD = 2.75;
const DISLIKE_SCALE = 0.4;

// Each weight applies in full when its rerank weight (`novelty` or `diversity`) is 1.
const LONG_TAIL_WEIGHT = 0.7;
/**
 * Higher novelty gives the predicted rating more weight, so that long-tail recommendations are not of lower quality.
 */
const NOVELTY_RATING_WEIGHT = 0.6;
/** Added to `LONG_TAIL_WEIGHT` in proportion to `getExploration`, for items with evidence of their quality, and subtracted for others. */
const EXPLORATION_WEIGHT = 1.35;
/** The square root of the odds spans a narrower range than the log-odds, so less exploration has the same effect. */
const ODDS_EXPLORATION_SCALE = 0.3;
/** At full exploration, the cost of each star by which a prediction falls short of the most relevant candidates' mean. */
const SHORTFALL_WEIGHT = 12;
/** At full exploration, a linear relevance is divided by 1 plus this, since it includes the fame that the user rejects. */
const EXPLORATION_DAMPING = 1;
const REFERENCE_CANDIDATE_COUNT = 20;
/** The default list comes mostly from this many candidates. At full exploration, each of them costs `REPETITION_WEIGHT`. */
const OBVIOUS_CANDIDATE_COUNT = 40;
const REPETITION_WEIGHT = 2.5;
const REDUNDANCY_WEIGHT = 0.65;
/** Added in proportion to the diversity above its default. */
const EXTRA_REDUNDANCY_WEIGHT = 1;
const CALIBRATION_WEIGHT = 1.2;
/** The bonus for a candidate of a strand that is a whole item short of its share of the list. */
const STRAND_WEIGHT = 3;
const FRANCHISE_WEIGHT = 2;
/** Similarity to a selected item decays by this factor for each item selected after it. */
const REDUNDANCY_DECAY = 0.9;
/** Users do not read further than this in order, and each rank costs a pass over the candidates. */
const MAX_RERANKED_COUNT = 100;
const MAX_WEIGHTED_RANK = 9;

/** From 0 at or below the default novelty, to 1 at the maximum. */
export function getExploration(novelty: number): number {
  return Math.max(novelty - DEFAULT_RERANK_WEIGHTS.novelty, 0) / (1 - DEFAULT_RERANK_WEIGHTS.novelty);
}

export interface Candidate {
  item: number;
  /** Log-odds of a like, up to a constant. */
  relevance: number;
}

/** Returns the relevance of a rank, for scores that are not log-odds. */
export function getRelevanceForRank(rank: number): number {
  return -0.7 * Math.log(rank + 3);
}

/**
 * The top ranks get the most attention, so they go to the most relevant items, and the rerank weights count more at
 * lower ranks.
 */
function getPositionWeight(rank: number): number {
  return Math.log2(Math.min(rank, MAX_WEIGHTED_RANK) + 2) / 2.5;
}

/** Greedy selection: each rank gets the best candidate, given the items selected above it. */
export function diversifyCandidates<T extends Candidate>(
  userContext: UserContext,
  candidates: T[],
  diversity: number,
  topN: number,
  getNoveltyBonus: (item: number) => number = () => 0,
  strands: readonly Strand[] = [],
): T[] {
  const { features, franchises } = userContext.recommender;
  const calibration = new GenreCalibration(userContext);
  const quotas = new StrandQuotas(features, strands);
  // Items of one strand are alike, so a quota that grew with `diversity` would make the most varied list less so.
  const strandWeight = STRAND_WEIGHT * Math.min(diversity, DEFAULT_RERANK_WEIGHTS.diversity);
  const redundancyWeight =
    REDUNDANCY_WEIGHT + EXTRA_REDUNDANCY_WEIGHT * Math.max(diversity - DEFAULT_RERANK_WEIGHTS.diversity, 0);
  const remaining = candidates.map((candidate) => {
    const { item, relevance } = candidate;
    const [genres, franchise] = [calibration.getGenres(item), franchises.getKey(item)];
    return {
      candidate,
      item,
      relevance,
      noveltyBonus: getNoveltyBonus(item),
      genres,
      franchise,
      strandBits: quotas.getStrandBits(item),
      franchiseCount: 0,
      redundancy: 0,
    };
  });
  const selected: T[] = [];
  const vector = new Float32Array(features.featureCount);
  while (selected.length < Math.min(topN, MAX_RERANKED_COUNT) && remaining.length > 0) {
    const positionWeight = getPositionWeight(selected.length);
    let [bestIndex, bestGain] = [0, -Infinity];
    for (let index = 0; index < remaining.length; index++) {
      const { relevance, noveltyBonus, genres, strandBits, franchiseCount, redundancy } = remaining[index];
      const diversityGain =
        CALIBRATION_WEIGHT * calibration.computeGain(genres) -
        redundancyWeight * redundancy -
        FRANCHISE_WEIGHT * franchiseCount;
      const strandBonus = strandWeight * quotas.getShortfall(strandBits);
      const gain = relevance + positionWeight * (noveltyBonus + strandBonus + diversity * diversityGain);
      if (gain > bestGain) [bestIndex, bestGain] = [index, gain];
    }
    const [{ candidate, item, franchise, strandBits }] = remaining.splice(bestIndex, 1);
    selected.push(candidate);
    calibration.add(item);
    quotas.add(strandBits);
    addRow(features, item, 1, vector);
    for (const other of remaining) {
      other.redundancy = REDUNDANCY_DECAY * other.redundancy + computeRowDot(features, other.item, vector);
      if (other.franchise === franchise) other.franchiseCount++;
    }
    addRow(features, item, -1, vector);
  }
  const tail = remaining
    .sort((a, b) => b.relevance + b.noveltyBonus - a.relevance - a.noveltyBonus)
    .slice(0, topN - selected.length);
  return [...selected, ...tail.map(({ candidate }) => candidate)];
}

/**
 * Orders `candidates` by `rerankWeights`. Unless `isLinear`, relevance is the square root of the odds, so that reranking swaps
 * low-probability items for each other before it displaces a high-probability one.
 */
export function rerankCandidates<T extends Candidate>(
  userContext: UserContext,
  candidates: T[],
  rerankWeights: RerankWeights,
  topN: number,
  { isLinear, strands }: { isLinear?: boolean; strands?: readonly Strand[] } = {},
): T[] {
  const { longTailScore, hasEvidence } = userContext.recommender.itemStats;
  const exploration = getExploration(rerankWeights.novelty);
  const explorationWeight = exploration * EXPLORATION_WEIGHT * (isLinear ? 1 : ODDS_EXPLORATION_SCALE);
  const predictedRatings = userContext
    .getScorer('rating-mf')
    ?.score(new Uint32Array(candidates.map(({ item }) => item)));
  const maxRelevance = candidates.reduce((maximum, { relevance }) => Math.max(maximum, relevance), -Infinity);
  const referenceRating = mean(predictedRatings?.subarray(0, REFERENCE_CANDIDATE_COUNT) ?? []) ?? 0;
  const rescored = candidates.map((candidate, index) => {
    const rating = predictedRatings?.[index] ?? 0;
    const ratingBonus =
      (RATING_WEIGHT + rerankWeights.novelty * NOVELTY_RATING_WEIGHT) * rating -
      DISLIKE_WEIGHT / (1 + Math.exp((rating - DISLIKE_THRESHOLD) / DISLIKE_SCALE)) -
      exploration * SHORTFALL_WEIGHT * Math.max(referenceRating - rating, 0);
    const repetitionCost = index < OBVIOUS_CANDIDATE_COUNT ? REPETITION_WEIGHT * exploration ** 2 : 0;
    const logOdds = candidate.relevance - maxRelevance;
    return {
      ...candidate,
      relevance:
        (isLinear ? logOdds / (1 + EXPLORATION_DAMPING * exploration) : 2 * Math.exp(logOdds / 2)) +
        ratingBonus -
        repetitionCost,
    };
  });
  return diversifyCandidates(
    userContext,
    rescored,
    rerankWeights.diversity,
    topN,
    (item) =>
      (rerankWeights.novelty * LONG_TAIL_WEIGHT + explorationWeight * (hasEvidence[item] ? 1 : -1)) *
      longTailScore[item],
    strands,
  );
}
