import type { Profile } from '../../../domain/profile.ts';
import { getNextEditTime } from '../../../profile/entry-edits.ts';
import { InputError } from '../../../util/errors.ts';
import { normalizeText } from '../../../util/text.ts';
import type { Library } from '../../services/library.svelte.ts';
import { generateRandomId, validateName } from './form-values.ts';

const MAX_PROFILE_COUNT = 30;

function validateUniqueName(input: string, otherProfiles: readonly Profile[]): string {
  const name = validateName(input);
  if (otherProfiles.some((other) => !other.deleted && normalizeText(other.name) === normalizeText(name))) {
    throw new InputError(`There is a profile called ${name} already.`);
  }
  return name;
}

/** Creates an empty profile without activating it. Returns its id. */
export async function createProfile(library: Library, name: string): Promise<string> {
  const id = generateRandomId();
  await library.commit(async (reader, _activeId, now) => {
    const storedProfiles = await reader.getProfiles();
    if (storedProfiles.filter(({ deleted }) => !deleted).length >= MAX_PROFILE_COUNT) {
      throw new InputError(`A device holds ${MAX_PROFILE_COUNT} profiles at most.`);
    }
    return { profiles: [{ id, name: validateUniqueName(name, storedProfiles), editedAt: now }] };
  });
  return id;
}

export async function renameProfile(library: Library, id: string, name: string): Promise<void> {
  await library.commit(async (reader, _activeId, now) => {
    const storedProfiles = await reader.getProfiles();
    const target = storedProfiles.find((profile) => profile.id === id && !profile.deleted);
    const otherProfiles = storedProfiles.filter((profile) => profile !== target);
    return {
      profiles: target
        ? [{ id, name: validateUniqueName(name, otherProfiles), editedAt: getNextEditTime(target, now) }]
        : [],
    };
  });
}

/**
 * Storage also deletes the profile's rows. The tombstone has `editedAt` 0, so it loses every merge: a backup can
 * restore the profile, and the deletion never propagates to another device.
 */
export async function deleteProfile(library: Library, id: string): Promise<void> {
  await library.commit(async (reader, activeId) => {
    if (id === activeId || id === (await reader.getDeviceState()).activeProfile) {
      throw new InputError('This profile is in use. Switch to another one first.');
    }
    return { profiles: [{ id, name: '', editedAt: 0, deleted: true as const }] };
  });
}
