import { createItemCard, type ItemCard, type ItemMetadata } from '../../domain/items.ts';
import type { Entry } from '../../domain/profile.ts';
import {
  MAX_LIST_LINES,
  type ElicitationCard,
  type EligibilityRules,
  type ListComparison,
  type ModelName,
  type RecommendedItem,
  type RecommendationQuery,
  type Recommendations,
  type Shelf,
} from '../../domain/recommendation.ts';
import { parsePastedList, type ParsedList } from '../../matching/pasted-list.ts';
import { applyContext } from '../../recommender/context/apply-context.ts';
import { buildEligibilityMask, buildRuleMask } from '../../recommender/ranking/eligibility.ts';
import { sortByExpectedEnjoyment } from '../../recommender/ranking/expected-enjoyment.ts';
import { selectFamousItems } from '../../recommender/ranking/famous-items.ts';
import { rankItems } from '../../recommender/ranking/rank-items.ts';
import {
  buildCandidateMask,
  compareWithPopularList,
  describeItems,
  predictRating,
  recommendBriefly,
} from '../../recommender/ranking/recommend-items.ts';
import { findSimilarItems } from '../../recommender/ranking/similar-items.ts';
import { selectFeedbackByItem } from '../../recommender/resolved-feedback.ts';
import type { Session } from '../session.ts';

export interface ItemDetails extends RecommendedItem {
  /** Rating count and mean over the catalog's users. Undefined if the item has no ratings. */
  ratingStats?: { count: number; meanRating: number };
}

/** A list that the user supplied retains all of its items, including those that must not be offered. */
export interface RankedListItem extends RecommendedItem {
  satisfiesRules: boolean;
  isDismissed: boolean;
}

/** Queries for recommendation lists and item details. */
export function createRecommendationQueries(session: Session) {
  const { catalog, recommender, matcher } = session;

  /** The selected model may not exist in this catalog. */
  const getAvailableModel = (model?: ModelName): ModelName | undefined =>
    recommender.modelNames.find((name) => name === model);

  const withAvailableModel = (query: RecommendationQuery): RecommendationQuery => ({
    ...query,
    model: getAvailableModel(query.model),
  });

  const createItemWithoutReasons = (item: number, score = 0): RecommendedItem => ({
    ...createItemCard(catalog, item),
    score,
    prediction: predictRating(session.userContext, item),
    reasons: [],
  });

  return {
    /** `pendingEntries` apply to this call only. */
    recommendBriefly: (query: RecommendationQuery, pendingEntries: Entry[] = []): RecommendedItem[] =>
      recommendBriefly(session.previewUserContext(pendingEntries), withAvailableModel(query)),
    /** Returns the statistics of a list from `recommendBriefly`. */
    compareWithPopularList(query: RecommendationQuery, listedIds: string[]): ListComparison {
      const userContext = applyContext(session.userContext, withAvailableModel(query));
      return compareWithPopularList(
        userContext,
        buildCandidateMask(userContext, query),
        session.getItemIndices(listedIds),
      );
    },
    /** Returns an item with all of its reasons, in the context of `query`. */
    explainItem(query: RecommendationQuery, id: string): RecommendedItem | undefined {
      const userContext = applyContext(session.userContext, withAvailableModel(query));
      return describeItems(
        userContext,
        new Uint32Array(session.getItemIndices([id])),
        getAvailableModel(query.model),
      ).at(0);
    },
    recommend: (query: RecommendationQuery): Recommendations => session.recommend(withAvailableModel(query)),
    buildShelves: (query: RecommendationQuery, listedIds: string[]): Shelf[] =>
      session.buildShelves(withAvailableModel(query), listedIds),
    parseList: (text: string, preferredKind?: string): ParsedList =>
      parsePastedList(catalog, matcher, text, preferredKind),
    getModelNames: (): ModelName[] => recommender.modelNames,
    /** Explanations dominate the cost of a recommendation, so `findSimilar` and `rankList` omit them. */
    findSimilar(id: string, topN: number, rules?: EligibilityRules): RecommendedItem[] {
      const item = recommender.findItemIndex(id);
      if (item === undefined) return [];
      const similarItems = findSimilarItems(recommender, item, topN, buildEligibilityMask(session.userContext, rules));
      return Array.from(similarItems, (similarItem) => createItemWithoutReasons(similarItem));
    },
    /** Returns at most `MAX_LIST_LINES` items, in descending order of expected enjoyment. */
    rankList(candidateIds: string[], model?: ModelName, rules?: EligibilityRules): RankedListItem[] {
      const { userContext } = session;
      const query = {
        topN: candidateIds.length,
        novelty: 0,
        diversity: 0,
        model: getAvailableModel(model),
        candidateMask: buildCandidateMask(userContext, { candidateIds }),
      };
      const feedbackByItem = selectFeedbackByItem(session.resolvedEntries);
      const ruleMask = buildRuleMask(userContext, rules);
      return sortByExpectedEnjoyment(userContext, rankItems(userContext, query), feedbackByItem)
        .slice(0, MAX_LIST_LINES)
        .map(({ item, score }) => ({
          ...createItemWithoutReasons(item, score),
          satisfiesRules: ruleMask[item] === 1,
          isDismissed: feedbackByItem.get(item)?.state === 'dismissed',
        }));
    },
    getCard(id: string): ItemCard | undefined {
      const item = recommender.findItemIndex(id);
      return item === undefined ? undefined : createItemCard(catalog, item);
    },
    selectElicitationItems(
      count: number,
      skipped: ItemMetadata[],
      kind?: string,
      rules?: EligibilityRules,
    ): ElicitationCard[] {
      const ids = skipped
        .flatMap((metadata) => matcher.findItem(metadata) ?? [])
        .map((item) => catalog.items.ids[item]);
      return session.selectElicitationItems(count, ids, kind, rules);
    },
    /** Omits `shownIds`, and the `skipped` items that the user marked as not seen. */
    selectFamousItems(query: RecommendationQuery, shownIds: string[], skipped: ItemMetadata[]): ItemCard[] {
      const excludedItems = [
        ...shownIds.flatMap((id) => recommender.findItemIndex(id) ?? []),
        ...skipped.flatMap((metadata) => matcher.findItem(metadata) ?? []),
      ];
      const items = selectFamousItems(
        session.userContext,
        { ...query, model: getAvailableModel(query.model) },
        excludedItems,
      );
      return items.map((item) => createItemCard(catalog, item));
    },
    /** `id` may come from browser history for another catalog, so it is used only if the title also matches. */
    getDetails(
      { id, work: metadata }: { id?: string; work?: ItemMetadata },
      model?: ModelName,
    ): ItemDetails | undefined {
      let item = id === undefined ? undefined : recommender.findItemIndex(id);
      if (metadata && (item === undefined || catalog.items.titles[item] !== metadata.title))
        item = matcher.findItem(metadata);
      if (item === undefined) return undefined;
      const count = recommender.itemStats.counts[item];
      const [recommendedItem] = session.describeItems([catalog.items.ids[item]], getAvailableModel(model));
      return {
        ...recommendedItem,
        ratingStats: count > 0 ? { count, meanRating: recommender.itemStats.ratingSums[item] / count } : undefined,
      };
    },
  };
}
