import { unwrap } from 'idb';
import { createEnvelope, getEnvelopeKey, openEnvelope, type Envelope } from './envelope.ts';
import { getPrefixRange, ROWS_PER_BATCH, yieldToEventLoop, type RowStore, type Transaction } from './row-store.ts';

/** Stores each row as JSON text in its own envelope. */
export function createPlainRowStore(transaction: Transaction): RowStore {
  return {
    async get(store, address) {
      const envelope = await transaction.objectStore(store).get(getEnvelopeKey(store, address));
      return envelope && openEnvelope(envelope as Envelope);
    },
    // Reads in batches, because deserialization blocks the main thread.
    async getAll(store, profileId) {
      const rows: unknown[] = [];
      let range = profileId === undefined ? null : getPrefixRange(profileId);
      for (;;) {
        const batch = (await transaction.objectStore(store).getAll(range, ROWS_PER_BATCH)) as Envelope[];
        rows.push(...batch.map(openEnvelope));
        if (batch.length < ROWS_PER_BATCH) return rows;
        const lastRow = batch[batch.length - 1];
        range = IDBKeyRange.bound([lastRow.profileId, lastRow.key], range?.upper ?? [[]], true);
      }
    },
    async write(store, writes) {
      // An unwrapped store creates no promise per row. A failed put aborts the transaction, which is awaited.
      const rawStore = unwrap(transaction).objectStore(store);
      for (const [index, [address, row]] of writes.entries()) {
        const key = getEnvelopeKey(store, address);
        if (row) rawStore.put(createEnvelope(key, row));
        else rawStore.delete(key);
        if ((index + 1) % ROWS_PER_BATCH === 0) await yieldToEventLoop(transaction);
      }
    },
    getKeyPrefix: async (profileId) => profileId,
    encodeDeviceValue: async (_key, value) => value,
    decodeDeviceValue: async (_key, value) => value,
  };
}
