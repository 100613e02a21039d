import type { AttributeInfo } from '../../../../domain/catalog.ts';
import type { Constraint, LabelsConstraint } from '../../../../domain/constraints.ts';
import type { ConstraintQuery, Facet } from '../../../../domain/search.ts';

export interface FacetProps {
  attribute: AttributeInfo;
  facet: Facet;
  query: ConstraintQuery;
  onchange: (next: Constraint[]) => void;
}

/**
 * Whether the user added `constraint` directly on the labels of `attributeName`. A constraint that comes from a rule is
 * changed through that rule.
 */
function isDirectLabelConstraint(constraint: Constraint, attributeName: string): constraint is LabelsConstraint {
  return constraint.kind === 'labels' && constraint.attribute === attributeName && constraint.rule === undefined;
}

export function isLabelSelected(
  constraints: Constraint[],
  attributeName: string,
  label: string,
  exclude: boolean,
): boolean {
  return constraints.some(
    (constraint) =>
      isDirectLabelConstraint(constraint, attributeName) &&
      !!constraint.exclude === exclude &&
      constraint.labels.includes(label),
  );
}

/**
 * Labels of a set attribute are combined with AND, and labels of a category attribute with OR. Excluded labels are
 * merged into one constraint that rejects each of them.
 */
export function toggleLabel(
  constraints: Constraint[],
  { name: attributeName, type }: AttributeInfo,
  label: string,
  exclude: boolean,
): Constraint[] {
  const remaining = constraints.flatMap((constraint): Constraint[] => {
    if (!isDirectLabelConstraint(constraint, attributeName)) return [constraint];
    const labels = constraint.labels.filter((other) => other !== label);
    return labels.length > 0 ? [{ ...constraint, labels }] : [];
  });
  if (isLabelSelected(constraints, attributeName, label, exclude)) return remaining;
  const mergeTarget = remaining.find(
    (constraint): constraint is LabelsConstraint =>
      isDirectLabelConstraint(constraint, attributeName) && !!constraint.exclude === exclude,
  );
  if (mergeTarget && (exclude || type === 'category')) {
    return remaining.with(remaining.indexOf(mergeTarget), { ...mergeTarget, labels: [...mergeTarget.labels, label] });
  }
  return [...remaining, { kind: 'labels', attribute: attributeName, labels: [label], ...(exclude && { exclude }) }];
}
