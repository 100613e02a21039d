import type { Catalog } from '../../domain/catalog.ts';
import { findDistanceConstraint, isApplicable, isUserTagRequired, type Constraint } from '../../domain/constraints.ts';
import { createItemCard, hasLabels, type Attribute, type LocationAttribute } from '../../domain/items.ts';
import {
  EMPTY_SEARCH_PREFERENCES,
  PAGE_SIZE,
  type ConstraintOption,
  type ConstraintQuery,
  type ConstraintSearchResult,
  type Facet,
  type LocationPlot,
} from '../../domain/search.ts';
import { getKindSubset, type KindSubset } from '../kind-subset.ts';
import { computeImportance, getAttributeByName, getInformativeAttributes } from './attributes.ts';
import { CandidateSet } from './candidate-set.ts';
import { computeViolationMasks, getAllItemIndices } from './constraint-evaluation.ts';
import { createLabelOptions, createRangeOptions, searchLabelOptions } from './constraint-options.ts';
import { createSimpleCritiques } from './critiques.ts';
import { diagnoseEmptyResult, EXCLUDED_MASK } from './diagnosis.ts';
import { mineDynamicCritiques } from './dynamic-critiques.ts';
import { downsampleEvenly } from './histogram.ts';
import { rankCandidates, type CollaborativeSignals } from './ranking.ts';
import { selectQuestion, suggestConstraints } from './refinement.ts';

const MAX_FACET_RANGES = 8;
const MAX_FACET_LABELS = 24;
const MAX_PLOT_POINTS = 2000;
/** No refinements are offered for this many candidates or fewer. */
const REFINEMENT_THRESHOLD = 5;

/** Inputs of a search other than its query. */
export interface SearchContext extends CollaborativeSignals {
  /** Row index of the query's `like` item. */
  anchor?: number;
  /** Items that the user has rated, seen or dismissed. */
  seenItems?: readonly number[];
  /** 0 for each item that violates the query's `eligibilityRules`. */
  ruleMask?: Uint8Array;
}

function evaluateConstraints(
  { items, mask }: KindSubset,
  query: ConstraintQuery,
  { anchor, seenItems = [], ruleMask }: SearchContext,
): { violationMasks: Uint32Array; seenCount: number; ineligibleCount: number } {
  const violationMasks = computeViolationMasks(items, query.constraints);
  for (let item = 0; item < mask.length; item++) if (!mask[item]) violationMasks[item] = EXCLUDED_MASK;
  if (anchor !== undefined) violationMasks[anchor] = EXCLUDED_MASK;
  let ineligibleCount = 0;
  ruleMask?.forEach((isEligible, item) => {
    if (isEligible) return;
    ineligibleCount += +(violationMasks[item] === 0);
    violationMasks[item] = EXCLUDED_MASK;
  });
  let seenCount = 0;
  for (const item of query.includeSeen || query.constraints.some(isUserTagRequired) ? [] : seenItems) {
    seenCount += +(violationMasks[item] === 0);
    violationMasks[item] = EXCLUDED_MASK;
  }
  return { violationMasks, seenCount, ineligibleCount };
}

/**
 * A number or category has one value per item, so selecting an option replaces the current constraint, and options are
 * counted without it. Set labels are additive, and constraints from a rule are retained.
 */
function getFacetCandidates(
  candidates: CandidateSet,
  violationMasks: Uint32Array,
  constraints: Constraint[],
  { name, type }: Attribute,
): CandidateSet {
  const isReplaced = (constraint: Constraint): boolean =>
    type !== 'set' && constraint.attribute === name && constraint.rule === undefined && constraint.kind !== 'text';
  const ignoredMask = constraints.reduce((mask, constraint, index) => mask | (+isReplaced(constraint) << index), 0);
  return ignoredMask === 0 ? candidates : CandidateSet.fromViolations(candidates.items, violationMasks, ignoredMask);
}

function createFacets(candidates: CandidateSet, violationMasks: Uint32Array, constraints: Constraint[]): Facet[] {
  return candidates.countableAttributes.map((attribute) => {
    const facetCandidates = getFacetCandidates(candidates, violationMasks, constraints, attribute);
    const options =
      attribute.type === 'number'
        ? createRangeOptions(facetCandidates, attribute, MAX_FACET_RANGES)
        : createLabelOptions(facetCandidates, attribute, MAX_FACET_LABELS + 1);
    return {
      attribute: attribute.name,
      options: options.slice(0, MAX_FACET_LABELS),
      isTruncated: options.length > MAX_FACET_LABELS,
    };
  });
}

function createLocationPlot(candidates: CandidateSet, { latitudes, longitudes }: LocationAttribute): LocationPlot {
  const toCoordinates = (itemIndices: Uint32Array): Float32Array => {
    const locatedItems = downsampleEvenly(itemIndices, MAX_PLOT_POINTS).filter(
      (item) => !Number.isNaN(latitudes[item] + longitudes[item]),
    );
    return new Float32Array(2 * locatedItems.length).map(
      (_, index) => (index & 1 ? longitudes : latitudes)[locatedItems[index >> 1]],
    );
  };
  return {
    allItems: toCoordinates(getAllItemIndices(candidates.items)),
    matches: toCoordinates(candidates.itemIndices),
  };
}

/** Runs one search step: filters, ranks and explains the results, then computes relaxations or refinements. */
export function searchCatalog(
  catalog: Pick<Catalog, 'info' | 'items'>,
  query: ConstraintQuery,
  context: SearchContext = {},
): ConstraintSearchResult {
  const subset = getKindSubset(catalog, query.kind);
  const { items } = subset;
  const { anchor, taste, anchorSimilarities, popularity } = context;
  const { preferences = EMPTY_SEARCH_PREFERENCES, skippedAttributes = [] } = query;
  const constraints = query.constraints.filter((constraint) => isApplicable(constraint, items.attributes));
  const { violationMasks, seenCount, ineligibleCount } = evaluateConstraints(subset, query, context);
  const candidates = CandidateSet.fromViolations(items, violationMasks);
  const scoredCritiques =
    anchor === undefined || query.skipCritiques
      ? []
      : createSimpleCritiques(candidates, { anchor, center: findDistanceConstraint(constraints) }, preferences);
  const location = items.attributes.find((attribute) => attribute.type === 'place');
  const isRefinable = !query.skipRefinements && candidates.size > REFINEMENT_THRESHOLD;
  const { displayedItems, ...ranked } = rankCandidates(catalog, candidates, {
    query,
    constraints,
    anchor,
    taste,
    anchorSimilarities,
    popularity,
  });
  return {
    count: candidates.size,
    seenCount,
    ineligibleCount,
    ...ranked,
    anchor: anchor === undefined ? undefined : createItemCard(catalog, anchor),
    rankedAttributes: getInformativeAttributes(items)
      .toSorted((a, b) => computeImportance(b, preferences) - computeImportance(a, preferences))
      .map(({ name }) => name),
    facets: query.skipRefinements ? [] : createFacets(candidates, violationMasks, query.constraints),
    question: isRefinable ? selectQuestion(candidates, constraints, skippedAttributes, preferences) : undefined,
    suggestions: isRefinable ? suggestConstraints(candidates, constraints, preferences) : [],
    simpleCritiques: scoredCritiques.map(({ critique }) => critique),
    dynamicCritiques: mineDynamicCritiques(candidates, scoredCritiques, displayedItems.subarray(0, PAGE_SIZE)),
    diagnosis: candidates.size === 0 ? diagnoseEmptyResult(items, query.constraints, violationMasks) : undefined,
    plot: location && !query.skipRefinements ? createLocationPlot(candidates, location) : undefined,
  };
}

/** Returns the label options of the attribute `name` that contain `text`. */
export function searchLabels(
  catalog: Pick<Catalog, 'info' | 'items'>,
  query: ConstraintQuery,
  context: SearchContext,
  name: string,
  text: string,
): ConstraintOption[] {
  const subset = getKindSubset(catalog, query.kind);
  const { items } = subset;
  const attribute = getAttributeByName(items, name);
  if (!attribute || !hasLabels(attribute)) return [];
  const { violationMasks } = evaluateConstraints(subset, query, context);
  const facetCandidates = getFacetCandidates(
    CandidateSet.fromViolations(items, violationMasks),
    violationMasks,
    query.constraints,
    attribute,
  );
  return searchLabelOptions(facetCandidates, attribute, text, MAX_FACET_LABELS);
}
