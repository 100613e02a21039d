// The neural ranker learns only from items that the catalog's users rated, so it misplaces everything released since.
// Where a catalog has many such items, this log-linear ranker replaces it, with signals that do not need ratings.
// docs/methods.md says how the weights were learned.
import { max } from 'd3-array';
import { deriveTable } from '../../../domain/derived-tables.ts';
import { findNumberAttributeByRole, type ItemTable } from '../../../domain/items.ts';
import { getContentFeatures } from '../../../math/content-features.ts';
import { addRows } from '../../../math/csr-matrix.ts';
import { selectTopK } from '../../../math/top-k.ts';
import { memoizeOnce } from '../../../util/memoize.ts';
import type { ItemStats, RatingCounts } from '../item-stats.ts';
import { getItemLinks } from '../linked-items.ts';
import type { Explanation, PartialExplanation, UserScorer } from '../model.ts';
import { MIN_WARM_RATING_COUNT } from '../side-features.ts';
import { getHistoryIndexes, type UserHistory } from '../user-history.ts';
import { sumContributions } from './explanations.ts';
import type { HybridModel } from './hybrid.ts';
import { computeExposures, createItemPrior } from './item-prior.ts';
import { buildLabelIndex, fitLabelAffinity } from './label-affinity.ts';
import { SIGNAL_WEIGHTS, type SignalWeights } from './signal-weights.ts';

/** The model applies if items with few ratings have at least this fraction of all external votes. */
const MIN_COLD_VOTE_SHARE = 0.05;
/** An implicit weight counts as a like above this, which is the weight of two stars. */
const LIKE_THRESHOLD = 0.3;
/** The latest like counts twice. Its extra weight falls by a factor of e in this time. */
const RECENT_LIKE_MS = 180 * 24 * 60 * 60 * 1000;
/** The `implicit-mf` term is log(1 + score / (this fraction of the user's highest score)). */
const IMPLICIT_LINEAR_FRACTION = 0.3;
/** That highest score is taken over this many of the best-known items. */
const SCALE_ITEM_COUNT = 1000;
/** A brief explanation covers this many entries: those with the largest label and link terms. */
const RELATED_ENTRY_COUNT = 40;

const timesByDate = new Map<string, number>();

function parseDate(date = ''): number {
  let time = timesByDate.get(date);
  if (time === undefined) timesByDate.set(date, (time = Date.parse(date)));
  return time;
}

function computeLikeWeights({ implicitWeights, feedback }: UserHistory, latestDate?: string): Float32Array {
  const likeWeights = new Float32Array(implicitWeights.length);
  const latestTime = parseDate(latestDate);
  for (let index = 0; index < likeWeights.length; index++) {
    if (implicitWeights[index] <= LIKE_THRESHOLD) continue;
    const extraWeight = Math.exp((parseDate(feedback[index].date) - latestTime) / RECENT_LIKE_MS) || 0;
    likeWeights[index] = (implicitWeights[index] - LIKE_THRESHOLD) * (1 + extraWeight);
  }
  return likeWeights;
}

/** Returns the factor that turns the parts of a positive `sum` into parts of log(1 + sum). */
const getLog1pRatio = (sum: number): number => (sum > 0 ? Math.log1p(sum) / sum : 0);

/** Returns the items' external vote counts if the catalog has ratings, and many items with votes but few ratings. */
export function findColdItemVotes(items: ItemTable, { counts, userCount }: RatingCounts): Float64Array | undefined {
  const votes = findNumberAttributeByRole(items, 'votes')?.values;
  let [coldVotes, allVotes] = [0, 0];
  votes?.forEach((voteCount, item) => {
    allVotes += voteCount || 0;
    if (counts[item] < MIN_WARM_RATING_COUNT) coldVotes += voteCount || 0;
  });
  return userCount > 0 && coldVotes > MIN_COLD_VOTE_SHARE * allVotes ? votes : undefined;
}

/** Returns undefined for a catalog in which `findColdItemVotes` finds none. */
export function loadExternalSignals(
  items: ItemTable,
  itemStats: ItemStats,
  weights = SIGNAL_WEIGHTS,
): HybridModel | undefined {
  const votes = findNumberAttributeByRole(items, 'votes')?.values;
  if (!votes || !deriveTable(items, 'has cold items', () => findColdItemVotes(items, itemStats) !== undefined))
    return undefined;
  const getModel = memoizeOnce(() => createModel(items, itemStats, votes, weights));
  return { fit: (userHistory, getScorer) => getModel().fit(userHistory, getScorer) };
}

function createModel(items: ItemTable, itemStats: ItemStats, votes: Float64Array, weights: SignalWeights): HybridModel {
  const exposures = deriveTable(items, 'exposures', () => computeExposures(votes, itemStats.popularity));
  const fitPrior = createItemPrior(items, itemStats.counts, exposures, weights);
  const features = getContentFeatures(items);
  const { values, labelShares } = deriveTable(items, 'label index', () => {
    const { rows, labelShares } = buildLabelIndex(features, exposures, weights);
    return { values: rows.values, labelShares };
  });
  const labelIndex = { rows: { indptr: features.indptr, indices: features.indices, values }, labelShares };
  const links = deriveTable(items, 'item links', () => getItemLinks(items));
  const allItems = deriveTable(items, 'all items', () => new Uint32Array(votes.length).map((_, item) => item));
  const retrievalOrder = deriveTable(items, 'retrieval order', () =>
    allItems.toSorted((a, b) => exposures[b] - exposures[a]),
  );

  return {
    fit(userHistory, getScorer): UserScorer {
      const latestDate = max(userHistory.feedback, ({ date }) => date);
      const likeWeights = computeLikeWeights(userHistory, latestDate);
      const getPriorScore = fitPrior(userHistory.items, Number(latestDate?.slice(0, 4)) || undefined);
      const affinity = fitLabelAffinity(labelIndex, userHistory.items, likeWeights);
      const linkSums = addRows(links, likeWeights, new Float32Array(votes.length), userHistory.items);
      const [ratingScorer, implicitScorer] = [getScorer('rating-mf'), getScorer('implicit-mf')];
      const maxImplicitScore = max(implicitScorer?.score(retrievalOrder.subarray(0, SCALE_ITEM_COUNT)) ?? []) ?? 0;
      const implicitScale = 1 / (IMPLICIT_LINEAR_FRACTION * Math.max(maxImplicitScore, 0.1));

      function score(scoredItems: Uint32Array): Float32Array {
        const scores = new Float32Array(scoredItems.length);
        const ratings = ratingScorer?.score(scoredItems) ?? scores;
        const implicitScores = implicitScorer?.score(scoredItems) ?? scores;
        for (let index = 0; index < scores.length; index++) {
          const item = scoredItems[index];
          scores[index] =
            getPriorScore(item) +
            affinity.score(item) +
            weights.rating * ratings[index] +
            (implicitScores[index] > 0 ? weights.implicit * Math.log(1 + implicitScale * implicitScores[index]) : 0) +
            (linkSums[item] && weights.links * Math.log1p(linkSums[item]));
        }
        return scores;
      }

      /** `selectEntries` chooses the entries to explain, given their label and link terms. */
      function explainPartially(
        item: number,
        selectEntries: (sparseTerms: Float32Array) => Uint32Array,
      ): PartialExplanation {
        const { byHistory: sparseTerms, byFeature } = affinity.explain(item);
        const historyIndexes = getHistoryIndexes(userHistory, allItems.length);
        const linkWeight = weights.links * getLog1pRatio(linkSums[item]);
        for (let index = links.indptr[item]; index < links.indptr[item + 1]; index++) {
          const historyIndex = historyIndexes[links.indices[index]];
          if (historyIndex >= 0)
            sparseTerms[historyIndex] += linkWeight * links.values[index] * likeWeights[historyIndex];
        }
        const entries = selectEntries(sparseTerms);
        const [implicitScore = 0] = implicitScorer?.score(Uint32Array.of(item)) ?? [];
        const implicitWeight = weights.implicit * implicitScale * getLog1pRatio(implicitScale * implicitScore);
        const [ratingTerms, implicitTerms] = [ratingScorer, implicitScorer].map(
          (scorer) => scorer?.explainEntries?.(item, entries) ?? new Float32Array(entries.length),
        );
        const byHistory = ratingTerms.map(
          (ratingTerm, index) =>
            sparseTerms[entries[index]] + weights.rating * ratingTerm + implicitWeight * implicitTerms[index],
        );
        return { historyIndexes: entries, byHistory, byFeature };
      }

      function explain(item: number): Explanation {
        const { byHistory, byFeature } = explainPartially(item, ({ length }) => allItems.subarray(0, length));
        return { base: score(Uint32Array.of(item))[0] - sumContributions(byHistory), byHistory, byFeature };
      }

      const scoreAll = memoizeOnce(() => score(allItems));
      return {
        score,
        scoreAll,
        retrievalOrder,
        getRetrievalScores: memoizeOnce(() => scoreAll().map(Math.exp)),
        isLogOdds: true,
        isRerankedLinearly: true,
        explain,
        explainBriefly: (item) =>
          explainPartially(item, (sparseTerms) => selectTopK(sparseTerms, RELATED_ENTRY_COUNT).sort()),
      };
    },
  };
}
