import { quantile } from 'd3-array';
import type { RecommendationQuery, Shelf } from '../../domain/recommendation.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { applyContext } from '../context/apply-context.ts';
import { getKindSubset, type KindSubset } from '../kind-subset.ts';
import type { ItemStats } from '../models/item-stats.ts';
import { rankItems } from './rank-items.ts';
import { getRecentItemMask } from './recent-items.ts';
import { buildCandidateMask, buildRecommendedItems } from './recommend-items.ts';
import type { UserContext } from './recommender.ts';
import { findStrands, getStrandSuperset, hasStrand } from './strands.ts';

const MAX_STRAND_SHELF_COUNT = 3;
const MIN_STRAND_ITEM_COUNT = 2;
/** A hidden gem is less popular than this quantile of the items that have evidence of their quality. */
const GEM_POPULARITY_QUANTILE = 0.6;
const MIN_GEM_RATING = 3.5;

const listMaskedItems = memoizeWeak((mask: Uint8Array) => Uint32Array.from(mask.keys()).filter((item) => mask[item]));

/** The items of a kind that are little known, but have evidence of their quality. */
const getGemCandidates = memoizeWeak(({ popularity, hasEvidence }: ItemStats) =>
  memoizeWeak(({ mask }: KindSubset): Uint32Array => {
    const knownItems = listMaskedItems(mask).filter((item) => hasEvidence[item]);
    const maxPopularity = quantile(knownItems, GEM_POPULARITY_QUANTILE, (item) => popularity[item]) ?? 0;
    return knownItems.filter((item) => popularity[item] < maxPopularity);
  }),
);

/**
 * Returns short named lists of `query.topN` items: new releases, the strands of the user's taste, and hidden gems. No
 * item appears twice, and none of `listedItems` appears. Each has only its first reason.
 */
export function buildShelves(
  baseContext: UserContext,
  query: RecommendationQuery,
  listedItems: readonly number[],
): Shelf[] {
  const userContext = applyContext(baseContext, query);
  const { catalog, features, itemStats } = userContext.recommender;
  const subset = getKindSubset(catalog, query.kind);
  const availableMask = buildCandidateMask(userContext, query);
  for (const item of listedItems) availableMask[item] = 0;
  const shelves: Shelf[] = [];

  function addShelf(name: string, minCount: number, members: Uint32Array): boolean {
    const candidateMask = new Uint8Array(availableMask.length);
    for (const item of members) candidateMask[item] = availableMask[item];
    const rankedItems = rankItems(userContext, { ...query, candidateMask });
    if (rankedItems.length < minCount) return false;
    for (const { item } of rankedItems) availableMask[item] = 0;
    shelves.push({ name, items: buildRecommendedItems(userContext, rankedItems, query.model, true) });
    return true;
  }

  addShelf('New for you', 1, listMaskedItems(getRecentItemMask(subset)));

  let strandCount = 0;
  for (const strand of findStrands(userContext, subset)) {
    const members = getStrandSuperset(features, strand).filter((item) => hasStrand(features, item, strand));
    strandCount += Number(addShelf(strand.name, MIN_STRAND_ITEM_COUNT, members));
    if (strandCount === MAX_STRAND_SHELF_COUNT) break;
  }

  const predictor = userContext.getScorer('rating-mf');
  if (predictor && userContext.userHistory.items.length > 0) {
    const gemCandidates = getGemCandidates(itemStats)(subset);
    const predictedRatings = predictor.score(gemCandidates);
    addShelf(
      'Hidden gems',
      query.topN,
      gemCandidates.filter((_, index) => predictedRatings[index] >= MIN_GEM_RATING),
    );
  }
  return shelves;
}
