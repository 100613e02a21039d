import { readSection } from '../../domain/catalog.ts';
import { CHILDREN_CONTEXT_TAG, MONTHS, type ContextOptions } from '../../domain/context.ts';
import { getChildSuitabilityMask } from '../ranking/child-suitability.ts';
import type { UserContext } from '../ranking/recommender.ts';
import { findAspectRatingIndices } from './aspect-adjustment.ts';
import { groupEntriesByDay } from './recency.ts';
import { getSeasonalLogLifts } from './seasons.ts';
import { formatTrendStart, TRENDS_SECTION } from './trends.ts';

const MAX_SEASON_EXAMPLES = 4;

export function getContextOptions({ recommender: { catalog }, userHistory: history }: UserContext): ContextOptions {
  const labelCounts = new Map<string, number>();
  if (getChildSuitabilityMask(catalog).includes(1)) labelCounts.set(CHILDREN_CONTEXT_TAG, 0);
  for (const { occasions: labels = [] } of history.feedback) {
    for (const label of labels) labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
  }
  const trends = readSection(catalog, TRENDS_SECTION);
  return {
    contextTags: Array.from(labelCounts, ([label, count]) => ({ mark: label, count })).sort(
      (a, b) => b.count - a.count,
    ),
    datedCount: groupEntriesByDay(history).flat().length,
    seasons: MONTHS.map((_, month) =>
      [...getSeasonalLogLifts(catalog, month + 1).keys()]
        .slice(0, MAX_SEASON_EXAMPLES)
        .map((item) => catalog.items.titles[item]),
    ),
    trendsSince: trends && formatTrendStart(trends),
    aspects: (catalog.info.aspects ?? []).map((aspect) => ({
      aspect,
      count: findAspectRatingIndices(history, aspect).length,
    })),
  };
}
