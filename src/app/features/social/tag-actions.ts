import type { ItemMetadata } from '../../../domain/items.ts';
import { getTags, MAX_TAG_LENGTH, MAX_TAGS, normalizeTags, type Entry } from '../../../domain/profile.ts';
import { InputError } from '../../../util/errors.ts';
import { normalizeText } from '../../../util/text.ts';
import type { Library, Undo } from '../../services/library.svelte.ts';
import { SharingExclusions } from './share/exclusions.ts';

export interface TagGroup {
  tag: string;
  entries: Entry[];
}

/** Sorted by entry count, descending. */
export function groupEntriesByTag(entries: readonly Entry[]): TagGroup[] {
  const groups = new Map<string, TagGroup>();
  for (const entry of entries) {
    for (const tag of getTags(entry)) {
      if (!groups.get(normalizeText(tag))?.entries.push(entry))
        groups.set(normalizeText(tag), { tag, entries: [entry] });
    }
  }
  return [...groups.values()].sort((a, b) => b.entries.length - a.entries.length || a.tag.localeCompare(b.tag));
}

function validateTags(inputTags: readonly string[]): string[] | undefined {
  const tags = normalizeTags(inputTags);
  if (tags.length > MAX_TAGS) throw new InputError(`A title takes ${MAX_TAGS} tags at most.`);
  if (tags.some(({ length }) => length > MAX_TAG_LENGTH)) {
    throw new InputError(`A tag has ${MAX_TAG_LENGTH} letters at most. Put commas between tags.`);
  }
  return tags.length > 0 ? tags : undefined;
}

/** Tags are stored on entries, so an item that is not in the library first gets a `saved` entry. */
export async function setTags(
  library: Library,
  target: ItemMetadata | Entry,
  inputTags: readonly string[],
): Promise<Undo> {
  const spellings = new Map(groupEntriesByTag(library.entries).map(({ tag }) => [normalizeText(tag), tag]));
  const tags = validateTags(inputTags)?.map((tag) => spellings.get(normalizeText(tag)) ?? tag);
  if ('work' in target) {
    await new SharingExclusions(library).followTagEdit(target, tags ?? []);
    return library.setNotes(target, { tags });
  }
  if (!tags) return async () => undefined;
  const undoSave = library.findEntry(target) ? undefined : await library.setFeedback(target, { state: 'saved' });
  const undoTags = await library.setNotes(library.findEntry(target) as Entry, { tags });
  return () => undoTags().then(undoSave);
}

/** Changes many entries' tags in one transaction. */
async function updateAllTags(library: Library, getNewTags: (entry: Entry) => string[] | undefined): Promise<Undo> {
  const edits = library.entries.flatMap((entry) => {
    const tags = getNewTags(entry);
    return tags ? [[entry, { tags: validateTags(tags) }] as const] : [];
  });
  const exclusions = new SharingExclusions(library);
  for (const [entry, { tags = [] }] of edits) await exclusions.followTagEdit(entry, tags);
  return library.setNotesOfEntries(edits);
}

/** If `newName` is an existing tag, the two merge. If it is empty, the tag is removed from every entry. */
export async function renameTag(library: Library, oldName: string, newName: string): Promise<Undo> {
  await new SharingExclusions(library).followRenamedTag(oldName, validateTags(newName.split(',')) ?? []);
  const isRenamedTag = (tag: string): boolean => normalizeText(tag) === normalizeText(oldName);
  return updateAllTags(library, ({ tags }) =>
    tags?.some(isRenamedTag) ? tags.flatMap((tag) => (isRenamedTag(tag) ? newName.split(',') : tag)) : undefined,
  );
}
