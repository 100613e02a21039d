import * as v from 'valibot';
import type { CatalogInfo, SectionSpec } from '../../domain/catalog.ts';
import { ATTRIBUTE_ROLES, type Attribute, type AttributeRole, type ItemTable } from '../../domain/items.ts';
import {
  createStringArraySchema,
  createTypedArraySchema,
  hasIndicesBelow,
  isStringArray,
  isValidIndptr,
} from '../../util/array-schemas.ts';

const CountSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

// Loose objects preserve fields that are added without a version change.
export const INFO_SECTION: SectionSpec<CatalogInfo> = {
  name: 'info',
  version: 1,
  createSchema: () =>
    v.looseObject({
      name: v.string(),
      kind: v.string(),
      kinds: v.optional(v.pipe(createStringArraySchema(), v.minLength(1))),
      vocabulary: v.object({ item: v.string(), items: v.string(), seen: v.string() }),
      credits: v.array(v.object({ source: v.string(), credit: v.string(), terms: v.string(), mayHost: v.boolean() })),
      aspects: v.optional(v.pipe(createStringArraySchema(), v.maxLength(6))),
      dataUntil: v.optional(v.string()),
      itemCount: CountSchema,
      raterCount: CountSchema,
      ratingCount: CountSchema,
      notes: v.optional(createStringArraySchema()),
    }),
};

function createAttributeSchema(itemCount: number): v.GenericSchema<unknown, Attribute> {
  const commonFields = {
    name: v.string(),
    label: v.string(),
    role: v.optional(v.picklist(ATTRIBUTE_ROLES)),
  };
  const numberColumnSchema = createTypedArraySchema(Float64Array, itemCount);
  return v.union([
    v.looseObject({
      ...commonFields,
      type: v.literal('number'),
      values: numberColumnSchema,
      unit: v.optional(v.string()),
      better: v.optional(v.picklist(['more', 'less'])),
    }),
    v.looseObject({ ...commonFields, type: v.literal('text'), values: createStringArraySchema(itemCount) }),
    v.looseObject({
      ...commonFields,
      type: v.literal('place'),
      latitudes: numberColumnSchema,
      longitudes: numberColumnSchema,
    }),
    v.pipe(
      v.looseObject({
        ...commonFields,
        type: v.picklist(['category', 'set']),
        labels: createStringArraySchema(),
        indptr: createTypedArraySchema(Uint32Array, itemCount + 1),
        codes: createTypedArraySchema(Uint32Array),
      }),
      v.check(
        ({ labels, indptr, codes }) => isValidIndptr(indptr, codes.length) && hasIndicesBelow(codes, labels.length),
      ),
    ),
  ]);
}

export const ITEMS_SECTION: SectionSpec<ItemTable> = {
  name: 'items',
  version: 2,
  createSchema: (itemCount) =>
    v.object({
      ids: createStringArraySchema(itemCount),
      titles: createStringArraySchema(itemCount),
      otherTitles: v.custom<string[][]>(
        (input) => Array.isArray(input) && input.length === itemCount && input.every(isStringArray),
      ),
      outsideIds: v.record(v.string(), createStringArraySchema(itemCount)),
      attributes: v.array(createAttributeSchema(itemCount)),
      similarItems: v.optional(
        v.pipe(
          v.object({
            indptr: createTypedArraySchema(Uint32Array, itemCount + 1),
            indices: createTypedArraySchema(Uint32Array),
          }),
          v.check(
            ({ indptr, indices }) => isValidIndptr(indptr, indices.length) && hasIndicesBelow(indices, itemCount),
          ),
        ),
      ),
      topics: v.optional(
        v.pipe(
          v.object({
            phrasings: v.array(v.pipe(createStringArraySchema(), v.minLength(1))),
            indptr: createTypedArraySchema(Uint32Array),
            indices: createTypedArraySchema(Uint32Array),
          }),
          v.check(
            ({ phrasings, indptr, indices }) =>
              indptr.length === phrasings.length + 1 &&
              isValidIndptr(indptr, indices.length) &&
              hasIndicesBelow(indices, itemCount),
          ),
        ),
      ),
    }),
};

const VERSION_1_ROLES: AttributeRole[] = ['year', 'genre', 'creator', 'cast', 'tag', 'series', 'seriesNumber', 'votes'];

/** Returns the lowest section version that can store `attributes`. Version 2 differs only in having more roles. */
export function getItemsSectionVersion({ attributes }: ItemTable): number {
  return attributes.every(({ role }) => !role || VERSION_1_ROLES.includes(role)) ? 1 : ITEMS_SECTION.version;
}
