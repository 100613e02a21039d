import type { EntryMatch } from '../../domain/profile.ts';

/* eslint-disable svelte/prefer-svelte-reactivity -- One signal for all, since a library may hold 20,000 entries. */

/** Bidirectional index between entries and their matched items. */
export class EntryMatches {
  readonly #byEntry = new Map<string, EntryMatch>();
  readonly #byItem = new Map<string, string[]>();
  #version = $state(0);

  getMatch(entryId: string): EntryMatch | undefined {
    void this.#version;
    return this.#byEntry.get(entryId);
  }

  getEntryIds(itemId: string): readonly string[] {
    void this.#version;
    return this.#byItem.get(itemId) ?? [];
  }

  apply(matches: readonly EntryMatch[], reset: boolean): void {
    if (reset) for (const map of [this.#byEntry, this.#byItem]) map.clear();
    for (const match of matches) {
      const previousMatch = this.#byEntry.get(match.entryId);
      if (previousMatch?.status === 'matched') {
        const otherEntryIds = (this.#byItem.get(previousMatch.itemId) ?? []).filter((id) => id !== match.entryId);
        this.#byItem.set(previousMatch.itemId, otherEntryIds);
      }
      this.#byEntry.set(match.entryId, match);
      if (match.status === 'matched')
        this.#byItem.set(match.itemId, [...(this.#byItem.get(match.itemId) ?? []), match.entryId]);
    }
    this.#version++;
  }
}
