import type { Entry, StoredEntry } from '../domain/profile.ts';
import { forEachBatched, type BatchOptions } from './batching.ts';
import { hasIdConflict } from './identity.ts';
import { compareStrings } from './json.ts';
import { isLive, resolveEntry, type LiveEntry } from './resolve-entry.ts';

function hasLink(row: StoredEntry, other: StoredEntry, isLinked: boolean): boolean {
  return row.assertions.some(({ field, key, value }) => field === 'link' && key === other.id && value === isLinked);
}

/** Rows with conflicting ids, and rows that the user separated, are never in one group, even through a third row. */
export function canLink(group: readonly LiveEntry[], otherGroup: readonly LiveEntry[]): boolean {
  return group.every((a) =>
    otherGroup.every((b) => !hasIdConflict(a.work.ids, b.work.ids) && !hasLink(a, b, false) && !hasLink(b, a, false)),
  );
}

function getFirstClock({ assertions }: StoredEntry): string {
  return assertions.find(({ field }) => field !== 'removal' && field !== 'retraction')?.clock ?? '';
}

/** Oldest first, so that an entry retains its id and title when a row is linked to it. */
function compareAge(a: StoredEntry, b: StoredEntry): number {
  return compareStrings(getFirstClock(a), getFirstClock(b)) || compareStrings(a.id, b.id);
}

function partitionByLinks(rows: LiveEntry[]): LiveEntry[][] {
  let groups: LiveEntry[][] = [];
  for (const row of rows.sort(compareAge)) {
    let joined = [row];
    groups = groups.filter((group) => {
      const isLinked = group.some((other) => hasLink(row, other, true) || hasLink(other, row, true));
      if (!isLinked || !canLink(group, joined)) return true;
      joined = [...group, ...joined];
      return false;
    });
    groups.push(joined.sort(compareAge));
  }
  return groups;
}

/** Planning resolves the same rows in several tables, and compares the results by identity first. */
const unlinkedEntryCache = new WeakMap<StoredEntry, Entry>();

/** One profile's stored rows and the entries that they resolve to. An update costs time only for the rows it affects. */
export class EntryTable {
  #rows = new Map<string, StoredEntry>();
  /** By the id of each live row. Linked rows share one entry. */
  #entries = new Map<string, Entry>();
  /** Pairs that have or had a link, in both directions. The arrays are immutable, since clones share them. */
  #neighbors = new Map<string, readonly string[]>();

  constructor(rows: readonly StoredEntry[] = []) {
    this.apply(rows);
  }

  getRow(id: string): StoredEntry | undefined {
    return this.#rows.get(id);
  }

  /** `id` can be that of any linked row. */
  getEntry(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  listEntries(): Entry[] {
    const entries: Entry[] = [];
    for (const [id, entry] of this.#entries) if (id === entry.id) entries.push(entry);
    return entries;
  }

  /** Replaces rows by id. Returns the affected entries, with `deleted` on those that were removed or linked to another. */
  apply(rows: readonly StoredEntry[]): Entry[] {
    for (const row of rows) this.#setRow(row);
    const changedEntries: Entry[] = [];
    const visitedIds = new Set<string>();
    for (const { id } of rows) this.#resolveRow(id, visitedIds, changedEntries);
    return changedEntries;
  }

  /** Like `apply`, but the table must not be read until the result resolves. */
  async applyBatched(rows: readonly StoredEntry[], options: BatchOptions): Promise<Entry[]> {
    await forEachBatched(rows, options, (row) => this.#setRow(row));
    const changedEntries: Entry[] = [];
    const visitedIds = new Set<string>();
    await forEachBatched(rows, options, ({ id }) => this.#resolveRow(id, visitedIds, changedEntries));
    return changedEntries;
  }

  clone(): EntryTable {
    const table = new EntryTable();
    table.#rows = new Map(this.#rows);
    table.#entries = new Map(this.#entries);
    table.#neighbors = new Map(this.#neighbors);
    return table;
  }

  #setRow(row: StoredEntry): void {
    this.#rows.set(row.id, row);
    for (const { field, key } of row.assertions) if (field === 'link' && key) this.#connect(row.id, key);
  }

  #resolveRow(id: string, visitedIds: Set<string>, changedEntries: Entry[]): void {
    if (!this.#neighbors.has(id)) return this.#resolveUnlinkedRow(id, changedEntries);
    if (visitedIds.has(id)) return;
    const component = new Set([id]);
    for (const memberId of component) {
      visitedIds.add(memberId);
      for (const neighborId of this.#neighbors.get(memberId) ?? []) component.add(neighborId);
    }
    this.#resolveComponent([...component], changedEntries);
  }

  #connect(a: string, b: string): void {
    const neighborIds = this.#neighbors.get(a) ?? [];
    if (neighborIds.includes(b)) return;
    this.#neighbors.set(a, [...neighborIds, b]);
    this.#neighbors.set(b, [...(this.#neighbors.get(b) ?? []), a]);
  }

  #resolveUnlinkedRow(id: string, changedEntries: Entry[]): void {
    const row = this.#rows.get(id);
    if (!isLive(row)) return this.#resolveComponent([id], changedEntries);
    let entry = unlinkedEntryCache.get(row);
    if (!entry) unlinkedEntryCache.set(row, (entry = resolveEntry([row])));
    this.#entries.set(id, entry);
    changedEntries.push(entry);
  }

  #resolveComponent(ids: string[], changedEntries: Entry[]): void {
    const liveRows = ids.map((id) => this.#rows.get(id)).filter(isLive);
    const groups = partitionByLinks(liveRows);
    for (const id of ids) {
      const previous = this.#entries.get(id);
      if (previous?.id !== id || groups.some(([first]) => first.id === id)) continue;
      changedEntries.push({ ...previous, deleted: true });
    }
    for (const id of ids) if (!isLive(this.#rows.get(id))) this.#entries.delete(id);
    for (const group of groups) {
      const entry = resolveEntry(group);
      for (const { id } of group) this.#entries.set(id, entry);
      changedEntries.push(entry);
    }
  }
}

export function resolveEntries(rows: readonly StoredEntry[]): Entry[] {
  return new EntryTable(rows).listEntries();
}
