import {
  CONTEXT_SETTINGS_RECORD,
  DEMOGRAPHIC_GROUPS_RECORD,
  type ContextSettings,
  type RecommendationContext,
} from '../../../domain/context.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';

export const contextClient = engine.queries.context;
export const contextRecords = library.getRecords(CONTEXT_SETTINGS_RECORD);
export const demographicRecords = library.getRecords(DEMOGRAPHIC_GROUPS_RECORD);

/** Merges `changes` into the stored settings. An undefined value clears that setting. */
export function updateContextSettings(changes: ContextSettings): Promise<void> {
  return contextRecords.update((stored) => ({ ...stored, ...changes }));
}

export function resolveSeasonMonth(season: NonNullable<ContextSettings['season']>): number {
  return season === 'now' ? new Date(library.now()).getMonth() + 1 : season;
}

/** The stored context settings and demographic groups as a query's `context`. Undefined if none is set. */
export function getRecommendationContext(): RecommendationContext | undefined {
  const { season, ...settings } = contextRecords.get() ?? {};
  const groups = demographicRecords.get();
  if (![season, groups, ...Object.values(settings)].some(Boolean)) return undefined;
  return { ...settings, month: season && resolveSeasonMonth(season), groups };
}
