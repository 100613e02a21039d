import type { SyncAnswers, SyncKey, SyncState } from '../../../domain/sync.ts';
import { runSyncJob } from '../../../rpc/sync-worker.ts';
import type { DatabaseEvent, ProfileDatabase } from '../../../storage/profile-database.ts';
import { getErrorMessage, InputError } from '../../../util/errors.ts';
import { library } from '../../services/library-instance.ts';
import { parseDeviceId } from './file-names.ts';
import { PROBLEM_MESSAGES } from './format-outcome.ts';
import { openSyncDirectory, READ_WRITE } from './sync-directory.ts';
import { Synchronizer, SyncStoppedError, type FileOutcome, type MergeOptions } from './synchronizer.ts';

/** Writes are debounced, because reading a large library delays the next rating. */
const DEBOUNCE_MS = 3000;

function hasChangedRows(event: DatabaseEvent): boolean {
  return (
    event.type === 'stale' || (event.type === 'changed' && Object.values(event.changes).some((rows) => rows?.length))
  );
}

/** Schedules the `Synchronizer` of this tab, and holds the reactive state of the Sync screen. */
class SyncService {
  isLoaded = $state(false);
  /** Undefined if sync is off. */
  state = $state.raw<SyncState>();
  directory = $state.raw<FileSystemDirectoryHandle>();
  /** The permission expires between sessions, and requesting it again requires a user gesture. */
  needsPermission = $state(false);
  errorMessage = $state<string>();
  directoryOutcomes = $state.raw<FileOutcome[]>([]);
  /** Those of the files that the user opened. */
  openedOutcomes = $state.raw<FileOutcome[]>([]);
  /** Changes whenever this device's file may have. */
  revision = $state(0);
  readonly whenLoaded: Promise<void>;

  readonly #database: ProfileDatabase;
  readonly #synchronizer: Synchronizer;
  readonly #firstSync: Promise<void>;
  #extraKeys: SyncKey[] = [];
  #taskCount = $state(0);
  #isSyncQueued = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(database: ProfileDatabase) {
    this.#database = database;
    this.#synchronizer = new Synchronizer(database, runSyncJob);
    database.subscribe((event) => {
      if (
        event.type === 'stale' ||
        (event.type === 'changed' && event.deviceKeys.some((key) => key.startsWith('sync')))
      )
        void this.#loadState();
      if (!hasChangedRows(event)) return;
      this.revision++;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => void this.sync(), DEBOUNCE_MS);
    });
    addEventListener('focus', () => void this.sync());
    document.addEventListener('visibilitychange', () => void this.sync());
    this.whenLoaded = this.#loadState();
    this.#firstSync = this.whenLoaded.then(() => this.sync());
  }

  get isBusy(): boolean {
    return this.#taskCount > 0;
  }

  get pendingPrompt(): (FileOutcome & { status: 'prompt' }) | undefined {
    return [...this.openedOutcomes, ...this.directoryOutcomes].find((outcome) => outcome.status === 'prompt');
  }

  /** Never rejects. Calls that arrive while one waits for the lock are coalesced. */
  async sync(): Promise<void> {
    if (this.#isSyncQueued || !this.directory) return;
    this.#isSyncQueued = true;
    await this.#runExclusive(() => {
      this.#isSyncQueued = false;
      return this.#syncDirectory();
    });
  }

  /** Joins the devices that wrote `files`, or creates a new key if there are none. */
  async start(
    passphrase: string,
    deviceName: string,
    files: File[],
    directory?: FileSystemDirectoryHandle,
  ): Promise<void> {
    const key = await (files.length > 0 ? this.#unwrapKey(files, passphrase) : runSyncJob('createKey', passphrase));
    await this.#runExclusive(async () => {
      await this.#synchronizer.start(key, deviceName, directory);
      await (directory ? this.#syncDirectory() : this.#mergeOpenedFiles(files));
    });
  }

  /** Merges the foreign `file`, whose device then shares its keys with this one. */
  async unlockFile(file: File, passphrase: string): Promise<void> {
    this.#extraKeys.push(await this.#unwrapKey([file], passphrase));
    await this.#retryFiles();
  }

  openFiles(files: File[]): Promise<void> {
    return this.#runExclusive(() => this.#mergeOpenedFiles(files));
  }

  answerPrompt(fileName: string, answers: SyncAnswers): Promise<void> {
    return this.#retryFiles({ fileName, answers });
  }

  /** Undefined if it failed. */
  async createFileToSend(): Promise<File | undefined> {
    // A sync finds this device's current file, which then need not be created again.
    await this.#firstSync;
    return this.#runExclusive(() => this.#synchronizer.createFileToSend());
  }

  async setDirectory(syncDirectory: FileSystemDirectoryHandle): Promise<void> {
    await this.#runExclusive(async () => {
      await this.#database.write(async (reader) =>
        (await reader.getDeviceState()).sync ? { device: { syncDirectory } } : {},
      );
      await this.#syncDirectory();
    });
  }

  async resume(): Promise<void> {
    await this.directory?.requestPermission(READ_WRITE);
    await this.sync();
  }

  async renameDevice(deviceName: string): Promise<void> {
    await this.#runExclusive(async () => {
      await this.#synchronizer.updateState((state) => ({ ...state, deviceName }));
      this.revision++;
      await this.#syncDirectory();
    });
  }

  /** Deletes the device's files, after a last merge. A device that still syncs writes its file again. */
  async removeDevice(deviceId: string): Promise<void> {
    await this.#runExclusive(async () => {
      await this.#syncDirectory();
      const directory = this.directory && openSyncDirectory(this.directory);
      for (const { name, status } of this.directoryOutcomes) {
        const isMerged = status === 'merged' || status === 'unchanged' || status === 'stale';
        if (isMerged && parseDeviceId(name) === deviceId) await directory?.deleteFile(name);
      }
      await this.#synchronizer.updateState((state) => ({
        ...state,
        peers: state.peers.filter((peer) => peer.deviceId !== deviceId),
      }));
      await this.#syncDirectory();
    });
  }

  async stop(): Promise<void> {
    await this.#runExclusive(() => this.#synchronizer.stop());
  }

  async #unwrapKey(files: File[], passphrase: string): Promise<SyncKey> {
    const key = await runSyncJob('unwrapKey', { files, passphrase });
    if (key === 'foreign')
      throw new InputError('That passphrase does not open it. Use the one from your other device.');
    if (typeof key === 'string') throw new InputError(`${files[0].name}: ${PROBLEM_MESSAGES[key]}`);
    return key;
  }

  #retryFiles(response?: MergeOptions['response']): Promise<void> {
    return this.#runExclusive(async () => {
      const files = this.openedOutcomes.flatMap(({ file, status }) =>
        file && (status === 'prompt' || status === 'foreign') ? file : [],
      );
      if (files.length > 0) await this.#mergeOpenedFiles(files, response);
      await this.#syncDirectory(response);
    });
  }

  async #mergeOpenedFiles(files: File[], response?: MergeOptions['response']): Promise<void> {
    this.openedOutcomes = await this.#synchronizer.mergeFiles(files, { response, extraKeys: this.#extraKeys });
    this.revision++;
  }

  async #syncDirectory(response?: MergeOptions['response']): Promise<void> {
    await this.#loadState();
    const handle = this.directory;
    if (!handle) return;
    this.needsPermission = (await handle.queryPermission(READ_WRITE)) !== 'granted';
    if (this.needsPermission) return;
    const options = { response, extraKeys: this.#extraKeys };
    this.directoryOutcomes = await this.#synchronizer.syncDirectory(openSyncDirectory(handle), options);
    this.errorMessage = undefined;
  }

  /** Exclusive across tabs. An error sets `errorMessage`. */
  async #runExclusive<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    this.#taskCount++;
    try {
      const result = await navigator.locks.request('hushpick-sync', task);
      if (!this.directory) this.errorMessage = undefined;
      return result;
    } catch (error) {
      const isMissing = error instanceof DOMException && error.name === 'NotFoundError';
      if (!(error instanceof SyncStoppedError))
        this.errorMessage = isMissing ? 'The folder has been moved or deleted.' : getErrorMessage(error);
      return undefined;
    } finally {
      await this.#loadState();
      this.#taskCount--;
    }
  }

  async #loadState(): Promise<void> {
    // `Library` reports a storage error.
    const device = await this.#database.read((reader) => reader.getDeviceState()).catch(() => undefined);
    this.state = device?.sync;
    this.directory = device?.syncDirectory;
    this.isLoaded = true;
    if (this.state) return;
    this.directoryOutcomes = this.openedOutcomes = [];
    this.#extraKeys = [];
    this.needsPermission = false;
  }
}

/** Importing this module starts syncing, if the user has set it up. */
export const syncService = new SyncService(library.database);
