import { isYear } from '../../domain/number-text.ts';
import type { RangeConstraint } from '../../domain/constraints.ts';
import type { LabelAttribute, NumberAttribute } from '../../domain/items.ts';
import type { ConstraintOption } from '../../domain/search.ts';
import { selectTopK } from '../../math/top-k.ts';
import { normalizeText } from '../../util/text.ts';
import type { CandidateSet } from './candidate-set.ts';
import { getHistogram } from './histogram.ts';
import { getNormalizedTexts } from './labels.ts';

/** Creates the range from `firstBin` to `lastBin`, inclusive. An undefined bin leaves that side unbounded. */
export function createBinRange(attribute: NumberAttribute, firstBin?: number, lastBin?: number): RangeConstraint {
  const { edges, isDiscrete, isInteger } = getHistogram(attribute);
  const range: RangeConstraint = { kind: 'range', attribute: attribute.name };
  if (firstBin !== undefined) range.min = edges[firstBin];
  if (lastBin === undefined) return range;
  if (isDiscrete) return { ...range, max: edges[lastBin] };
  const nextEdge = edges[lastBin + 1];
  return isInteger && isYear(attribute) && firstBin !== undefined
    ? { ...range, max: nextEdge - 1 }
    : { ...range, below: nextEdge };
}

/** Splits `attribute` into at most `limit` ranges of about equal item count, at rounded boundaries. */
export function createRangeOptions(
  candidates: CandidateSet,
  attribute: NumberAttribute,
  limit: number,
): ConstraintOption[] {
  const ranges = Array.from(candidates.getValueCounts(attribute).counts, (count, bin) => ({
    first: bin,
    last: bin,
    count,
  })).filter(({ count }) => count > 0);
  while (ranges.length > limit) {
    const sums = ranges.slice(1).map(({ count }, index) => count + ranges[index].count);
    const index = sums.indexOf(Math.min(...sums));
    ranges.splice(index, 2, { first: ranges[index].first, last: ranges[index + 1].last, count: sums[index] });
  }
  const { isDiscrete, edges } = getHistogram(attribute);
  return ranges.map(({ first, last, count }, index) => {
    const isSingle = isDiscrete && first === last;
    const isUnboundedBelow = !isSingle && index === 0 && ranges.length > 1;
    const isUnboundedAbove =
      !isSingle && index === ranges.length - 1 && (ranges.length > 1 || last === edges.length - 1);
    return {
      constraint: createBinRange(attribute, isUnboundedBelow ? undefined : first, isUnboundedAbove ? undefined : last),
      count,
    };
  });
}

export function createLabelOption(candidates: CandidateSet, attribute: LabelAttribute, code: number): ConstraintOption {
  const constraint = { kind: 'labels' as const, attribute: attribute.name, labels: [attribute.labels[code]] };
  return { constraint, count: candidates.getValueCounts(attribute).counts[code] };
}

/** Returns the codes of the `limit` most frequent labels among `candidates`. */
export function getMostFrequentCodes(candidates: CandidateSet, attribute: LabelAttribute, limit: number): number[] {
  const { counts } = candidates.getValueCounts(attribute);
  return [...selectTopK(counts, limit)].filter((code) => counts[code] > 0);
}

export function createLabelOptions(
  candidates: CandidateSet,
  attribute: LabelAttribute,
  limit: number,
): ConstraintOption[] {
  return getMostFrequentCodes(candidates, attribute, limit).map((code) =>
    createLabelOption(candidates, attribute, code),
  );
}

export function searchLabelOptions(
  candidates: CandidateSet,
  attribute: LabelAttribute,
  text: string,
  limit: number,
): ConstraintOption[] {
  const searchText = normalizeText(text.trim());
  const labels = getNormalizedTexts(attribute.labels);
  const counts = candidates
    .getValueCounts(attribute)
    .counts.map((count, code) => (count && labels[code].includes(searchText) ? count : 0));
  return [...selectTopK(counts, limit)]
    .filter((code) => counts[code] > 0)
    .map((code) => createLabelOption(candidates, attribute, code));
}
