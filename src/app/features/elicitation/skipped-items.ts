import * as v from 'valibot';
import type { ItemMetadata } from '../../../domain/items.ts';
import { defineRecord } from '../../../domain/record-type.ts';
import { getMetadataKey } from '../../../profile/identity.ts';
import { library } from '../../services/library-instance.ts';

const itemSchema = v.object({
  kind: v.string(),
  title: v.string(),
  year: v.optional(v.number()),
  ids: v.record(v.string(), v.string()),
});

const toItemIdentity = ({ kind, title, year, ids }: ItemMetadata): ItemMetadata => ({ kind, title, year, ids });

/** An invalid item is omitted, so that the others still apply. */
const itemListSchema = v.pipe(
  v.array(v.unknown()),
  v.transform((items) => items.filter((item) => v.is(itemSchema, item)).map(toItemIdentity)),
);

const records = library.getRecords(defineRecord<ItemMetadata[]>('not-seen', itemListSchema));

export const getSkippedItemKey = (work: ItemMetadata): string => getMetadataKey(toItemIdentity(work));

function excludeItems(stored: ItemMetadata[] = [], works: ItemMetadata[]): ItemMetadata[] {
  const keys = new Set(works.map(getSkippedItemKey));
  return stored.filter((work) => !keys.has(getSkippedItemKey(work)));
}

/**
 * Items that the user marked as not seen during elicitation. They can still be recommended, but are not asked about
 * again.
 */
export const skippedItems = {
  get works(): ItemMetadata[] {
    return records.get() ?? [];
  },
  add: (works: ItemMetadata[]): Promise<void> =>
    records.update((stored) => [...excludeItems(stored, works), ...works.map(toItemIdentity)]),
  remove: (works: ItemMetadata[]): Promise<void> => records.update((stored) => excludeItems(stored, works)),
};
