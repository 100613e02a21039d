import { sum } from 'd3-array';
import type { Catalog } from '../../domain/catalog.ts';
import { describeConstraint, toMidSentenceCase } from '../../domain/constraint-text.ts';
import {
  findDistanceConstraint,
  isHardConstraint,
  isKeywordConstraint,
  type Constraint,
} from '../../domain/constraints.ts';
import { createItemCard, getLabels, hasLabels, type ItemTable } from '../../domain/items.ts';
import {
  EMPTY_SEARCH_PREFERENCES,
  getWeightFactor,
  type ConstraintQuery,
  type ConstraintSearchResult,
  type ResultItem,
  type ResultReason,
} from '../../domain/search.ts';
import { formatLabelPhrase } from '../../domain/label-phrases.ts';
import { selectTopK } from '../../math/top-k.ts';
import { getAttributeByName } from './attributes.ts';
import type { CandidateSet } from './candidate-set.ts';
import { createCentralityTerms } from './centrality.ts';
import { getConstrainedValues, getMatchMask } from './constraint-evaluation.ts';
import { createSimilarityTerms, diversifyResults, DIVERSITY_CANDIDATE_COUNT } from './similarity.ts';
import { createTextTerms } from './text-ranking.ts';
import { createTextExplainer } from './text-reasons.ts';
import {
  computeUtilities,
  createGatherFunction,
  createMonotonicTerms,
  createProximityTerm,
  createSoftConstraintTerm,
  type UtilityTerm,
} from './utility.ts';

const SIMILARITY_WEIGHT = 4;
const COLLABORATIVE_WEIGHT = 1.5;
/** With links between items, neighbors say more about a likeness than equal attributes do. */
const LINKED_COLLABORATIVE_WEIGHT = 8;
/** Minimum term value that is reported as a strength of an item. */
const STRENGTH_THRESHOLD = 0.75;
const MAX_REASONS_PER_KIND = 3;

/** Rating-based signals for a search. Each has a value from 0 to 1 per item. */
export interface CollaborativeSignals {
  taste?: { text: string; values: Float32Array };
  /** Collaborative similarity of each item to the anchor. */
  anchorSimilarities?: Float32Array;
  /** The fraction of users who know each item. */
  popularity?: Float32Array;
}

export interface RankingContext extends CollaborativeSignals {
  query: ConstraintQuery;
  /** The constraints of `query` that apply to the catalog. */
  constraints: Constraint[];
  anchor?: number;
}

function createColumnTerm(key: string, text: string, weight: number, values: Float32Array): UtilityTerm {
  return { key, text, weight, isLearnable: true, fill: createGatherFunction(values) };
}

function createUtilityTerms(
  candidates: CandidateSet,
  { query, constraints, anchor, taste, anchorSimilarities, popularity }: RankingContext,
): UtilityTerm[] {
  const { items } = candidates;
  const { like, tasteWeight = 1, preferences = EMPTY_SEARCH_PREFERENCES } = query;
  const anchorTerms = anchor === undefined ? [] : createSimilarityTerms(items, anchor, like?.symmetric ?? false);
  const anchorWeightSum = sum(anchorTerms, ({ weight }) => weight);
  const collaborativeWeight = items.similarItems ? LINKED_COLLABORATIVE_WEIGHT : COLLABORATIVE_WEIGHT;
  const distanceConstraint = findDistanceConstraint(constraints);
  const terms = [
    ...createTextTerms(candidates, { constraints, anchor, popularity }),
    ...createCentralityTerms(items, constraints),
    ...constraints.flatMap((constraint) => {
      if (isKeywordConstraint(constraint) && !constraint.exclude) return [];
      return constraint.weight === undefined ? [] : createSoftConstraintTerm(items, constraint, constraint.weight);
    }),
    ...(anchorSimilarities
      ? [createColumnTerm('kinship', 'Liked by the same people', collaborativeWeight, anchorSimilarities)]
      : []),
    ...anchorTerms.map((term) => ({ ...term, weight: (SIMILARITY_WEIGHT * term.weight) / anchorWeightSum })),
    ...(taste && tasteWeight > 0 ? [createColumnTerm('taste', taste.text, tasteWeight, taste.values)] : []),
    ...(distanceConstraint ? [createProximityTerm(items, distanceConstraint)] : []),
    // With an anchor, asymmetric similarity already accounts for better values.
    ...(anchor === undefined ? createMonotonicTerms(items) : []),
  ];
  return terms.map((term) => ({ ...term, weight: term.weight * getWeightFactor(preferences, term.key) }));
}

function getCenterDistances(items: ItemTable, constraints: Constraint[]): Float64Array | undefined {
  const distanceConstraint = findDistanceConstraint(constraints);
  return distanceConstraint && getConstrainedValues(items, distanceConstraint);
}

/** Returns indices into `candidates` in the requested sort order. Missing values are last. */
function sortCandidates(
  candidates: CandidateSet,
  scores: Float64Array,
  { query, constraints, anchor }: RankingContext,
): ArrayLike<number> {
  const { sort, topN } = query;
  const attribute = sort && getAttributeByName(candidates.items, sort.attribute);
  const distances = attribute?.type === 'place' ? getCenterDistances(candidates.items, constraints) : undefined;
  const values = attribute?.type === 'number' ? attribute.values : distances;
  if (values) {
    const sign = sort?.descending ? 1 : -1;
    const keys = scores.map((_, index) => sign * values[candidates.itemIndices[index]]);
    return selectTopK(
      keys.map((key) => (Number.isNaN(key) ? -Number.MAX_VALUE : key)),
      topN,
    );
  }
  if (anchor === undefined) return selectTopK(scores, topN);
  return diversifyResults(candidates, scores, selectTopK(scores, Math.max(topN, DIVERSITY_CANDIDATE_COUNT))).slice(
    0,
    topN,
  );
}

function describeSharedLabels(items: ItemTable, anchor: number, item: number): ResultReason[] {
  const descriptions = items.attributes.filter(hasLabels).flatMap((attribute) => {
    const anchorLabels = getLabels(attribute, anchor);
    const sharedLabels = getLabels(attribute, item).filter((label) => anchorLabels.includes(label));
    if (sharedLabels.length === 0) return [];
    if (attribute.type === 'category') return `Same ${toMidSentenceCase(attribute.label)}`;
    const labelList = sharedLabels.slice(0, MAX_REASONS_PER_KIND).join(', ');
    const phrase = formatLabelPhrase(attribute, [labelList]) ?? (attribute.role === 'tag' && `about ${labelList}`);
    return phrase ? `Also ${phrase}` : `${attribute.label}: also ${labelList}`;
  });
  return descriptions.slice(0, MAX_REASONS_PER_KIND).map((text) => ({ kind: 'similar', text }));
}

/** Returns the top candidates, each with the constraints that it satisfies and violates. */
export function rankCandidates(
  catalog: Pick<Catalog, 'info' | 'items'>,
  candidates: CandidateSet,
  context: RankingContext,
): Pick<ConstraintSearchResult, 'items' | 'terms'> & { displayedItems: Uint32Array } {
  const { items } = candidates;
  const { constraints, anchor } = context;
  const terms = createUtilityTerms(candidates, context);
  const scores = computeUtilities(terms, candidates.itemIndices);
  const rankedIndices = Uint32Array.from(sortCandidates(candidates, scores, context));
  const displayedItems = rankedIndices.map((index) => candidates.itemIndices[index]);
  const termColumns = terms.map((term) => computeUtilities([term], displayedItems));
  const distances = getCenterDistances(items, constraints);
  const constraintResults = constraints
    .toSorted((a, b) => +isHardConstraint(a) - +isHardConstraint(b))
    .map((constraint) => ({
      text: describeConstraint(constraint, items.attributes),
      must: isHardConstraint(constraint),
      matchMask: getMatchMask(items, constraint),
      explainMatch:
        isKeywordConstraint(constraint) && !constraint.exclude ? createTextExplainer(items, constraint) : undefined,
    }));

  const createResultItem = (item: number, index: number): ResultItem => {
    const termValues = termColumns.map((column) => column[index]);
    const strengths = terms.filter(
      ({ key }, termIndex) => !/^(wish|similar):/.test(key) && termValues[termIndex] >= STRENGTH_THRESHOLD,
    );
    const reasons: ResultReason[] = [
      ...constraintResults.flatMap(({ text, must: isHard, matchMask, explainMatch }): ResultReason[] => {
        if (explainMatch && matchMask[item]) return explainMatch(item);
        return [{ kind: matchMask[item] ? 'meets' : 'misses', text, isHard }];
      }),
      ...(anchor === undefined ? [] : describeSharedLabels(items, anchor, item)),
      ...strengths.slice(0, MAX_REASONS_PER_KIND).map(({ text }) => ({ kind: 'strength' as const, text })),
    ];
    const km = distances?.[item] ?? NaN;
    return {
      ...createItemCard(catalog, item),
      utility: scores[rankedIndices[index]],
      termValues,
      reasons,
      ...(km >= 0 && { km }),
    };
  };
  const totalWeight = sum(terms, ({ weight }) => weight);
  return {
    displayedItems,
    items: Array.from(displayedItems, createResultItem),
    terms: terms.map(({ key, text, isLearnable, weight }) => ({ key, text, isLearnable, share: weight / totalWeight })),
  };
}
