import type { AspectModel, ContextOptions, DemographicAttribute } from '../../domain/context.ts';
import { fitAspectWeights } from '../../recommender/context/aspect-weights.ts';
import { getContextOptions } from '../../recommender/context/context-options.ts';
import { getDemographicChoices } from '../../recommender/context/demographic-adjustment.ts';
import type { Session } from '../session.ts';

/** Queries for the context controls. */
export function createContextQueries(session: Session) {
  return {
    getOptions: (): ContextOptions => getContextOptions(session.userContext),
    /** Empty if demographics cannot help: the catalog has no predictive grouping, or the user has enough ratings. */
    getDemographicAttributes: (model?: string): DemographicAttribute[] =>
      getDemographicChoices(session.userContext, model),
    fitAspectModel: (): AspectModel =>
      fitAspectWeights(
        session.catalog.info.aspects ?? [],
        session.resolvedEntries.flatMap(({ feedback: entry }) => (entry.setAside ? [] : entry)),
      ),
  };
}
