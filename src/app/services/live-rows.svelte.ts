import type { VersionedRow } from '../../domain/profile.ts';

/**
 * In-memory copy of a store's rows. One revision counter tracks them all, so the cost of a change is independent of the
 * row count.
 */
export class LiveRows<Row extends VersionedRow> {
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a signal for each of 20,000 rows is what this avoids
  readonly #byId = new Map<string, Row>();
  #revision = $state(0);
  readonly #isUntracked?: (row: Row) => boolean | undefined;

  /** Excludes tombstones. */
  readonly all: readonly Row[] = $derived([...this.#getTrackedRows().values()].filter((row) => !row.deleted));

  /** Applying a row for which `isUntracked` is true does not increment the revision. */
  constructor(isUntracked?: (row: Row) => boolean | undefined) {
    this.#isUntracked = isUntracked;
  }

  /** Includes tombstones. */
  getStored(id: string): Row | undefined {
    return this.#getTrackedRows().get(id);
  }

  /** Applies the `rows` that are not older than the cached ones, since other tabs' messages can arrive in any order. */
  apply(rows: readonly Row[]): Row[] {
    const appliedRows = rows.filter((row) => row.editedAt >= (this.#byId.get(row.id)?.editedAt ?? 0));
    for (const row of appliedRows) this.#byId.set(row.id, row);
    if (appliedRows.some((row) => !this.#isUntracked?.(row))) this.#revision++;
    return appliedRows;
  }

  replace(rows: readonly Row[]): void {
    this.#byId.clear();
    for (const row of rows) this.#byId.set(row.id, row);
    this.#revision++;
  }

  #getTrackedRows(): ReadonlyMap<string, Row> {
    void this.#revision;
    return this.#byId;
  }
}
