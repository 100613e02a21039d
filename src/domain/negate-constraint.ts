import type { Constraint } from './constraints.ts';

/** Returns the negation of `constraint`. A distance constraint has none. */
export function negateConstraint(constraint: Constraint): Constraint | undefined {
  if (constraint.kind === 'near') return undefined;
  if (constraint.kind !== 'range' || constraint.exclude) return { ...constraint, exclude: !constraint.exclude };
  const { min, above, max, below } = constraint;
  const isOneSided = [min, above, max, below].filter((bound) => bound !== undefined).length === 1;
  return isOneSided
    ? { ...constraint, below: min, max: above, above: max, min: below }
    : { ...constraint, exclude: true };
}
