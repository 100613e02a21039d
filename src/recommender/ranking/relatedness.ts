import type { AttributeRole } from '../../domain/items.ts';
import { computeContentSimilarity, type ContentFeature, type ContentFeatures } from '../../math/content-features.ts';
import { countColumnEntries } from '../../math/csr-matrix.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { getItemLinks } from '../models/linked-items.ts';
import { MIN_WARM_RATING_COUNT } from '../models/side-features.ts';
import type { Recommender } from './recommender.ts';

const LINK_RELATEDNESS = 0.4;
const CREATOR_RELATEDNESS = 0.2;
const FRANCHISE_RELATEDNESS = 0.5;
/** Between two items with enough ratings, a model's contribution is itself evidence of a shared audience. */
const AUDIENCE_RELATEDNESS = 0.18;
/** With fewer users, that evidence is too noisy to use where the items have detailed descriptions. */
const MIN_AUDIENCE_USER_COUNT = 5000;

/** Below this, a user would not see what one item has to do with the other. */
export const MIN_RELATEDNESS = 0.18;

/** The phrase that names a shared label of each role. */
const RELATION_PHRASES: Partial<Record<AttributeRole, (label: string) => string>> = {
  creator: (name) => `also by ${name}`,
  series: () => 'from the same franchise',
  cast: (name) => `also with ${name}`,
  tag: (theme) => `which shares the theme “${theme}”`,
  language: (language) => `also in ${language}`,
  mood: (mood) => `which is also ${mood}`,
  genre: (genre) => (genre === 'Children' ? 'also for children' : `also in the ${genre} genre`),
};
/** A shared label of these roles is named before any other, in this order. */
const PREFERRED_ROLES: AttributeRole[] = ['creator', 'series', 'cast'];
/** A label on more than this fraction of the items, such as English or Drama, says little about a pair. */
const MAX_SPECIFIC_LABEL_SHARE = 0.07;
const MIN_COMMON_LABEL_COUNT = 50;

const getFeatureItemCounts = memoizeWeak((features: ContentFeatures) =>
  countColumnEntries(features, features.featureCount),
);

/** Returns the specific labels that both items have and that a phrase can name, rarest first. */
function findSharedLabels({ catalog, features }: Recommender, item: number, otherItem: number): ContentFeature[] {
  const getRow = (row: number): Uint32Array =>
    features.indices.subarray(features.indptr[row], features.indptr[row + 1]);
  const [itemCounts, otherRow] = [getFeatureItemCounts(features), getRow(otherItem)];
  const maxItemCount = Math.max(MAX_SPECIFIC_LABEL_SHARE * catalog.items.ids.length, MIN_COMMON_LABEL_COUNT);
  return [...getRow(item)]
    .filter((feature) => itemCounts[feature] <= maxItemCount && otherRow.includes(feature))
    .sort((a, b) => itemCounts[a] - itemCounts[b])
    .map(features.describe)
    .filter(({ role }) => role && role in RELATION_PHRASES);
}

/** Names what `otherItem` has in common with `item`, as a phrase that follows its title. */
export function formatRelation(recommender: Recommender, item: number, otherItem: number): string | undefined {
  const labels = findSharedLabels(recommender, item, otherItem);
  const preferredLabels = PREFERRED_ROLES.flatMap((role) => labels.filter((label) => label.role === role));
  const shared = preferredLabels.at(0) ?? labels.at(0);
  return shared?.role && RELATION_PHRASES[shared.role]?.(shared.label);
}

/** How plainly two items belong together: their content similarity, plus a bonus for each other kind of evidence. */
export function computeRelatedness(recommender: Recommender, item: number, otherItem: number): number {
  const { catalog, features, itemStats } = recommender;
  const { indptr, indices } = getItemLinks(catalog.items);
  const isLinked = indices.subarray(indptr[item], indptr[item + 1]).includes(otherItem);
  const hasRatings = Math.min(itemStats.counts[item], itemStats.counts[otherItem]) >= MIN_WARM_RATING_COUNT;
  const isDescribed = catalog.items.attributes.some(({ role }) => role === 'mood');
  // Where items have creators, most pairs share only a decade and a common genre, which gives a high cosine and no relation.
  const sharedRoles = findSharedLabels(recommender, item, otherItem).map(({ role }) => role);
  const hasVisibleRelation = sharedRoles.length > 0 || !catalog.items.attributes.some(({ role }) => role === 'creator');
  return (
    (hasVisibleRelation ? computeContentSimilarity(features, item, otherItem) : 0) +
    (isLinked ? LINK_RELATEDNESS : 0) +
    (sharedRoles.includes('creator') ? CREATOR_RELATEDNESS : 0) +
    (sharedRoles.includes('series') ? FRANCHISE_RELATEDNESS : 0) +
    (hasRatings && (itemStats.userCount >= MIN_AUDIENCE_USER_COUNT || !isDescribed) ? AUDIENCE_RELATEDNESS : 0)
  );
}
