import type { Entry } from '../../domain/profile.ts';
import type { ItemDetails } from '../../engine/queries/recommendations.ts';
import { engine } from './engine.svelte.ts';
import { library } from './library-instance.ts';
import { LiveQuery } from './live-query.svelte.ts';
import { preferences } from './preferences.ts';

export const recommendationClient = engine.queries.recommendations;
export const titleSearchClient = engine.queries.titleSearch;

/** A live query for an item's prediction and reasons. */
export function createItemDetailsQuery(getItemId: () => string | undefined): LiveQuery<ItemDetails | undefined> {
  return new LiveQuery(() => {
    const id = getItemId();
    return id === undefined ? undefined : recommendationClient.getDetails({ id }, preferences.model.value);
  });
}

/** The user's entry for `itemId`, under any spelling of its title. */
export function findEntryByItemId(itemId: string): Entry | undefined {
  const entryId = engine.getEntryId(itemId);
  return entryId === undefined ? undefined : library.getEntry(entryId);
}

export function getEntryItemId(entry: Entry): string | undefined {
  const match = engine.getMatch(entry.id);
  return match?.status === 'matched' ? match.itemId : undefined;
}
