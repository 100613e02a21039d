import { DEFAULT_PROFILE, type Clock, type PersonalData, type Profile } from '../domain/profile.ts';
import { normalizeText } from '../util/text.ts';
import { isLive } from './resolve-entry.ts';

export type ProfileRows = Omit<PersonalData, 'profiles'>;

/** The local profile that a backup's profile is restored to. */
export interface RestoreTarget {
  /** The backup's profile, with its local id and name. */
  profile: Profile;
  /** The name of the local profile that might have the same user, if the data does not show it. */
  possibleOwner?: string;
}

export function getProfileRows(data: PersonalData, profileId: string, newId = profileId): ProfileRows {
  const selectRows = <Row extends { profileId: string }>(rows: Row[]): Row[] =>
    rows
      .filter((row) => row.profileId === profileId)
      .map((row) => (newId === profileId ? row : { ...row, profileId: newId }));
  return { entries: selectRows(data.entries), records: selectRows(data.records), imports: selectRows(data.imports) };
}

/** An operation's clock is unique, so two profiles share one only if one was copied from or merged with the other. */
export function hasSharedHistory(a: ProfileRows, b: ProfileRows): boolean {
  if (a.imports.some((log) => b.imports.some(({ id }) => id === log.id))) return true;
  const rowsById = new Map(a.entries.map((row) => [row.id, row]));
  return b.entries.some(({ id, assertions }) =>
    rowsById.get(id)?.assertions.some(({ clock }) => assertions.some((other) => other.clock === clock)),
  );
}

export function getUniqueName(name: string, profiles: readonly Profile[]): string {
  const usedNames = new Set(profiles.map((profile) => normalizeText(profile.name)));
  let uniqueName = name;
  for (let number = 2; usedNames.has(normalizeText(uniqueName)); number++) uniqueName = `${name} ${number}`;
  return uniqueName;
}

/**
 * Every device has a default profile with the same id, so that id is no evidence of one user. It is restored to a new
 * profile with the id `clock`, unless it shares history with a local one, the local default profile is empty, or
 * `isSameUser` is set.
 */
export function selectRestoreTarget(
  profile: Profile,
  backup: PersonalData,
  stored: PersonalData,
  { clock, isSameUser }: { clock: Clock; isSameUser?: boolean },
): RestoreTarget {
  const isDefault = profile.id === DEFAULT_PROFILE.id;
  const liveProfiles = stored.profiles.filter(({ deleted }) => !deleted);
  const sameIdProfile = liveProfiles.find(({ id }) => id === profile.id);
  if (profile.deleted || (sameIdProfile && !isDefault)) return { profile };

  const rows = getProfileRows(backup, profile.id);
  const relatedProfile = liveProfiles
    .filter(
      ({ id }) => id === profile.id || id === DEFAULT_PROFILE.id || !backup.profiles.some((other) => other.id === id),
    )
    .toSorted((a, b) => Number(b === sameIdProfile) - Number(a === sameIdProfile))
    .find(({ id }) => hasSharedHistory(getProfileRows(stored, id), rows));
  if (relatedProfile) return { profile: { ...profile, id: relatedProfile.id } };
  if (!sameIdProfile) return { profile };

  const isEmpty = !stored.entries.some((row) => row.profileId === profile.id && isLive(row));
  const isUnclaimed = isEmpty && [DEFAULT_PROFILE.name, profile.name].includes(sameIdProfile.name);
  if (isUnclaimed || rows.entries.length + rows.records.length === 0) return { profile };
  const possibleOwner = sameIdProfile.name;
  if (isSameUser) return { profile, possibleOwner };
  const name = getUniqueName(profile.name, liveProfiles);
  return { profile: { id: clock, name, editedAt: profile.editedAt + 1 }, possibleOwner };
}
