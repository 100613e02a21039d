import type { ItemMetadata } from '../../domain/items.ts';
import type { Entry, EntryAnnotations, Feedback, StoredEntry } from '../../domain/profile.ts';
import { getUndoneImportIds } from '../../profile/assertions.ts';
import { formatClock, getLatestClockTime } from '../../profile/clock.ts';
import {
  cloneAsJson,
  linkGroups,
  removeEntry,
  removeRating,
  separateRows,
  setAnnotations,
  setFeedback,
  undoEdit,
  type EntryEdit,
} from '../../profile/entry-edits.ts';
import { resolveEntries } from '../../profile/entry-table.ts';
import { computeEntryId, isRedirected } from '../../profile/identity.ts';
import { isJsonEqual } from '../../profile/json.ts';
import { getMemberIds, isLive, isSameFeedback } from '../../profile/resolve-entry.ts';
import type { TransactionReader } from '../../storage/profile-database.ts';
import { ProfileState } from './profile-state.svelte.ts';

/** Retracts an edit. Later edits are retained. */
export type Undo = () => Promise<void>;

interface EditOptions {
  /** The edit must not be retracted, so a later repeated edit does not return its undo. */
  skipsUndo?: true;
  skipsReminder?: true;
}

const createEmptyRow = (profileId: string, id: string): StoredEntry => ({ id, profileId, assertions: [] });

function readRows(reader: TransactionReader, profileId: string, ids: readonly string[]): Promise<StoredEntry[]> {
  return Promise.all(
    ids.map(async (id) => (await reader.get('entries', profileId, id)) ?? createEmptyRow(profileId, id)),
  );
}

/** Adds the edits of entries, and their undos, to the active profile's state. */
export class Library extends ProfileState {
  #lastEdit?: { key: string; undo: Undo };
  #pendingEntries: readonly Entry[] = $state.raw([]);

  /** The expected results of the `setFeedback` calls that have neither committed nor failed yet. */
  get pendingEntries(): Entry[] {
    return this.#pendingEntries.filter((entry) => {
      const committedEntry = this.getEntry(entry.id);
      return entry.profileId === this.profileId && !(committedEntry && isSameFeedback(committedEntry, entry));
    });
  }

  /** The entry that `setFeedback(work)` edits. Only the engine resolves entries with another spelling of the title. */
  findEntry(work: ItemMetadata): Entry | undefined {
    return this.getEntry(this.#findEntryId(work));
  }

  /** Returns the entries that `setFeedback` would produce from the rows in memory. Writes nothing. */
  previewFeedback(target: ItemMetadata | Entry, feedback: Feedback): Entry[] {
    const { profileId, work, rowIds } = this.#locateRows(cloneAsJson(target), this.profileId);
    const rows = rowIds.map((id) => this.getRow(id) ?? createEmptyRow(profileId, id));
    const now = this.now();
    const clock = formatClock(Math.max(now, getLatestClockTime({ entries: rows }) + 1), '');
    return resolveEntries([...rows, ...setFeedback({ rows, work, clock, now }, feedback)]);
  }

  async setFeedback(target: ItemMetadata | Entry, feedback: Feedback): Promise<Undo> {
    const entries = this.previewFeedback(target, feedback);
    this.#pendingEntries = [...this.#pendingEntries, ...entries];
    try {
      return await this.editEntry(target, (context) => setFeedback(context, feedback));
    } finally {
      this.#pendingEntries = this.#pendingEntries.filter((entry) => !entries.includes(entry));
    }
  }

  remove(target: Entry): Promise<Undo> {
    return this.editEntry(target, removeEntry);
  }

  /** The entry remains if it has anything other than manual ratings. */
  removeRating(target: Entry): Promise<Undo> {
    return this.editEntry(target, removeRating);
  }

  /** Shows the linked rows of `target` as separate entries, and prevents them from being linked again. */
  separate(target: Entry): Promise<Undo> {
    return this.editEntry(target, separateRows);
  }

  /** Links the entries of each group, which match one catalog item, unless their ids conflict or the user separated them. */
  async linkEntries(groups: readonly (readonly Entry[])[]): Promise<void> {
    const createLinkedRows = (clock: string): StoredEntry[] =>
      groups
        // An entry that has changed since it was matched may match another item now.
        .filter((group) => group.every((entry) => this.getEntry(entry.id) === entry))
        .map((group) =>
          group.map((entry) =>
            getMemberIds(entry)
              .map((id) => this.getRow(id))
              .filter(isLive),
          ),
        )
        .flatMap((group) => linkGroups(group, clock));
    if (createLinkedRows('').length === 0) return;
    await this.commit(async (reader, _profileId, now) => {
      const linkedRows = createLinkedRows(await reader.createClock(now));
      const storedRows = await Promise.all(linkedRows.map(({ id, profileId }) => reader.get('entries', profileId, id)));
      const entries = linkedRows.filter(({ id }, index) => isJsonEqual(storedRows[index], this.getRow(id)));
      return { entries, skipsReminder: true as const };
    });
  }

  setExcluded(target: Entry, isExcluded: boolean): Promise<Undo> {
    return this.setNotes(target, { setAside: isExcluded || undefined });
  }

  /** An undefined `correction` restores automatic matching. */
  correctMatch(target: Entry, correction: Entry['correction'], rejected?: ItemMetadata[]): Promise<Undo> {
    return this.setNotes(target, { correction, rejected });
  }

  /** Applies the difference between `target` and `notes`. An undefined value clears that note. */
  setNotes(target: Entry, notes: EntryAnnotations): Promise<Undo> {
    return this.setNotesOfEntries([[target, notes]]);
  }

  /** Like `setNotes` for each pair, in one transaction. */
  setNotesOfEntries(changes: readonly (readonly [Entry, EntryAnnotations])[]): Promise<Undo> {
    return this.#editEntries(
      changes.map(([target, notes]) => {
        const [displayed, snapshot] = [cloneAsJson(target), { ...notes, ...cloneAsJson(notes) }];
        return { target, edit: (context) => setAnnotations(context, displayed, snapshot) };
      }),
    );
  }

  #findEntryId(work: ItemMetadata): string {
    for (let collisionCount = 0; ; collisionCount++) {
      const id = computeEntryId(work, collisionCount);
      if (!isRedirected({ work, correction: this.getEntry(id)?.correction })) return id;
    }
  }

  #locateRows(
    target: ItemMetadata | Entry,
    activeProfileId: string,
  ): { profileId: string; work: ItemMetadata; rowIds: string[] } {
    const { id, profileId, work } =
      'work' in target ? target : { id: this.#findEntryId(target), profileId: activeProfileId, work: target };
    const entry = profileId === this.profileId ? this.getEntry(id) : undefined;
    return { profileId, work, rowIds: entry ? getMemberIds(entry) : [id] };
  }

  editEntry(target: ItemMetadata | Entry, edit: EntryEdit, options?: EditOptions): Promise<Undo> {
    return this.#editEntries([{ target, edit }], options);
  }

  async #editEntries(
    edits: { target: ItemMetadata | Entry; edit: EntryEdit }[],
    { skipsUndo, skipsReminder }: EditOptions = {},
  ): Promise<Undo> {
    const targets = edits.map(({ target }) => cloneAsJson(target));
    const { entries, previousRows, clock } = await this.commit(async (reader, activeId, now) => {
      const clock = await reader.createClock(now);
      const results = await Promise.all(
        targets.map(async (target, index) => {
          const { profileId, work, rowIds } = this.#locateRows(target, activeId);
          const rows = await readRows(reader, profileId, rowIds);
          return { rows, editedRows: edits[index].edit({ rows, work, clock, now }) };
        }),
      );
      const previousRows = results.flatMap(({ rows }) => rows);
      return { entries: results.flatMap(({ editedRows }) => editedRows), previousRows, clock, skipsReminder };
    });
    const key = previousRows.map(({ id, profileId }) => profileId + id).join();
    // A repeated edit, as from a double click, changes nothing. Its undo is that of the first.
    if (entries.length === 0) return this.#lastEdit?.key === key ? this.#lastEdit.undo : async () => undefined;

    const undo = async (): Promise<void> => {
      if (this.#lastEdit?.undo === undo) this.#lastEdit = undefined;
      const [{ profileId }] = entries;
      const previousById = Object.fromEntries(previousRows.map((row) => [row.id, row]));
      await this.commit(async (reader, _activeId, now) => {
        const undoClock = await reader.createClock(now);
        const undoneImportIds = getUndoneImportIds(await reader.getAll('imports', profileId));
        const currentRows = await readRows(
          reader,
          profileId,
          entries.map(({ id }) => id),
        );
        return {
          entries: currentRows
            .filter(({ assertions }) => assertions.length > 0)
            .map((row) => undoEdit(row, previousById[row.id], clock, undoClock, undoneImportIds)),
        };
      });
    };
    if (!skipsUndo) this.#lastEdit = { key, undo };
    return undo;
  }
}
