import { isUserTagRequired, USER_TAGS_ATTRIBUTE } from '../../domain/constraints.ts';
import { encodeLabels, type ItemTable } from '../../domain/items.ts';
import { getTags, type Feedback } from '../../domain/profile.ts';
import type { RecommendationQuery } from '../../domain/recommendation.ts';
import { getKindSubset } from '../kind-subset.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { computeViolationMasks } from './constraint-evaluation.ts';

/**
 * Clears `candidateMask` for each item that violates a hard constraint. Requiring a user tag admits the saved items.
 */
export function applyFilters(
  { recommender, userHistory }: UserContext,
  { filters = [], kind }: Pick<RecommendationQuery, 'filters' | 'kind'>,
  candidateMask: Uint8Array,
): void {
  if (filters.length === 0) return;
  const subset = getKindSubset(recommender.catalog, kind);
  let { items } = subset;
  if (filters.some(({ attribute }) => attribute === USER_TAGS_ATTRIBUTE.name)) {
    const resolvedFeedback = userHistory.feedback.map((feedback, index) => ({
      item: userHistory.items[index],
      feedback,
    }));
    items = withUserTags(items, resolvedFeedback);
    if (filters.some(isUserTagRequired))
      for (const { item, feedback } of resolvedFeedback)
        candidateMask[item] = subset.mask[item] & +(feedback.state === 'saved');
  }
  const violationMasks = computeViolationMasks(items, filters);
  for (let item = 0; item < candidateMask.length; item++) candidateMask[item] &= +(violationMasks[item] === 0);
}

/** Returns `items` with the user's tags as an additional attribute. */
export function withUserTags(items: ItemTable, resolvedFeedback: { item?: number; feedback: Feedback }[]): ItemTable {
  const tags = new Array<string[]>(items.ids.length).fill([]);
  for (const { item, feedback } of resolvedFeedback)
    if (item !== undefined) tags[item] = [...tags[item], ...getTags(feedback)];
  return { ...items, attributes: [...items.attributes, { ...USER_TAGS_ATTRIBUTE, ...encodeLabels(tags) }] };
}
