import { detectBackupKind, type Backup, type MatchedItem, type RestorePreview } from '../../../domain/import.ts';
import type { Entry } from '../../../domain/profile.ts';
import type { ItemIdResolver } from '../../../profile/entry-index.ts';
import { resolveEntries } from '../../../profile/entry-table.ts';
import { readBackupFile } from '../../../rpc/backup-jobs.ts';
import { Job } from '../../services/job.svelte.ts';
import type { Library } from '../../services/library.svelte.ts';
import { commitRestore, previewRestore, type RestoreChoices } from './restore-actions.ts';

const COMMIT_ACTIVITY = 'Restoring';

/** Resolves entries to items of the open catalog, so that two spellings of one item merge. */
export interface ItemResolver {
  getItemId: ItemIdResolver;
  matchEntries(entries: Entry[]): Promise<(MatchedItem | undefined)[]>;
}

export type RestoreStep =
  | { name: 'choose' | 'unlock' }
  | { name: 'preview'; createdAt: string; previews: RestorePreview[]; hasChanges: boolean }
  | { name: 'done'; previews: RestorePreview[] };

interface ParsedBackup {
  backup: Backup;
  items: Map<string, MatchedItem | undefined>;
}

/** State machine of a restore: select a file, decrypt it, preview the changes and merge. Only `commit` writes. */
export class RestoreFlow {
  step = $state.raw<RestoreStep>({ name: 'choose' });
  preferBackup = $state(false);
  isSameUser = $state(false);

  readonly #library: Library;
  readonly #resolver: ItemResolver;
  #file?: Blob;
  #parsedBackup?: ParsedBackup;
  readonly #job = new Job<RestoreStep>();

  constructor(library: Library, resolver: ItemResolver) {
    this.#library = library;
    this.#resolver = resolver;
  }

  /** Label of the running operation. Undefined when idle. */
  get activity(): string | undefined {
    return this.#job.progress?.stage;
  }

  get error(): string | undefined {
    return this.#job.errorMessage;
  }

  selectFile(file: Blob): Promise<void> {
    this.reset();
    this.#file = file;
    return this.#run('Reading the backup', async (signal) => {
      const kind = await detectBackupKind(file);
      return kind === 'encrypted' || kind === 'armored' ? { name: 'unlock' } : this.#open(signal);
    });
  }

  unlock(passphrase: string): Promise<void> {
    return this.#run('Unlocking the backup', (signal) => this.#open(signal, passphrase));
  }

  setPreferBackup(preferBackup: boolean): Promise<void> {
    this.preferBackup = preferBackup;
    return this.#run('Comparing', () => this.#preview());
  }

  async setSameUser(isSameUser: boolean): Promise<void> {
    if (this.activity === COMMIT_ACTIVITY) return;
    this.isSameUser = isSameUser;
    await this.#run('Comparing', () => this.#preview());
  }

  async commit(): Promise<void> {
    // A transaction cannot be cancelled, so a second call must not supersede the first.
    if (this.activity === COMMIT_ACTIVITY) return;
    await this.#run(COMMIT_ACTIVITY, async () => {
      const { previews } = await commitRestore(this.#library, ...this.#getRestoreInput());
      this.#parsedBackup = this.#file = undefined;
      return { name: 'done', previews };
    });
  }

  reset(): void {
    this.#job.reset();
    this.step = { name: 'choose' };
    this.#parsedBackup = this.#file = undefined;
    this.preferBackup = this.isSameUser = false;
  }

  async #open(signal: AbortSignal, passphrase?: string): Promise<RestoreStep> {
    if (!this.#file) return { name: 'choose' };
    const backup = await readBackupFile(this.#file, passphrase, signal);
    const library = this.#library;
    const newRows = library.entries.length > 0 ? backup.entries.filter(({ id }) => !library.getEntry(id)) : [];
    const newEntries = resolveEntries(newRows);
    // A restore must succeed even if the catalog is unavailable.
    const items = newEntries.length > 0 ? await this.#resolver.matchEntries(newEntries).catch(() => []) : [];
    signal.throwIfAborted();
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- never changed, and never shown
    this.#parsedBackup = { backup, items: new Map(newEntries.map((entry, index) => [entry.id, items[index]])) };
    return this.#preview();
  }

  async #preview(): Promise<RestoreStep> {
    const { previews, ...rows } = await previewRestore(this.#library, ...this.#getRestoreInput());
    const hasChanges = Object.values(rows).some((list) => list.length > 0);
    return { name: 'preview', createdAt: this.#parsedBackup?.backup.createdAt ?? '', previews, hasChanges };
  }

  #getRestoreInput(): [Backup, RestoreChoices] {
    if (!this.#parsedBackup) throw new Error('Choose the backup again.');
    const { backup, items } = this.#parsedBackup;
    const { preferBackup, isSameUser } = this;
    const { getItemId } = this.#resolver;
    return [backup, { preferBackup, isSameUser, getItemId, getBackupItem: (entryId) => items.get(entryId) }];
  }

  async #run(activity: string, task: (signal: AbortSignal) => Promise<RestoreStep>): Promise<void> {
    await this.#job.run(({ signal }) => task(signal), { stage: activity, onSuccess: (step) => (this.step = step) });
  }
}
