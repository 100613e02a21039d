import * as v from 'valibot';
import type { AttributeInfo } from './catalog.ts';

/** Each constraint uses one bit of a 32-bit violation mask per item. */
export const MAX_CONSTRAINTS = 30;

/** Pseudo-attribute name for a text constraint on the title. */
export const TITLE_ATTRIBUTE = 'title';

/** Pseudo-attribute name for a text constraint whose words are searched in every text and label of an item. */
export const KEYWORDS_ATTRIBUTE = '(keywords)';

/** The user's tags, which a search treats as an additional attribute. */
export const USER_TAGS_ATTRIBUTE = { name: 'myTags', label: 'My tags', type: 'set', role: 'tag' } as const;

export const DEFAULT_SOFT_WEIGHT = 2;
/** Radius for "near" when no distance is specified. */
export const DEFAULT_RADIUS_KM = 5;

const finiteNumberSchema = v.pipe(v.number(), v.finite());

const commonFields = {
  attribute: v.string(),
  /** With a weight, the constraint is soft: it affects ranking and excludes no item. Without one, it is hard. */
  weight: v.optional(v.pipe(finiteNumberSchema, v.gtValue(0))),
  /** The name of the rule that added it. */
  rule: v.optional(v.string()),
};

/** Negates the condition. A missing value still fails. */
const excludeSchema = v.optional(v.boolean());

/** `min` and `max` are inclusive; `above` and `below` are exclusive. */
const rangeSchema = v.object({
  kind: v.literal('range'),
  ...commonFields,
  min: v.optional(finiteNumberSchema),
  above: v.optional(finiteNumberSchema),
  max: v.optional(finiteNumberSchema),
  below: v.optional(finiteNumberSchema),
  exclude: excludeSchema,
});

/** Matches items that have any of `labels`. */
const labelsSchema = v.object({
  kind: v.literal('labels'),
  ...commonFields,
  labels: v.array(v.string()),
  exclude: excludeSchema,
});

/** Matches values that contain `text`, or equal it if `whole` is true. Case- and accent-insensitive. */
const textSchema = v.object({
  kind: v.literal('text'),
  ...commonFields,
  text: v.string(),
  /** Alternatives to `text`. */
  otherTexts: v.optional(v.array(v.string())),
  whole: v.optional(v.boolean()),
  /** For keywords, the whole request that they are part of, which selects topics. */
  request: v.optional(v.string()),
  exclude: excludeSchema,
});

const distanceSchema = v.object({
  kind: v.literal('near'),
  ...commonFields,
  latitude: finiteNumberSchema,
  longitude: finiteNumberSchema,
  km: finiteNumberSchema,
  /** Display name of the center. */
  place: v.optional(v.string()),
});

export const constraintSchema = v.variant('kind', [rangeSchema, labelsSchema, textSchema, distanceSchema]);

export type RangeConstraint = v.InferOutput<typeof rangeSchema>;
export type LabelsConstraint = v.InferOutput<typeof labelsSchema>;
export type TextConstraint = v.InferOutput<typeof textSchema>;
export type DistanceConstraint = v.InferOutput<typeof distanceSchema>;
export type Constraint = RangeConstraint | LabelsConstraint | TextConstraint | DistanceConstraint;

export interface GeoPoint {
  latitude: number;
  longitude: number;
}

export interface SearchCenter extends GeoPoint {
  place?: string;
}

/** Only the user's own entries can satisfy such a constraint, so the search must not exclude them. */
export function isUserTagRequired(constraint: Constraint): boolean {
  return (
    constraint.attribute === USER_TAGS_ATTRIBUTE.name &&
    isHardConstraint(constraint) &&
    !('exclude' in constraint && constraint.exclude)
  );
}

export function isKeywordConstraint(
  constraint: Constraint,
): constraint is TextConstraint & { attribute: typeof KEYWORDS_ATTRIBUTE } {
  return constraint.kind === 'text' && constraint.attribute === KEYWORDS_ATTRIBUTE;
}

export function isHardConstraint(constraint: Constraint): boolean {
  return constraint.weight === undefined;
}

const ATTRIBUTE_TYPES_BY_KIND: Record<Constraint['kind'], AttributeInfo['type'][]> = {
  range: ['number', 'category'],
  labels: ['category', 'set'],
  text: ['text', 'category', 'set'],
  near: ['place'],
};

/** A stored constraint may come from another catalog, so its attribute may be missing from `attributes`. */
export function isApplicable(constraint: Constraint, attributes: readonly AttributeInfo[]): boolean {
  const { kind, attribute } = constraint;
  if (kind === 'text' && [TITLE_ATTRIBUTE, KEYWORDS_ATTRIBUTE].includes(attribute)) return true;
  return attributes.some(({ name, type }) => name === attribute && ATTRIBUTE_TYPES_BY_KIND[kind].includes(type));
}

/** Equal for constraints with the same condition, regardless of `weight` and `rule`. */
export function getConditionKey(constraint: Constraint): string {
  const { weight, rule, ...condition } = constraint;
  const definedFields = Object.entries(condition).filter(([, value]) => value !== undefined && value !== false);
  return JSON.stringify(definedFields.sort(([a], [b]) => (a < b ? -1 : 1)));
}

function getBoundedSides({ min, above, max, below }: RangeConstraint): { low: boolean; high: boolean } {
  return { low: (min ?? above) !== undefined, high: (max ?? below) !== undefined };
}

/** Whether `newer` repeats or overrides every condition of `older`. */
function isReplacement(newer: Constraint, older: Constraint): boolean {
  if (newer.attribute !== older.attribute || newer.rule !== older.rule) return false;
  if (getConditionKey(newer) === getConditionKey(older)) return true;
  if (isHardConstraint(newer) !== isHardConstraint(older)) return false;
  if (newer.kind === 'near' && older.kind === 'near') {
    return newer.latitude === older.latitude && newer.longitude === older.longitude;
  }
  if (newer.kind !== 'range' || older.kind !== 'range' || newer.exclude || older.exclude) return false;
  const [newerSides, olderSides] = [getBoundedSides(newer), getBoundedSides(older)];
  return (newerSides.low || !olderSides.low) && (newerSides.high || !olderSides.high);
}

/** Appends `added` to `constraints`, removing those that it overrides: "under 900" replaces "under 1,000". */
export function mergeConstraints(constraints: readonly Constraint[], added: readonly Constraint[]): Constraint[] {
  return added.reduce(
    (merged, newer) => [...merged.filter((older) => !isReplacement(newer, older)), newer],
    [...constraints],
  );
}

/** Returns the constraint that defines the search center for distances. */
export function findDistanceConstraint(constraints: readonly Constraint[]): DistanceConstraint | undefined {
  return constraints.find((constraint) => constraint.kind === 'near');
}
