import { mean } from 'd3-array';
import { QUANTILE_LABELS, type ContentFeatures } from '../../math/content-features.ts';
import type { ItemStats } from '../models/item-stats.ts';
import { getItemMeanRating, type Interaction } from './interactions.ts';
import type { FeatureAffinity, TasteFacet } from './taste-types.ts';

const MAX_AFFINITIES_PER_FACET = 10;
/** For these roles, a single item is not evidence of an affinity. */
const ROLES_REQUIRING_REPEATS = ['creator', 'cast', 'tag', 'series'];

const getItemFeatures = ({ indptr, indices }: ContentFeatures, item: number): Uint32Array =>
  indices.subarray(indptr[item], indptr[item + 1]);

/** For each feature, the proportion of items that have it, weighted by `popularity`. */
export function computeGlobalProportions(features: ContentFeatures, popularity: Float32Array): Float64Array {
  const proportions = new Float64Array(features.featureCount);
  const total = popularity.reduce((sum, value) => sum + value, 0);
  popularity.forEach((value, item) =>
    getItemFeatures(features, item).forEach((feature) => (proportions[feature] += value / total)),
  );
  return proportions;
}

/** Returns the most frequent features in `history`, with one facet per attribute. */
export function computeTasteFacets(
  features: ContentFeatures,
  itemStats: ItemStats,
  proportions: Float64Array,
  history: Interaction[],
): TasteFacet[] {
  const interactionsByFeature = new Map<number, Interaction[]>();
  for (const interaction of history) {
    for (const feature of getItemFeatures(features, interaction.item)) {
      if (!interactionsByFeature.get(feature)?.push(interaction)) interactionsByFeature.set(feature, [interaction]);
    }
  }

  function computeAffinity(label: string, feature: number, interactions: Interaction[]): FeatureAffinity {
    const rated = interactions.filter(({ rating }) => rating !== undefined);
    return {
      label,
      count: interactions.length,
      proportion: interactions.length / history.length,
      globalProportion: proportions[feature],
      rating: mean(rated, ({ rating }) => rating),
      globalRating: mean(rated, ({ item }) => getItemMeanRating(itemStats, item)),
    };
  }

  const facets = new Map<string, TasteFacet>();
  for (const [feature, interactions] of [...interactionsByFeature].sort(
    (a, b) => b[1].length - a[1].length || a[0] - b[0],
  )) {
    const { attribute, role, label } = features.describe(feature);
    if (interactions.length < 2 && ROLES_REQUIRING_REPEATS.includes(role ?? '')) continue;
    const facet = facets.get(attribute) ?? { label: attribute, role, affinities: [] };
    facets.set(attribute, facet);
    if (facet.affinities.length < MAX_AFFINITIES_PER_FACET)
      facet.affinities.push(computeAffinity(label, feature, interactions));
  }
  for (const { role, affinities } of facets.values()) {
    if (role === 'year') affinities.sort((a, b) => parseInt(a.label) - parseInt(b.label));
    else affinities.sort((a, b) => QUANTILE_LABELS.indexOf(a.label) - QUANTILE_LABELS.indexOf(b.label));
  }
  return [...facets.values()];
}
