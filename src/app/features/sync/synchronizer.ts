import { bytesToHex, randomBytes } from '@noble/hashes/utils.js';
import { deserializeBackup, type SerializedBackup } from '../../../domain/import.ts';
import {
  MAX_SYNC_FILE_MEGABYTES,
  type SyncAnswers,
  type SyncKey,
  type SyncPrompt,
  type SyncRejection,
  type SyncState,
} from '../../../domain/sync.ts';
import type { DecryptedFile } from '../../../jobs/sync.ts';
import { getClockTime } from '../../../profile/clock.ts';
import { hashKey } from '../../../profile/identity.ts';
import { isJsonEqual, serializeCanonicalJson, stripUndefined } from '../../../profile/json.ts';
import { assignSharedIds } from '../../../profile/sync-state.ts';
import type { runSyncJob } from '../../../rpc/sync-worker.ts';
import type { DeviceState } from '../../../storage/device-state.ts';
import type { ChangeSet, ProfileDatabase } from '../../../storage/profile-database.ts';
import { toJsonBlobsAsync } from '../../../util/transfer.ts';
import { getFileName, getSentFileName, isTemporaryFileName, parseDeviceId } from './file-names.ts';
import { loadIntoMemory, MAX_FILE_COUNT, type SyncDirectory } from './sync-directory.ts';

const MAX_MERGE_ATTEMPTS = 3;

export type FileProblem = SyncRejection | 'stale' | 'copy' | 'incomplete' | 'unreadable' | 'excess';

/** `deferred`: the library was edited during every attempt to merge. */
type MergeResult =
  | { status: FileProblem | 'own' | 'unchanged' | 'deferred' }
  | { status: 'merged'; deviceName: string }
  | { status: 'prompt'; deviceName: string; prompt: SyncPrompt };

export type FileOutcome = MergeResult & { name: string; file?: File };

export interface MergeOptions {
  /** The answers to the prompt of the file `fileName`. */
  response?: { fileName: string; answers: SyncAnswers };
  /** Unwrapped from a foreign file. It is stored only if that file is merged. */
  extraKeys?: SyncKey[];
}

/** Sync was stopped, or the library was erased, during an operation. */
export class SyncStoppedError extends Error {}

interface SyncSnapshot {
  state: SyncState;
  writeCount: number;
}

type FileVersion = Pick<SyncState, 'deviceId' | 'sequence'>;

interface PendingFile {
  file: File;
  hash: string;
  content: DecryptedFile;
}

function generateId(): string {
  return bytesToHex(randomBytes(8));
}

async function computeFileHash(file: Blob): Promise<string> {
  return bytesToHex(new Uint8Array(await crypto.subtle.digest('SHA-256', await file.arrayBuffer())));
}

function isOlder(a: FileVersion, b: FileVersion): boolean {
  return a.deviceId === b.deviceId && a.sequence < b.sequence;
}

function requireSnapshot({ sync, tally }: DeviceState): SyncSnapshot {
  if (!sync) throw new SyncStoppedError('Sync is turned off on this device.');
  return { state: sync, writeCount: tally?.writes ?? 0 };
}

function computeContentKey({ state: { deviceId, deviceName, keys, profiles }, writeCount }: SyncSnapshot): string {
  return hashKey(serializeCanonicalJson([writeCount, deviceId, deviceName, keys, profiles]));
}

/**
 * Merges other devices' files and creates this device's. A merge that changes no row does not change this device's file,
 * so rewrites end when the devices agree. The caller must exclude concurrent calls, also from other tabs.
 */
export class Synchronizer {
  readonly #database: ProfileDatabase;
  readonly #runJob: typeof runSyncJob;
  readonly #now: () => number;
  /** By file hash, key count and device id, so that a file that cannot be merged is decrypted only once. */
  readonly #skippedFiles = new Map<string, FileProblem>();
  #ownFile?: { hash: string; contents: Blob };

  constructor(database: ProfileDatabase, runJob: typeof runSyncJob, now: () => number = Date.now) {
    this.#database = database;
    this.#runJob = runJob;
    this.#now = now;
  }

  /** Has no effect if sync is already on. */
  async start(key: SyncKey, deviceName: string, syncDirectory?: FileSystemDirectoryHandle): Promise<void> {
    const sync = {
      deviceId: generateId(),
      deviceName,
      sequence: 0,
      keys: [key],
      profiles: [],
      peers: [],
      ignoredIds: [],
    };
    await this.#database.write(async (reader) =>
      (await reader.getDeviceState()).sync ? {} : { device: { sync, syncDirectory } },
    );
  }

  async stop(): Promise<void> {
    await this.#database.write(async () => ({ device: { sync: undefined, syncDirectory: undefined } }));
    this.#skippedFiles.clear();
    this.#ownFile = undefined;
  }

  async updateState(update: (state: SyncState) => SyncState): Promise<void> {
    await this.#database.write(async (reader) => ({
      device: { sync: update(requireSnapshot(await reader.getDeviceState()).state) },
    }));
  }

  /** Merges every other device's file in `directory`, and then writes this device's if it is missing or outdated. */
  async syncDirectory(directory: SyncDirectory, options: MergeOptions = {}): Promise<FileOutcome[]> {
    const outcomes: FileOutcome[] = [];
    const files: File[] = [];
    for (const name of (await directory.listNames()).sort()) {
      if (isTemporaryFileName(name)) outcomes.push({ name, status: 'incomplete' });
      else if (!parseDeviceId(name)) outcomes.push({ name, status: 'copy' });
      else {
        await directory.readFile(name).then(
          (file) => files.push(file),
          () => outcomes.push({ name, status: 'unreadable' }),
        );
      }
    }
    const ownName = getFileName((await this.#readSnapshot()).state.deviceId);
    files.sort((a, b) => Number(b.name === ownName) - Number(a.name === ownName) || b.lastModified - a.lastModified);
    for (const { name } of files.splice(MAX_FILE_COUNT)) outcomes.push({ name, status: 'excess' });
    outcomes.push(...(await this.mergeFiles(files, options)));

    const { state } = await this.#readSnapshot();
    const name = getFileName(state.deviceId);
    const existing = outcomes.find((outcome) => outcome.name === name);
    // Otherwise the other devices would prompt for the same decision.
    if (!existing && outcomes.some(({ status }) => status === 'prompt')) return outcomes;
    if (existing?.status === 'own' && existing.file && state.ownFile)
      this.#ownFile = { hash: state.ownFile.hash, contents: existing.file };
    const { contents } = await this.#updateOwnFile();
    if (contents !== existing?.file) await directory.writeFile(name, contents);
    // `createFileToSend` also makes the file in the directory stale.
    return outcomes.filter((outcome) => outcome.name !== name || outcome.status !== 'stale');
  }

  async mergeFiles(files: readonly File[], { response, extraKeys = [] }: MergeOptions = {}): Promise<FileOutcome[]> {
    const outcomes: FileOutcome[] = [];
    const pendingFiles: PendingFile[] = [];
    for (const source of files) {
      const file = await loadIntoMemory(source).catch(() => undefined);
      const result = file ? await this.#readFile(file, extraKeys) : 'unreadable';
      if (typeof result === 'string') outcomes.push({ name: source.name, file, status: result });
      else pendingFiles.push(result);
    }
    // The first prompt then offers the most profiles. Its answers usually settle the other files.
    pendingFiles.sort((a, b) => b.content.header.profiles.length - a.content.header.profiles.length);
    for (const pendingFile of pendingFiles) {
      const { file, content } = pendingFile;
      const isSuperseded = pendingFiles.some((other) => isOlder(content.header, other.content.header));
      if (isSuperseded) outcomes.push({ name: file.name, file, status: 'stale' });
      else {
        const outcome = await this.#mergeFile(pendingFile, file.name === response?.fileName ? response.answers : {});
        outcomes.push({ name: file.name, file, ...outcome });
      }
    }
    return outcomes;
  }

  async createFileToSend(): Promise<File> {
    const { contents } = await this.#updateOwnFile();
    return new File([contents], getSentFileName((await this.#readSnapshot()).state), {
      type: 'application/octet-stream',
    });
  }

  /** Assigns shared ids to new profiles, and stores them. */
  async #readSnapshot(): Promise<SyncSnapshot> {
    const [device, profiles] = await this.#database.read((reader) =>
      Promise.all([reader.getDeviceState(), reader.getProfiles()]),
    );
    const snapshot = requireSnapshot(device);
    if (isJsonEqual(assignSharedIds(snapshot.state, profiles, ''), snapshot.state)) return snapshot;
    await this.#database.write(async (reader) => {
      const { state } = requireSnapshot(await reader.getDeviceState());
      return { device: { sync: assignSharedIds(state, await reader.getProfiles(), generateId()) } };
    });
    return this.#readSnapshot();
  }

  /** The data of the live profiles, with the sync state of the same transaction. */
  async #readData(minClockTime = 0): Promise<SyncSnapshot & { backup: SerializedBackup; clock: string }> {
    const [device, data, clock] = await this.#database.read((reader) =>
      Promise.all([reader.getDeviceState(), reader.getAllData(), reader.createClock(minClockTime)]),
    );
    const snapshot = requireSnapshot(device);
    if (!isJsonEqual(assignSharedIds(snapshot.state, data.profiles, ''), snapshot.state)) {
      await this.#readSnapshot();
      return this.#readData(minClockTime);
    }
    const isShared = ({ profileId }: { profileId: string }): boolean =>
      snapshot.state.profiles.some(({ id }) => id === profileId);
    const backup = {
      createdAt: new Date(this.#now()).toISOString(),
      profiles: data.profiles.filter(({ deleted }) => !deleted),
      records: data.records.filter(isShared),
      imports: data.imports.filter(isShared),
      entries: await toJsonBlobsAsync(data.entries.filter(isShared)),
    };
    return { ...snapshot, backup, clock };
  }

  async #readFile(file: File, extraKeys: SyncKey[]): Promise<PendingFile | FileProblem | 'own' | 'unchanged'> {
    if (file.size > MAX_SYNC_FILE_MEGABYTES * 1e6) return 'oversized';
    if (file.size === 0) return 'incomplete';
    const hash = await computeFileHash(file);
    const { state } = await this.#readSnapshot();
    if (hash === state.ownFile?.hash) return 'own';
    if (state.peers.some(({ fileHash }) => fileHash === hash)) return 'unchanged';
    const keys = [...state.keys, ...extraKeys];
    const cacheKey = [hash, keys.length, state.deviceId].join();
    const content = this.#skippedFiles.get(cacheKey) ?? (await this.#runJob('readFile', { file, keys }));
    if (typeof content === 'string' || [state, ...state.peers].some((known) => isOlder(content.header, known))) {
      const problem = typeof content === 'string' ? content : 'stale';
      this.#skippedFiles.set(cacheKey, problem);
      return problem;
    }
    // The browser profile was copied, or restored from a disk backup. Two writers of one file would lose edits.
    if (content.header.deviceId === state.deviceId)
      await this.updateState((current) => ({ ...current, deviceId: generateId(), ownFile: undefined }));
    return { file, hash, content };
  }

  /** Plans in a worker, and commits only if nothing was written meanwhile, so the write transaction is short. */
  async #mergeFile({ hash, content }: PendingFile, answers: SyncAnswers): Promise<MergeResult> {
    const { deviceId, deviceName, sequence } = content.header;
    for (let attempt = 0; attempt < MAX_MERGE_ATTEMPTS; attempt++) {
      const now = this.#now();
      const { backup: stored, clock, ...snapshot } = await this.#readData(Math.max(now, content.latestClockTime + 1));
      const { state } = snapshot;
      const options = { now, clock, answers };
      const plan = await this.#runJob('planMerge', { stored, state, incoming: content, options });
      if ('prompt' in plan) return { status: 'prompt', deviceName, prompt: plan.prompt };
      const { createdAt, ...changes } = await deserializeBackup(plan.changes);
      const otherPeers = state.peers.filter((other) => other.deviceId !== deviceId);
      const peers = [...otherPeers, { deviceId, deviceName, sequence, mergedAt: now, fileHash: hash }];
      const { device } = await this.#database.write(async (reader): Promise<ChangeSet> => {
        const current = await reader.getDeviceState();
        if (!isJsonEqual(requireSnapshot(current), snapshot)) return {};
        // Later edits on this device must sort after the merged ones.
        await reader.createClock(getClockTime(clock));
        const { combinedProfiles } = plan;
        const activeProfile = combinedProfiles.find(({ id }) => id === current.activeProfile)?.targetId;
        const deletions = combinedProfiles.map(({ id }) => ({ store: 'profiles' as const, id }));
        return {
          ...changes,
          deletions: deletions.length > 0 ? deletions : undefined,
          device: stripUndefined({ sync: { ...plan.state, peers }, activeProfile }),
          skipsReminder: true,
        };
      });
      if (device) return { status: 'merged', deviceName };
    }
    return { status: 'deferred' };
  }

  /** Stores the new sequence number before the file exists, so no two files of this device have the same one. */
  async #updateOwnFile(): Promise<{ hash: string; contents: Blob }> {
    const current = await this.#readSnapshot();
    const { ownFile } = current.state;
    if (this.#ownFile && ownFile?.hash === this.#ownFile.hash && ownFile.contentKey === computeContentKey(current))
      return this.#ownFile;
    const snapshot = await this.#readData();
    const { deviceId, deviceName, keys, profiles } = snapshot.state;
    // Based on the time, so that it still increases after the browser profile is restored from a disk backup.
    const sequence = Math.max(this.#now(), snapshot.state.sequence + 1);
    const header = { deviceId, deviceName, sequence, keys, profiles };
    const contents = await this.#runJob('writeFile', { header, backup: snapshot.backup });
    const hash = await computeFileHash(contents);
    const contentKey = computeContentKey(snapshot);
    await this.updateState((state) => ({ ...state, sequence, ownFile: { hash, contentKey } }));
    return (this.#ownFile = { hash, contents });
  }
}
