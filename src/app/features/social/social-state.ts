import type { MemberSource } from '../../../domain/social.ts';
import { resolveEntries } from '../../../profile/entry-table.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { loadEligibilityRules } from '../find/eligibility-rules.svelte.ts';
import { ContactStore, type GroupSelection } from './contact-store.ts';

export const socialClient = engine.queries.social;
export const contactStore = new ContactStore(library);

/** Other profiles' entries as JSON, which transfers to the engine much faster than objects do. */
const entryJsonCache = new Map<string, Promise<string>>();

library.database.subscribe((event) => {
  if (event.type !== 'changed') entryJsonCache.clear();
  else {
    for (const { profileId } of event.changes.entries ?? []) entryJsonCache.delete(profileId);
    for (const { id } of event.changes.profiles ?? []) entryJsonCache.delete(id);
  }
});

async function readEntriesAsJson(profileId: string): Promise<string> {
  try {
    const entries = await library.database.read((reader) => reader.getAll('entries', profileId));
    return JSON.stringify(resolveEntries(entries));
  } catch (error) {
    entryJsonCache.delete(profileId);
    throw error;
  }
}

async function loadProfileSource(id: string, name: string): Promise<MemberSource> {
  if (id === library.profileId) return { name, from: 'library' };
  const text = entryJsonCache.get(id) ?? readEntriesAsJson(id);
  entryJsonCache.set(id, text);
  return { name, from: 'entries', text: await text, rules: await loadEligibilityRules(id) };
}

/** The members of `selection` that still exist. */
export function getGroupMembers(
  selection: GroupSelection,
): { name: string; loadSource: () => Promise<MemberSource> }[] {
  return [
    ...library.profiles
      .filter(({ id }) => selection.profiles.includes(id))
      .map(({ id, name }) => ({ name, loadSource: () => loadProfileSource(id, name) })),
    ...contactStore.all
      .filter(({ id }) => selection.companions.includes(id))
      .map(({ name, text }) => ({ name, loadSource: async () => ({ name, from: 'taste' as const, text }) })),
  ];
}
