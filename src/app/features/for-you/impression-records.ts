import { getImpressionKey, getKeyBucket, getTitleBucket } from '../../../domain/impression-key.ts';
import {
  addImpressions,
  computeImpressionPenalties,
  getLocalDay,
  getSlotKey,
  IMPRESSION_SLOT_COUNT,
  IMPRESSIONS_RECORD,
  type DailyImpressions,
} from '../../../domain/impressions.ts';
import type { ItemMetadata } from '../../../domain/items.ts';
import type { Entry } from '../../../domain/profile.ts';
import { library } from '../../services/library-instance.ts';

/** Deletion is deferred, so that it does not delay the repaint after a rating. */
const DELETION_DELAY_MS = 1000;

const records = library.getRecords(IMPRESSIONS_RECORD);

function readSlots(): DailyImpressions[] {
  return Array.from({ length: IMPRESSION_SLOT_COUNT }, (_, index) => records.get(getSlotKey(index)) ?? []).flat();
}

export function readImpressionPenalties(): Record<string, number> | undefined {
  return computeImpressionPenalties(readSlots(), getLocalDay(library.now()));
}

/** Adds today's impression of each of `works`. Writes nothing if all are already recorded. */
export async function recordImpressions(works: readonly ItemMetadata[]): Promise<void> {
  const day = getLocalDay(library.now());
  const keys = works.map(getImpressionKey);
  const slot = records.get(getSlotKey(day));
  if (slot?.day === day && addImpressions(slot, day, keys).keys.length === slot.keys.length) return;
  await records.update((stored) => addImpressions(stored, day, keys), getSlotKey(day));
}

/** Deletes every impression of `works`. */
async function deleteImpressions(works: readonly ItemMetadata[]): Promise<void> {
  const slots = readSlots();
  const buckets = new Set(slots.flatMap(({ keys }) => keys.map(getKeyBucket)));
  const deletedKeys = new Set(
    works.filter(({ title, year }) => buckets.has(getTitleBucket(title, year))).map(getImpressionKey),
  );
  for (const { day } of slots.filter(({ keys }) => keys.some((key) => deletedKeys.has(key)))) {
    await records.update(
      (stored) => stored && { ...stored, keys: stored.keys.filter((key) => !deletedKeys.has(key)) },
      getSlotKey(day),
    );
  }
}

/** An item with feedback is no longer ignored, and a removed item must leave no trace. */
export function scheduleImpressionDeletion(entries: readonly Entry[]): void {
  // `Library` reports a storage error.
  const runDeletion = (): void => void deleteImpressions(entries.map(({ work }) => work)).catch(() => undefined);
  // A tombstone has no title, so a deletion that a reload cancels could not be repeated.
  if (entries.some(({ deleted }) => deleted)) runDeletion();
  else setTimeout(runDeletion, DELETION_DELAY_MS);
}
