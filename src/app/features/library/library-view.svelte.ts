import { getActivityDate } from '../../../domain/diary.ts';
import type { Entry } from '../../../domain/profile.ts';
import { forEachBatched } from '../../../profile/batching.ts';
import { compareStrings } from '../../../profile/json.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { LiveQuery } from '../../services/live-query.svelte.ts';
import { EntryFacets, type FacetSelection } from './entry-facets.ts';
import { getTextKeys } from './entry-search.ts';

/** Sorts by `getKey`, which is called once per entry, and then by the latest edit. */
function sortByKey(entries: readonly Entry[], getKey: (entry: Entry) => string, direction: 1 | -1): Entry[] {
  return entries
    .map((entry) => ({ entry, key: getKey(entry), editedAt: entry.editedAt }))
    .sort((a, b) => direction * compareStrings(a.key, b.key) || b.editedAt - a.editedAt)
    .map(({ entry }) => entry);
}

/** A bucket sort in descending order of `getKey`, which has few distinct values. It retains the order within a bucket. */
function sortByBucket(entries: readonly Entry[], getKey: (entry: Entry) => number): Entry[] {
  return [...Map.groupBy(entries, getKey)].sort(([a], [b]) => b - a).flatMap(([, bucket]) => bucket);
}

const sortNewestFirst = (entries: readonly Entry[]): Entry[] =>
  sortByKey(entries, (entry) => getActivityDate(entry) ?? '', -1);

export const SORT_ORDERS = {
  recent: sortNewestFirst,
  title: (entries) => sortByKey(entries, (entry) => getTextKeys(entry).sortKey, 1),
  highest: (entries) => sortByBucket(sortNewestFirst(entries), ({ rating = -1 }) => rating),
  lowest: (entries) => sortByBucket(sortNewestFirst(entries), ({ rating = 6 }) => -rating),
  year: (entries) => sortByBucket(entries, ({ work }) => work.year ?? -1e6),
} satisfies Record<string, (entries: readonly Entry[]) => Entry[]>;

export const ENTRY_FILTERS = {
  all: () => true,
  diary: ({ viewings }) => viewings !== undefined,
  rated: ({ state }) => state === 'rated',
  seen: ({ state }) => state === 'seen',
  saved: ({ state }) => state === 'saved',
  dismissed: ({ state }) => state === 'dismissed',
  setAside: ({ setAside }) => setAside === true,
  unmatched: (entry) => (engine.getMatch(entry.id)?.status ?? 'matched') !== 'matched',
} satisfies Record<string, (entry: Entry) => boolean>;

export interface LibraryViewOptions extends FacetSelection {
  shelf: keyof typeof ENTRY_FILTERS;
  order: keyof typeof SORT_ORDERS;
  search: string;
}

export interface LibraryView {
  /** Undefined while the text keys that the options need are being computed. */
  readonly entries: readonly Entry[] | undefined;
  readonly facets: EntryFacets;
}

const yieldToEventLoop = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * The entries to list. An edit does not move its row: entries are sorted again only when `order` changes or rows are
 * added. Call it during component initialization.
 */
export function createLibraryView(getOptions: () => LibraryViewOptions): LibraryView {
  const attributesQuery = new LiveQuery(() => engine.queries.library.getEntryAttributes());
  const facets = $derived(new EntryFacets(attributesQuery.value));

  let hasTextKeys = $state(false);
  void library.whenReady
    .then(() => forEachBatched(library.entries, { yieldToEventLoop }, getTextKeys))
    .then(() => (hasTextKeys = true));

  let lastSort = { order: '', ids: [] as string[] };
  const order = $derived(getOptions().order);
  const sorted = $derived.by(() => {
    if (order === lastSort.order) {
      const retained = lastSort.ids
        .map((id) => library.getEntry(id))
        .filter((entry, index): entry is Entry => entry?.id === lastSort.ids[index]);
      if (retained.length === library.entries.length) return retained;
    }
    const sortedEntries = SORT_ORDERS[order](library.entries);
    lastSort = { order, ids: sortedEntries.map(({ id }) => id) };
    return sortedEntries;
  });
  const entries = $derived.by(() => {
    const options = getOptions();
    const { shelf: filterName, search } = options;
    if ((search || order === 'title') && !hasTextKeys) return undefined;
    return facets.filterEntries(
      filterName === 'all' ? sorted : sorted.filter(ENTRY_FILTERS[filterName]),
      options,
      search,
    );
  });
  return {
    get entries() {
      return entries;
    },
    get facets() {
      return facets;
    },
  };
}
