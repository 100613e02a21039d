import { getConditionKey, type Constraint } from '../../../domain/constraints.ts';
import {
  getUseCount,
  getWeightFactor,
  type ConstraintSearchResult,
  type Critique,
  type SearchPreferences,
} from '../../../domain/search.ts';

// Updates `SearchPreferences` from user actions.

/** Each list retains this many of its most recently used elements. */
const MAX_STORED_COUNT = 50;
const LEARNING_RATE = 0.6;
/** A term's learned weight factor is clamped between the reciprocal of this value and this value. */
const MAX_WEIGHT_FACTOR = 4;

function moveToFront<T extends { key: string }>(list: T[], updated: T[]): T[] {
  return [...updated, ...list.filter(({ key }) => !updated.some((other) => other.key === key))].slice(
    0,
    MAX_STORED_COUNT,
  );
}

export function recordConstraintUse(preferences: SearchPreferences, constraints: Constraint[]): SearchPreferences {
  // Location and text constraints are private, so they are stored only if the user saves the search.
  const storable = constraints.filter(
    ({ kind, rule }) => (kind === 'range' || kind === 'labels') && rule === undefined,
  );
  const updated = storable.map(({ weight, ...constraint }) => {
    const key = getConditionKey(constraint);
    return { key, requirement: constraint, uses: getUseCount(preferences.requirements, key) + 1 };
  });
  return { ...preferences, requirements: moveToFront(preferences.requirements, updated) };
}

export function recordCritiqueUse(preferences: SearchPreferences, { changes }: Critique): SearchPreferences {
  const updated = changes.map((change) => ({ ...change, uses: getUseCount(preferences.critiques, change.key) + 1 }));
  return { ...preferences, critiques: moveToFront(preferences.critiques, updated) };
}

/**
 * w_j <- w_j * exp(rate * (f_j(selected) - mean f_j(other displayed items))): terms that distinguish the selected item
 * gain weight.
 */
export function updateTermWeights(
  preferences: SearchPreferences,
  { items, terms }: Pick<ConstraintSearchResult, 'items' | 'terms'>,
  id: string,
): SearchPreferences {
  const selected = items.find((item) => item.id === id);
  const otherItems = items.filter((item) => item !== selected);
  if (!selected || otherItems.length === 0) return preferences;
  const adjusted = terms.flatMap(({ key, text, isLearnable }, termIndex) => {
    const advantage =
      otherItems.reduce((sum, other) => sum + selected.termValues[termIndex] - other.termValues[termIndex], 0) /
      otherItems.length;
    const factor = getWeightFactor(preferences, key) * Math.exp(LEARNING_RATE * advantage);
    return isLearnable && advantage !== 0
      ? [{ key, text, factor: Math.min(Math.max(factor, 1 / MAX_WEIGHT_FACTOR), MAX_WEIGHT_FACTOR) }]
      : [];
  });
  return { ...preferences, weights: moveToFront(preferences.weights, adjusted) };
}
