import { DEFAULT_PROFILE, type Clock, type PersonalData } from '../domain/profile.ts';
import type { SyncAnswers, SyncContent, SyncPrompt, SyncState } from '../domain/sync.ts';
import { compareStrings, isJsonEqual } from './json.ts';
import { mergeProfile, selectLatestRow, type RestoreOptions } from './plan-restore.ts';
import { getProfileRows, getUniqueName } from './profile-matching.ts';
import { hasSameName, hasSharedId, listReplicas, matchReplicas, type Replica } from './sync-matching.ts';
import { unionIds } from './sync-state.ts';

export interface SyncOptions {
  now: number;
  /** Must sort after every clock in the file and on the device. */
  clock: Clock;
  answers: SyncAnswers;
}

export interface SyncPlan<Changes = PersonalData> {
  /** The rows to write. */
  changes: Changes;
  /** The local profiles to delete, each with the one that now holds its rows. */
  combinedProfiles: { id: string; targetId: string }[];
  state: SyncState;
}

function upsertRows<Row extends { id: string }>(rows: Row[], changedRows: Row[]): Row[] {
  return [...new Map([...rows, ...changedRows].map((row) => [row.id, row])).values()];
}

async function mergeReplica(target: Replica, source: Replica, options: RestoreOptions): Promise<void> {
  const { id } = target.profile;
  const sourceRows = getProfileRows({ profiles: [], ...source.rows }, source.profile.id, id);
  const { entries, records, imports } = await mergeProfile(target.rows, sourceRows, options);
  target.profile = selectLatestRow(target.profile, { ...source.profile, id });
  target.sharedIds = unionIds(target.sharedIds, source.sharedIds);
  target.rows = {
    entries: upsertRows(target.rows.entries, entries),
    records: upsertRows(target.rows.records, records),
    imports: upsertRows(target.rows.imports, imports),
  };
}

/** The order of the shared ids selects the profile to rename, so that two devices do not each rename a different one. */
function renameDuplicates(replicas: readonly Replica[]): void {
  const sorted = replicas.toSorted((a, b) => compareStrings(a.sharedIds[0], b.sharedIds[0]));
  for (const [index, replica] of sorted.entries()) {
    if (!sorted.slice(0, index).some((other) => hasSameName(replica, other))) continue;
    const { profile } = replica;
    const name = getUniqueName(
      profile.name,
      sorted.map((other) => other.profile),
    );
    replica.profile = { ...profile, name, editedAt: profile.editedAt + 1 };
  }
}

/** A merge retains the identity of each row that it does not change. */
function listChanges(stored: PersonalData, replicas: readonly Replica[]): PersonalData {
  const storedRows = new Set<object>([...stored.entries, ...stored.records, ...stored.imports]);
  const isChanged = (row: object): boolean => !storedRows.has(row);
  return {
    profiles: replicas
      .map(({ profile }) => profile)
      .filter((profile) => !stored.profiles.some((other) => isJsonEqual(other, profile))),
    entries: replicas.flatMap(({ rows }) => rows.entries.filter(isChanged)),
    records: replicas.flatMap(({ rows }) => rows.records.filter(isChanged)),
    imports: replicas.flatMap(({ rows }) => rows.imports.filter(isChanged)),
  };
}

/** Merges another device's file into `stored`. Each live profile of `stored` must have shared ids in `state`. */
export async function planSync(
  stored: PersonalData,
  state: SyncState,
  { header, backup }: SyncContent,
  { now, clock, answers }: SyncOptions,
): Promise<SyncPlan | { prompt: SyncPrompt }> {
  // The default profile is first, so that it is never the one that combining deletes.
  let local = listReplicas(stored, state.profiles).toSorted(
    (a, b) => Number(b.profile.id === DEFAULT_PROFILE.id) - Number(a.profile.id === DEFAULT_PROFILE.id),
  );
  const incoming = listReplicas(backup, header.profiles);
  const prompt = matchReplicas(local, incoming, state, answers);
  if (prompt) return { prompt };

  const clockSkewMs = Math.max(0, Date.parse(backup.createdAt) - now);
  const combinedProfiles: SyncPlan['combinedProfiles'] = [];
  let { ignoredIds } = state;
  for (const replica of incoming) {
    const matches = local.filter(({ sharedIds }) => hasSharedId(replica, sharedIds));
    if (matches.length > 1 && !answers.shouldCombine)
      return { prompt: { kind: 'combine', names: matches.map(({ profile }) => profile.name) } };
    if (matches.length === 0 && hasSharedId(replica, ignoredIds)) {
      ignoredIds = unionIds(ignoredIds, replica.sharedIds);
      continue;
    }
    if (matches.length === 0) {
      const profile = { ...replica.profile, id: replica.sharedIds[0] };
      matches.push({ profile, sharedIds: [], rows: { entries: [], records: [], imports: [] } });
      local.push(matches[0]);
    }
    const [target, ...duplicates] = matches;
    for (const duplicate of duplicates) {
      await mergeReplica(target, duplicate, { now, clock });
      combinedProfiles.push({ id: duplicate.profile.id, targetId: target.profile.id });
    }
    local = local.filter((other) => !duplicates.includes(other));
    await mergeReplica(target, replica, { now, clock, clockSkewMs });
  }
  renameDuplicates(local);

  const newKeys = header.keys.filter((key) => state.keys.every(({ identity }) => identity !== key.identity));
  const profiles = local
    .map(({ profile: { id }, sharedIds }) => ({ id, sharedIds }))
    .sort((a, b) => compareStrings(a.id, b.id));
  return {
    changes: listChanges(stored, local),
    combinedProfiles,
    state: { ...state, keys: [...state.keys, ...newKeys], profiles, ignoredIds },
  };
}
