import { findNumberAttributeByRole, MAX_ACCLAIM } from '../../domain/items.ts';
import type { EligibilityRules } from '../../domain/recommendation.ts';
import { getRowCount } from '../../math/csr-matrix.ts';
import { selectTopK } from '../../math/top-k.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { getKindSubset, type KindSubset } from '../kind-subset.ts';
import { MIN_LIKED_RATING } from '../models/user-history.ts';
import { userKnnDefinition } from '../models/user-knn/model.ts';
import type { Neighborhood } from '../models/user-knn/neighborhood.ts';
import { buildEligibilityMask, intersectMasks } from './eligibility.ts';
import { buildUnseenMask, selectTopCandidates } from './rank-items.ts';
import { getItemAges } from './recent-items.ts';
import type { Recommender, UserContext } from './recommender.ts';
import { diversifyCandidates, type Candidate } from './rerank.ts';

/** Questions are selected from this many items per era that the user most likely knows. */
const SHORTLIST_SIZE = 60;
/** A question is scored by its information about this many of the user's most likely recommendations. */
const TARGET_ITEM_COUNT = 50;
/** Prevents a response that few neighbors gave from appearing informative by chance. */
const VARIANCE_SMOOTHING = 0.05;
/** A "haven't seen it" response affects later questions but not the recommendations, and users dislike giving it. */
const FAMILIARITY_EXPONENT = 0.3;
/** Questions on one screen should not be redundant. */
const DIVERSITY_WEIGHT = 0.6;
/** The upper age limit of each era but the last, in years before the catalog's latest year. */
const ERA_MAX_AGES = [8, 25];
/** Per level of acclaim, in units of log popularity. */
const ACCLAIM_WEIGHT = 0.15;

/** Returns, for each item, the weighted fraction of the neighborhood that rated it at least `minRating`. */
function computeRatedFractions(
  { indptr, indices, values, weights }: Neighborhood,
  itemCount: number,
  minRating: number,
): Float32Array {
  const fractions = new Float32Array(itemCount);
  weights.forEach((weight, user) => {
    for (let index = indptr[user]; index < indptr[user + 1]; index++)
      if (values[index] >= minRating) fractions[indices[index]] += weight;
  });
  return fractions;
}

function buildPositionLookup(items: Uint32Array, itemCount: number): Int32Array {
  const positionByItem = new Int32Array(itemCount).fill(-1);
  items.forEach((item, index) => (positionByItem[item] = index));
  return positionByItem;
}

/**
 * Returns how much of the neighborhood's variance on `targetItems` each question explains: the variance between the
 * users who liked it, who did not and who have not rated it. A user's overall like rate is subtracted first.
 */
function computeExplainedVariance(
  neighborhood: Neighborhood,
  questions: Uint32Array,
  targetItems: Uint32Array,
  likeFractions: Float32Array,
): number[] {
  const { indptr, indices, values, weights } = neighborhood;
  const [questionIndexByItem, targetIndexByItem] = [questions, targetItems].map((items) =>
    buildPositionLookup(items, likeFractions.length),
  );
  const totalLikeFraction = targetItems.reduce((sum, item) => sum + likeFractions[item], 1e-9);
  const responseGroups = Array.from(questions, () =>
    [0, 1].map(() => ({ totalWeight: 0, residualSums: new Float32Array(targetItems.length) })),
  );
  const residuals = new Float32Array(targetItems.length);
  for (let user = 0; user < getRowCount(neighborhood); user++) {
    const userResponseGroups = [];
    let likeCount = 0;
    residuals.fill(0);
    for (let index = indptr[user]; index < indptr[user + 1]; index++) {
      const [item, isLiked] = [indices[index], values[index] >= MIN_LIKED_RATING];
      if (questionIndexByItem[item] >= 0)
        userResponseGroups.push(responseGroups[questionIndexByItem[item]][Number(isLiked)]);
      if (isLiked && targetIndexByItem[item] >= 0) likeCount += residuals[targetIndexByItem[item]] = 1;
    }
    targetItems.forEach((item, index) => (residuals[index] -= (likeCount * likeFractions[item]) / totalLikeFraction));
    for (const responseGroup of userResponseGroups) {
      responseGroup.totalWeight += weights[user];
      for (let index = 0; index < targetItems.length; index++)
        responseGroup.residualSums[index] += weights[user] * residuals[index];
    }
  }
  return responseGroups.map(([notLiked, liked], question) =>
    targetItems.reduce((sum, item, index) => {
      if (item === questions[question]) return sum;
      const ratedVariance =
        notLiked.residualSums[index] ** 2 / (notLiked.totalWeight + VARIANCE_SMOOTHING) +
        liked.residualSums[index] ** 2 / (liked.totalWeight + VARIANCE_SMOOTHING);
      return (
        sum +
        ratedVariance +
        (notLiked.residualSums[index] + liked.residualSums[index]) ** 2 /
          (1 - notLiked.totalWeight - liked.totalWeight + VARIANCE_SMOOTHING)
      );
    }, 1e-9),
  );
}

/** Returns a function that shortlists the most informative of the items in a mask. */
function createInformativeSelector(
  neighborhood: Neighborhood,
  candidateMask: Uint8Array,
  popularity: Float32Array,
): (questionMask: Uint8Array, count: number) => Candidate[] {
  const [ratedFractions, likeFractions] = [0, MIN_LIKED_RATING].map((minRating) =>
    computeRatedFractions(neighborhood, popularity.length, minRating),
  );
  for (let item = 0; item < popularity.length; item++) ratedFractions[item] += 1e-3 * popularity[item];
  const targetItems = selectTopK(likeFractions, TARGET_ITEM_COUNT, candidateMask);
  return (questionMask, count) => {
    const questions = selectTopCandidates(ratedFractions, questionMask, popularity, count);
    return computeExplainedVariance(neighborhood, questions, targetItems, likeFractions).map((variance, index) => ({
      item: questions[index],
      relevance: Math.log(variance) + FAMILIARITY_EXPONENT * Math.log(ratedFractions[questions[index]]),
    }));
  };
}

/** Returns each item's index in `ERA_MAX_AGES`. Items without a year belong to the last era. */
export const getEraIndices = memoizeWeak((subset: KindSubset): Uint8Array => {
  const ages = getItemAges(subset);
  const eraIndices = new Uint8Array(ages.length);
  for (const maxAge of ERA_MAX_AGES)
    for (let item = 0; item < ages.length; item++) if (!(ages[item] <= maxAge)) eraIndices[item]++;
  return eraIndices;
});

/** Log popularity plus a term for acclaim: the relevance of a question about an item without ratings. */
const getFamiliarityScores = memoizeWeak(({ catalog, itemStats }: Recommender): Float32Array => {
  const acclaim = findNumberAttributeByRole(catalog.items, 'acclaim')?.values;
  return itemStats.popularity.map(
    (popularity, item) => Math.log(popularity) + ACCLAIM_WEIGHT * (acclaim?.[item] || MAX_ACCLAIM / 2),
  );
});

/**
 * Returns the next `count` items of `kind` to elicit ratings for, taken from each era in turn. `unknownItems` are those
 * that the user marked as unknown.
 */
export function selectElicitationItems(
  userContext: UserContext,
  count: number,
  unknownItems: readonly number[],
  kind?: string,
  rules?: EligibilityRules,
): number[] {
  const { recommender, userHistory } = userContext;
  const { popularity, counts } = recommender.itemStats;
  const candidateMask = intersectMasks(buildUnseenMask(userContext, kind), buildEligibilityMask(userContext, rules));
  for (const item of unknownItems) candidateMask[item] = 0;
  const eraIndices = getEraIndices(getKindSubset(recommender.catalog, kind));
  const familiarityScores = getFamiliarityScores(recommender);
  const neighborhood = recommender.getModel(userKnnDefinition)?.buildNeighborhood(userHistory, unknownItems);
  const selectInformative = neighborhood && createInformativeSelector(neighborhood, candidateMask, popularity);

  const questionsByEra = Array.from({ length: ERA_MAX_AGES.length + 1 }, (_, eraIndex) => {
    const eraMask = candidateMask.map((isCandidate, item) => isCandidate & Number(eraIndices[item] === eraIndex));
    const familiarItems = [...selectTopK(familiarityScores, SHORTLIST_SIZE + count, eraMask)];
    const isMostlyRated = 2 * familiarItems.filter((item) => counts[item] > 0).length > familiarItems.length;
    const candidates =
      selectInformative && isMostlyRated
        ? selectInformative(eraMask, SHORTLIST_SIZE + count)
        : familiarItems.map((item) => ({ item, relevance: familiarityScores[item] }));
    return diversifyCandidates(userContext, candidates, DIVERSITY_WEIGHT, count).map(({ item }) => item);
  });
  // The first era rotates with each answer, so that single questions also cover all eras.
  const firstEra = (userHistory.items.length + unknownItems.length) % questionsByEra.length;
  const rotatedLists = [...questionsByEra.slice(firstEra), ...questionsByEra.slice(0, firstEra)];
  return Array.from({ length: count }, (_, rank) => rotatedLists.flatMap((questions) => questions[rank] ?? []))
    .flat()
    .slice(0, count);
}
