import { DEFAULT_PROFILE, type PersonalData, type Profile } from '../domain/profile.ts';
import type { ProfileSummary, SharedProfile, SyncAnswers, SyncPrompt, SyncState } from '../domain/sync.ts';
import { normalizeText } from '../util/text.ts';
import { resolveEntries } from './entry-table.ts';
import { getProfileRows, hasSharedHistory, type ProfileRows } from './profile-matching.ts';
import { isLive } from './resolve-entry.ts';
import { unionIds } from './sync-state.ts';

/** One device's copy of a profile. */
export interface Replica {
  profile: Profile;
  sharedIds: string[];
  rows: ProfileRows;
}

export function listReplicas(data: PersonalData, sharedProfiles: readonly SharedProfile[]): Replica[] {
  return data.profiles.flatMap((profile) => {
    const sharedIds = sharedProfiles.find(({ id }) => id === profile.id)?.sharedIds;
    return sharedIds && !profile.deleted ? { profile, sharedIds, rows: getProfileRows(data, profile.id) } : [];
  });
}

export function hasSharedId({ sharedIds }: Replica, ids: readonly string[]): boolean {
  return sharedIds.some((id) => ids.includes(id));
}

export function hasSameName(a: Replica, b: Replica): boolean {
  return normalizeText(a.profile.name) === normalizeText(b.profile.name);
}

function listUnmatched(replicas: readonly Replica[], others: readonly Replica[]): Replica[] {
  return replicas.filter((replica) => !others.some(({ sharedIds }) => hasSharedId(replica, sharedIds)));
}

function summarizeReplica({ profile: { id, name }, rows }: Replica): ProfileSummary {
  return { id, name, entryCount: resolveEntries(rows.entries).length };
}

function isUnclaimed({ profile, sharedIds, rows }: Replica): boolean {
  const isDefault = profile.id === DEFAULT_PROFILE.id && profile.name === DEFAULT_PROFILE.name;
  return isDefault && sharedIds.length === 1 && !rows.entries.some(isLive);
}

function linkReplica(local: Replica, incoming: Replica): void {
  local.sharedIds = unionIds(local.sharedIds, incoming.sharedIds);
}

/**
 * Adds the shared ids of each `incoming` replica to the `local` one that has the same user. Returns a prompt if neither
 * the data nor `answers` shows which that is.
 */
export function matchReplicas(
  local: readonly Replica[],
  incoming: readonly Replica[],
  { ignoredIds, deviceName }: SyncState,
  answers: SyncAnswers,
): SyncPrompt | undefined {
  // If the devices have a profile in common, each of them has been through this once already.
  const isFirstContact =
    listUnmatched(incoming, local).filter((replica) => !hasSharedId(replica, ignoredIds)).length === incoming.length;
  for (const replica of listUnmatched(local, incoming)) {
    const related = listUnmatched(incoming, local).find(({ rows }) => hasSharedHistory(replica.rows, rows));
    if (related) linkReplica(replica, related);
  }
  if (isFirstContact && local.length === 1 && incoming.length === 1 && isUnclaimed(local[0]))
    linkReplica(local[0], incoming[0]);

  const newReplicas = listUnmatched(incoming, local).filter((replica) => !hasSharedId(replica, ignoredIds));
  const unanswered: Extract<SyncPrompt, { kind: 'match' }>['profiles'] = [];
  for (const replica of listUnmatched(local, incoming)) {
    const candidates = newReplicas.filter((candidate) => isFirstContact || hasSameName(replica, candidate));
    if (candidates.length === 0) continue;
    const { profile } = replica;
    const answer = answers.matches?.find(({ localId }) => localId === profile.id);
    const match = candidates.find((candidate) => candidate.profile.id === answer?.incomingId);
    if (!answer) unanswered.push({ ...summarizeReplica(replica), candidates: candidates.map(summarizeReplica) });
    else if (match) linkReplica(replica, match);
    else if (candidates.some((candidate) => hasSameName(replica, candidate)))
      replica.profile = { ...profile, name: `${profile.name} (${deviceName})`, editedAt: profile.editedAt + 1 };
  }
  return unanswered.length > 0 ? { kind: 'match', profiles: unanswered } : undefined;
}
