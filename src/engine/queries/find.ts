import type { SearchCenter } from '../../domain/constraints.ts';
import type {
  ConstraintOption,
  ConstraintQuery,
  ConstraintRule,
  ConstraintSearchResult,
  ParsedQuery,
  Synonym,
} from '../../domain/search.ts';
import { getKindSubset } from '../../recommender/kind-subset.ts';
import { filterApplicableConstraints } from '../../recommender/search/constraint-evaluation.ts';
import { resolveLocation } from '../../recommender/search/geocoding.ts';
import { runWithQueryVectors } from '../../recommender/search/semantic-index.ts';
import { buildTextIndexes, createWarmupQueries, precomputeIndexes } from '../../recommender/search/warmup.ts';
import { memoizeOnce } from '../../util/memoize.ts';
import { ConstraintSearch } from '../constraint-search.ts';
import type { Session } from '../session.ts';

/** Queries for constraint search. */
export function createFindQueries(session: Session) {
  const { catalog } = session;
  const constraintSearch = new ConstraintSearch(session);
  const ensureWarmedUp = memoizeOnce(() => {
    precomputeIndexes(catalog.items);
    for (const query of createWarmupQueries(catalog.items)) setTimeout(() => constraintSearch.search(query));
  });
  return {
    search(query: ConstraintQuery): Promise<ConstraintSearchResult> {
      if (!query.skipRefinements) ensureWarmedUp();
      // Builds the keyword indexes after this response, while the user is still typing a request.
      setTimeout(() => buildTextIndexes(getKindSubset(catalog, query.kind).items));
      return runWithQueryVectors(catalog.items, () => constraintSearch.search(query));
    },
    /** Returns the values of `attribute` that contain `text`, among the matches of `query`. */
    searchValues: (query: ConstraintQuery, attribute: string, text: string): Promise<ConstraintOption[]> =>
      runWithQueryVectors(catalog.items, () => constraintSearch.searchLabels(query, attribute, text)),
    /** With the current `query`, it also parses anchor items, critiques and "here". */
    parseQuery: (text: string, synonyms: Synonym[], query?: ConstraintQuery, kind?: string): Promise<ParsedQuery> =>
      runWithQueryVectors(catalog.items, () => constraintSearch.parseQuery(text, synonyms, query, kind)),
    /** Parses `text` as coordinates, or returns the center of the items with that name, such as a district's. */
    resolveLocation: (text: string): SearchCenter => resolveLocation(catalog.items, text),
    /** Reduces `rules` to the constraints that apply to `kind`, and drops the rules that become empty. */
    filterApplicableRules: (rules: ConstraintRule[], kind?: string): ConstraintRule[] =>
      rules
        .map((rule) => ({
          ...rule,
          requirements: filterApplicableConstraints(getKindSubset(catalog, kind).items, rule.requirements),
        }))
        .filter(({ requirements }) => requirements.length > 0),
  };
}
