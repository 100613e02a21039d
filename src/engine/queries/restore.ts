import type { MatchedItem } from '../../domain/import.ts';
import { getItemMetadata, type ItemMetadata } from '../../domain/items.ts';
import type { Session } from '../session.ts';

/** Queries for restoring a backup. */
export function createRestoreQueries({ catalog, matcher }: Session) {
  return {
    matchItems: (metadataList: ItemMetadata[]): (MatchedItem | undefined)[] =>
      metadataList.map((metadata) => {
        const item = matcher.findItem(metadata);
        return item === undefined ? undefined : { id: catalog.items.ids[item], work: getItemMetadata(catalog, item) };
      }),
  };
}
