import { DEFAULT_PROFILE, type Profile } from '../domain/profile.ts';
import type { SyncState } from '../domain/sync.ts';
import { compareStrings } from './json.ts';

export function unionIds(...lists: (readonly string[])[]): string[] {
  return [...new Set(lists.flat())].sort();
}

/**
 * Moves the shared ids of deleted profiles to `ignoredIds`. It must run before a restore reuses a deleted profile's id,
 * which may be for another user.
 */
export function unshareDeletedProfiles(state: SyncState, profiles: readonly Profile[]): SyncState {
  const liveIds = new Set(profiles.filter(({ deleted }) => !deleted).map(({ id }) => id));
  const deletedProfiles = state.profiles.filter(({ id }) => !liveIds.has(id));
  return {
    ...state,
    profiles: state.profiles.filter(({ id }) => liveIds.has(id)),
    ignoredIds: unionIds(state.ignoredIds, ...deletedProfiles.map(({ sharedIds }) => sharedIds)),
  };
}

/** Gives each new profile a shared id: its own, or `randomId` for the default profile, whose id is not unique. */
export function assignSharedIds(state: SyncState, profiles: readonly Profile[], randomId: string): SyncState {
  const current = unshareDeletedProfiles(state, profiles);
  const newProfiles = profiles
    .filter(({ id, deleted }) => !deleted && current.profiles.every((shared) => shared.id !== id))
    .map(({ id }) => ({ id, sharedIds: [id === DEFAULT_PROFILE.id ? randomId : id] }));
  return { ...current, profiles: [...current.profiles, ...newProfiles].sort((a, b) => compareStrings(a.id, b.id)) };
}

/** Makes the next sync merge each peer's current file again. */
export function clearFileHashes(state: SyncState): SyncState {
  return { ...state, peers: state.peers.map(({ fileHash, ...peer }) => peer) };
}
