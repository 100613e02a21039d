import { isCatalogFile } from '../../../domain/catalog-registry.ts';
import type { SourceSettings, TableInspection, TableSettings } from '../../../domain/sources.ts';
import { inspectSources } from '../../../rpc/catalog-jobs.ts';
import { Job } from '../../services/job.svelte.ts';
import { catalogBuild } from './catalog-build.svelte.ts';

/** The source files of a catalog, accumulated over several drops, and the user's overrides of their parse settings. */
export class CatalogDraft {
  files = $state.raw<File[]>([]);
  settings = $state.raw<SourceSettings>({});
  /** Defined when the files are a custom table. */
  table = $state.raw<TableInspection>();
  readonly #inspection = new Job<TableInspection | undefined>();

  get errorMessage(): string | undefined {
    return this.#inspection.errorMessage;
  }

  get isInspecting(): boolean {
    return this.#inspection.isRunning;
  }

  /** A prebuilt catalog file opens immediately. A file replaces an earlier one with the same name. */
  add(addedFiles: File[]): void {
    const catalogFile = addedFiles.find(({ name }) => isCatalogFile(name));
    if (catalogFile) void catalogBuild.run([catalogFile]);
    else
      this.#setFiles([
        ...this.files.filter(({ name }) => !addedFiles.some((file) => file.name === name)),
        ...addedFiles,
      ]);
  }

  remove(file: File): void {
    this.#setFiles(this.files.filter((other) => other !== file));
  }

  clear(): void {
    this.#setFiles([]);
  }

  updateTableSettings(overrides: TableSettings): void {
    const previousSettings = this.settings.table;
    const table = { ...previousSettings, ...overrides, types: { ...previousSettings?.types, ...overrides.types } };
    this.settings = { ...this.settings, table };
    this.#inspect();
  }

  /** The draft is retained after a failure or cancellation, for a retry. */
  async build(): Promise<void> {
    if (await catalogBuild.run(this.files, this.settings)) this.clear();
  }

  #setFiles(files: File[]): void {
    // Overrides are retained only while their table is among `files`.
    const isSameTable = files.some(({ name }) => this.table?.path.startsWith(name));
    if (!isSameTable) [this.settings, this.table] = [{}, undefined];
    this.files = files;
    this.#inspect();
  }

  #inspect(): void {
    const { files, settings } = this;
    if (files.length === 0) return this.#inspection.reset();
    void this.#inspection.run(({ signal }) => inspectSources({ files, settings }, signal), {
      onSuccess: (table) => (this.table = table),
    });
  }
}
