import type { ItemMetadata } from '../../domain/items.ts';
import type { Feedback } from '../../domain/profile.ts';
import { findEntryByTitle } from '../../profile/entry-index.ts';
import { InputError } from '../../util/errors.ts';
import { engine } from './engine.svelte.ts';
import { library } from './library-instance.ts';
import type { Undo } from './library.svelte.ts';
import { findEntryByItemId } from './recommendations.ts';

export const matchingClient = engine.queries.matching;

/** Adds a title that the user typed. Throws an `InputError` if the library has the item under any spelling. */
export async function addManualEntry(work: ItemMetadata, feedback: Feedback): Promise<Undo> {
  const { isCertain, candidates } = await matchingClient.findCandidates(work);
  const item = isCertain ? candidates[0] : undefined;
  const existing = (item && findEntryByItemId(item.id)) ?? findEntryByTitle(library.entries, work);
  if (existing) throw new InputError(`${existing.work.title} is already in your library. Nothing was changed.`);
  return library.setFeedback(item?.work ?? work, feedback);
}
