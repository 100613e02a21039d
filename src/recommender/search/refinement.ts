import { isPrice } from '../../domain/number-text.ts';
import { getConditionKey, isApplicable, type Constraint } from '../../domain/constraints.ts';
import type { LabelAttribute, NumberAttribute } from '../../domain/items.ts';
import type { ConstraintOption, RefinementQuestion, SearchPreferences } from '../../domain/search.ts';
import { computeImportance, getInformativeAttributes } from './attributes.ts';
import type { CandidateSet } from './candidate-set.ts';
import { filterItems } from './constraint-evaluation.ts';
import {
  createBinRange,
  createLabelOption,
  createLabelOptions,
  createRangeOptions,
  getMostFrequentCodes,
} from './constraint-options.ts';
import { getHistogram } from './histogram.ts';

const MAX_QUESTION_RANGES = 6;
const MAX_QUESTION_LABELS = 8;
const MAX_SUGGESTIONS = 4;
const MAX_FREQUENT_SUGGESTIONS = 2;

/** An important attribute is still selected first if it leaves up to this much larger a fraction of the candidates. */
const IMPORTANCE_WEIGHT = 0.2;
const UNKNOWN_SEMANTICS_COST = 0.5;

/**
 * Expected fraction of candidates remaining if the target item is uniformly distributed: the sum of p_i^2 over the
 * options, plus the fraction that no option covers. If `canOverlap` is true, the options are assumed independent, and
 * the user selects the rarest one that matches the target.
 */
export function computeExpectedRemainder(proportions: number[], canOverlap: boolean): number {
  let uncovered = 1;
  let remainder = 0;
  for (const proportion of proportions.toSorted((a, b) => a - b)) {
    const probability = canOverlap ? uncovered * proportion : proportion;
    remainder += probability * proportion;
    uncovered -= probability;
  }
  return remainder + uncovered;
}

function getRefinableAttributes(candidates: CandidateSet): (NumberAttribute | LabelAttribute)[] {
  return candidates.countableAttributes.filter(
    (attribute) =>
      // Acclaim already raises an item's rank, and its scale is too abstract for a question.
      attribute.role !== 'acclaim' && getInformativeAttributes(candidates.items).includes(attribute),
  );
}

/**
 * For an attribute with a better direction, the options are thresholds ("6 or more") instead of ranges ("5 to 6").
 * Prices and discrete values still use ranges. The user is assumed to select the tightest threshold that the target
 * item satisfies.
 */
function createQuestionOptions(
  candidates: CandidateSet,
  attribute: NumberAttribute | LabelAttribute,
): { options: ConstraintOption[]; remainder: number } {
  const isNarrowing = ({ count }: ConstraintOption): boolean => count < candidates.size;
  const baseOptions = (
    attribute.type === 'number'
      ? createRangeOptions(candidates, attribute, MAX_QUESTION_RANGES)
      : createLabelOptions(candidates, attribute, MAX_QUESTION_LABELS)
  ).filter(isNarrowing);
  const proportions = baseOptions.map(({ count }) => count / candidates.size);
  if (attribute.type !== 'number' || !attribute.better || isPrice(attribute) || getHistogram(attribute).isDiscrete) {
    return { options: baseOptions, remainder: computeExpectedRemainder(proportions, attribute.type === 'set') };
  }
  const openEnd = attribute.better === 'more' ? { max: undefined, below: undefined } : { min: undefined };
  let [count, remainder] = [0, 0];
  const options = (attribute.better === 'more' ? baseOptions.toReversed() : baseOptions).slice(0, -1).map((option) => {
    count += option.count;
    remainder += (option.count * count) / candidates.size ** 2;
    return { constraint: { ...option.constraint, ...openEnd }, count };
  });
  return { options, remainder: remainder + 1 - count / candidates.size };
}

/**
 * Selects the question with the smallest expected remainder. Attributes that are already constrained are ranked last.
 */
export function selectQuestion(
  candidates: CandidateSet,
  activeConstraints: readonly Constraint[],
  skippedAttributes: readonly string[],
  preferences: SearchPreferences,
): RefinementQuestion | undefined {
  const userConstraints = activeConstraints.filter(
    (active) => active.rule === undefined && !('exclude' in active && active.exclude),
  );
  let best: { question: RefinementQuestion; cost: number } | undefined;
  for (const attribute of getRefinableAttributes(candidates)) {
    if (skippedAttributes.includes(attribute.name)) continue;
    const isFollowUp = userConstraints.some((active) => active.attribute === attribute.name);
    const { options, remainder } = createQuestionOptions(candidates, attribute);
    const importance = computeImportance(attribute, preferences);
    // A unitless number with unknown semantics splits evenly, but few users can state a preference for it.
    const hasUnknownSemantics = attribute.type === 'number' && !attribute.unit && importance === 0;
    const cost =
      remainder + +isFollowUp + UNKNOWN_SEMANTICS_COST * +hasUnknownSemantics - IMPORTANCE_WEIGHT * importance;
    if (options.length < 2 || (best && best.cost <= cost)) continue;
    best = { question: { attribute: attribute.name, options, isFollowUp }, cost };
  }
  return best?.question;
}

/** Returns each binary split of `candidates` on `attribute`, retaining the better side if there is one. */
function createBinarySplits(candidates: CandidateSet, attribute: NumberAttribute | LabelAttribute): ConstraintOption[] {
  if (attribute.type !== 'number') {
    return getMostFrequentCodes(candidates, attribute, MAX_QUESTION_LABELS).map((code) =>
      createLabelOption(candidates, attribute, code),
    );
  }
  const { counts, presentCount } = candidates.getValueCounts(attribute);
  let cumulativeCount = 0;
  return Array.from(counts.subarray(0, -1), (count, bin) => {
    cumulativeCount += count;
    return attribute.better === 'less'
      ? { constraint: createBinRange(attribute, undefined, bin), count: cumulativeCount }
      : { constraint: createBinRange(attribute, bin + 1), count: presentCount - cumulativeCount };
  });
}

function getFrequentOptions(
  candidates: CandidateSet,
  activeConstraints: readonly Constraint[],
  preferences: SearchPreferences,
): ConstraintOption[] {
  const hasConflict = (frequent: Constraint): boolean =>
    activeConstraints.some((active) =>
      frequent.kind === 'range'
        ? active.attribute === frequent.attribute
        : getConditionKey(active) === getConditionKey(frequent),
    );
  return preferences.requirements
    .filter(
      ({ requirement, uses }) =>
        uses > 1 && !hasConflict(requirement) && isApplicable(requirement, candidates.items.attributes),
    )
    .sort((a, b) => b.uses - a.uses)
    .slice(0, 2 * MAX_FREQUENT_SUGGESTIONS)
    .map(({ requirement: constraint }) => ({
      constraint,
      count: filterItems(candidates.items, constraint, candidates.itemIndices).length,
    }));
}

/**
 * Suggests the user's frequent constraints, then those that come closest to halving `candidates`, one per attribute.
 */
export function suggestConstraints(
  candidates: CandidateSet,
  activeConstraints: readonly Constraint[],
  preferences: SearchPreferences,
): ConstraintOption[] {
  const isNarrowing = ({ count }: ConstraintOption): boolean => count > 0 && count < candidates.size;
  const computeImbalance = ({ count }: ConstraintOption): number => Math.abs(count / candidates.size - 0.5);
  const frequent = getFrequentOptions(candidates, activeConstraints, preferences)
    .filter(isNarrowing)
    .slice(0, MAX_FREQUENT_SUGGESTIONS);
  // A second label of a set attribute is additive. A second constraint on any other attribute would replace the first.
  const constrainedAttributes = new Set(
    [...activeConstraints, ...frequent.map(({ constraint }) => constraint)].map(({ attribute }) => attribute),
  );
  const splits = getRefinableAttributes(candidates).flatMap((attribute) => {
    if (constrainedAttributes.has(attribute.name) && attribute.type !== 'set') return [];
    const [option] = createBinarySplits(candidates, attribute)
      .filter(isNarrowing)
      .filter(
        (split) =>
          !frequent.some(({ constraint }) => getConditionKey(constraint) === getConditionKey(split.constraint)),
      )
      .sort((a, b) => computeImbalance(a) - computeImbalance(b));
    return option
      ? [{ option, cost: computeImbalance(option) - IMPORTANCE_WEIGHT * computeImportance(attribute, preferences) }]
      : [];
  });
  return [...frequent, ...splits.sort((a, b) => a.cost - b.cost).map(({ option }) => option)].slice(0, MAX_SUGGESTIONS);
}
