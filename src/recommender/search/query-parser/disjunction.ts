import type { Constraint, RangeConstraint } from '../../../domain/constraints.ts';
import type { ItemTable } from '../../../domain/items.ts';
import { getNumberAttribute } from '../attributes.ts';
import { filterItems, getAllItemIndices } from '../constraint-evaluation.ts';
import { getHistogram } from '../histogram.ts';

const getLowerBound = ({ min, above }: RangeConstraint): number => min ?? above ?? -Infinity;
const getUpperBound = ({ max, below }: RangeConstraint): number => max ?? below ?? Infinity;

/** Rewrites "after 1979, before 1990" as "1980 to 1989" if the attribute has only integers. */
function toInclusiveRange(items: ItemTable, range: RangeConstraint): RangeConstraint {
  const { above, below, ...rest } = range;
  if (above === undefined || below === undefined || !getHistogram(getNumberAttribute(items, range.attribute)).isInteger)
    return range;
  return { ...rest, min: Math.floor(above) + 1, max: Math.ceil(below) - 1 };
}

/** Returns the range that spans `ranges`, followed by an exclusion for each gap between them that contains an item. */
export function uniteRanges(items: ItemTable, ranges: RangeConstraint[]): RangeConstraint[] {
  const [first, ...rest] = ranges.toSorted((a, b) => getLowerBound(a) - getLowerBound(b) || 0);
  const gaps: RangeConstraint[] = [];
  let span = first;
  for (const range of rest) {
    if (getUpperBound(range) <= getUpperBound(span)) continue;
    const gap = { ...span, above: span.max, min: span.below, below: range.min, max: range.above };
    if (getLowerBound(range) >= getUpperBound(span) && filterItems(items, gap, getAllItemIndices(items)).length > 0)
      gaps.push({ ...toInclusiveRange(items, gap), exclude: true });
    span = { ...span, max: range.max, below: range.below };
  }
  return [span, ...gaps];
}

/** Returns constraints equivalent to "any of `alternatives`", or undefined if they differ in attribute or kind. */
export function uniteConstraints(items: ItemTable, alternatives: Constraint[]): Constraint[] | undefined {
  const [first] = alternatives;
  if (alternatives.length === 1) return alternatives;
  if (alternatives.some((other) => other.attribute !== first.attribute || other.kind === 'near' || other.exclude))
    return undefined;
  if (alternatives.every((other) => other.kind === 'range')) return uniteRanges(items, alternatives);
  if (alternatives.every((other) => other.kind === 'labels'))
    return [{ ...alternatives[0], labels: [...new Set(alternatives.flatMap(({ labels }) => labels))] }];
  if (!alternatives.every((other) => other.kind === 'labels' || other.kind === 'text')) return undefined;
  const [text, ...otherTexts] = alternatives.flatMap((other) => (other.kind === 'text' ? other.text : other.labels));
  return [{ kind: 'text', attribute: first.attribute, text, otherTexts }];
}
