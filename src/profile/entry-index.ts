import type { MatchedItem } from '../domain/import.ts';
import type { ExternalIds, ItemMetadata } from '../domain/items.ts';
import type { Entry } from '../domain/profile.ts';
import { getTitleKey, tokenizeTitle } from '../util/text.ts';
import { getIdKeys, getTitleKeys, hasIdConflict } from './identity.ts';

/** Prevents quadratic time on a file of identical titles. Further entries are still found by id. */
const MAX_BUCKET_SIZE = 32;

/** Returns the id of the catalog item that an entry is matched to, if the caller has one. */
export type ItemIdResolver = (entryId: string) => string | undefined;

interface IndexedEntry {
  entry: Pick<Entry, 'id' | 'work' | 'correction'>;
  /** Accumulates the ids of all metadata matched to this entry. */
  ids: ExternalIds;
}

function hasMetadataConflict(a: ItemMetadata, b: ItemMetadata): boolean {
  if (a.year !== undefined && b.year !== undefined && a.year !== b.year) return true;
  if (!a.creators?.length || !b.creators?.length) return false;
  const names = new Set(a.creators.flatMap(tokenizeTitle));
  return !b.creators.flatMap(tokenizeTitle).some((name) => name.length > 1 && names.has(name));
}

/** The entry's metadata after any correction. */
export function getEffectiveMetadata({ correction, work: metadata }: Pick<Entry, 'correction' | 'work'>): ItemMetadata {
  return typeof correction === 'object' ? correction : metadata;
}

/** Finds an entry with the kind and title of `metadata`, and no other year or creator. Either may be unknown. */
export function findEntryByTitle(entries: readonly Entry[], metadata: ItemMetadata): Entry | undefined {
  // A typed title often omits the leading article.
  const getKey = (title: string): string => getTitleKey(title.replace(/^(?:the|an?) /i, ''));
  const titleKey = getKey(metadata.title);
  return entries.find((entry) => {
    const other = getEffectiveMetadata(entry);
    return other.kind === metadata.kind && getKey(other.title) === titleKey && !hasMetadataConflict(metadata, other);
  });
}

/** Finds the entry for an item across title variants. */
export class EntryIndex {
  readonly #byKey = new Map<string, IndexedEntry[]>();

  add(entry: IndexedEntry['entry'], itemId?: string): void {
    const metadata = getEffectiveMetadata(entry);
    const keys = [...getIdKeys(metadata), ...getTitleKeys(metadata)];
    this.#insert({ entry, ids: { ...entry.work.ids, ...metadata.ids } }, keys, itemId);
  }

  /**
   * Finds the entry for `metadata` and adds `metadata.ids` to it, so that an item with the same title and other ids does
   * not match it too. If there is none, `metadata` is added as the entry `newId`.
   */
  claim(metadata: ItemMetadata, item?: MatchedItem, newId?: string): string | undefined {
    const [idKeys, titleKeys] = [getIdKeys(metadata), getTitleKeys(metadata)];
    const hasCompatibleIds = ({ ids }: IndexedEntry): boolean => !hasIdConflict(metadata.ids, ids);
    const isSameItem = (indexed: IndexedEntry): boolean => !(item && hasIdConflict(item.work.ids, indexed.ids));
    const match =
      this.#find(idKeys, hasCompatibleIds) ??
      this.#find(
        titleKeys,
        (indexed) => hasCompatibleIds(indexed) && !hasMetadataConflict(metadata, getEffectiveMetadata(indexed.entry)),
      ) ??
      (item &&
        this.#find(
          [`item|${item.id}`, ...getIdKeys(item.work)],
          (indexed) => hasCompatibleIds(indexed) && isSameItem(indexed),
        ));
    if (match) match.ids = { ...metadata.ids, ...match.ids };
    else if (newId !== undefined)
      this.#insert({ entry: { id: newId, work: metadata }, ids: metadata.ids }, [...idKeys, ...titleKeys], item?.id);
    return match?.entry.id;
  }

  #insert(indexed: IndexedEntry, keys: string[], itemId: string | undefined): void {
    if (itemId !== undefined) keys.push(`item|${itemId}`);
    for (const key of keys) {
      const bucket = this.#byKey.get(key);
      if (!bucket) this.#byKey.set(key, [indexed]);
      else if (bucket.length < MAX_BUCKET_SIZE) bucket.push(indexed);
    }
  }

  #find(keys: string[], isMatch: (indexed: IndexedEntry) => boolean): IndexedEntry | undefined {
    for (const key of keys) {
      const match = this.#byKey.get(key)?.find(isMatch);
      if (match) return match;
    }
    return undefined;
  }
}
