import type { CatalogInfo } from '../../../domain/catalog.ts';
import type { ImportPreview, ImportRow, MatchedEntry, MatchedExport, MergeCounts } from '../../../domain/import.ts';
import { getErrorMessage } from '../../../util/errors.ts';
import type { Progress } from '../../../util/progress.ts';
import { parseJsonBlobs } from '../../../util/transfer.ts';
import { downloadCsv } from '../../services/downloads.ts';
import { engine } from '../../services/engine.svelte.ts';
import { library } from '../../services/library-instance.ts';
import { matchingClient } from '../../services/matching.ts';
import { ParseFlow } from '../../services/parse-flow.svelte.ts';
import { commitImport, previewImport, undoImport } from './import-actions.ts';
import { buildUnmatchedReport } from './unmatched-report.ts';

/** Fraction of the progress bar allotted to parsing. */
const PARSE_PROGRESS_FRACTION = 0.6;

export type ImportStep =
  | { name: 'working'; progress: Progress }
  | { name: 'previewing' | 'saving'; parsedImport: MatchedExport; changes: ImportPreview; catalog?: CatalogInfo }
  | { name: 'done'; parsedImport: MatchedExport; changes: MergeCounts; importId?: string };

function toImportRow({ file, line, duplicateLocations, skipUnlessMatched, match, ...row }: MatchedEntry): ImportRow {
  return { ...row, item: match.status === 'matched' ? match.item : undefined };
}

function getMatchedItemId(entryId: string): string | undefined {
  const match = engine.getMatch(entryId);
  return match?.status === 'matched' ? match.itemId : undefined;
}

/** State machine of one import: dropped files, prompts, preview and commit. */
export class ImportFlow extends ParseFlow<ImportStep> {
  override start(files: readonly File[]): void {
    if (this.step.name !== 'saving') super.start(files);
  }

  get includesReviews(): boolean {
    return this.options.includesReviews === true;
  }

  async commit(): Promise<void> {
    const { step } = this;
    if (step.name !== 'previewing') return;
    this.step = { ...step, name: 'saving' };
    this.error = undefined;
    const { parsedImport } = step;
    // Item ids are valid only in the catalog that produced them. Entries are also matched by their own ids and titles.
    const getItemId = step.catalog === engine.info ? getMatchedItemId : undefined;
    try {
      const changes = await commitImport(
        library,
        parsedImport.entries.map(toImportRow),
        parsedImport.services.join(', '),
        getItemId,
      );
      this.files = [];
      this.step = { name: 'done', parsedImport, changes, importId: changes.importId };
    } catch (error) {
      this.error = getErrorMessage(error);
      this.step = step;
    }
  }

  async undo(importId: string): Promise<void> {
    await undoImport(library, importId);
    if (this.step.name === 'done' && this.step.importId === importId) this.reset();
  }

  downloadUnmatchedReport(parsedImport: MatchedExport): Promise<unknown> {
    return downloadCsv('leftovers', { format: 'table', rows: buildUnmatchedReport(parsedImport) });
  }

  protected async computeNextStep(signal: AbortSignal): Promise<ImportFlow['step']> {
    const reportProgress = (stage: string, fraction: number): void => {
      signal.throwIfAborted();
      this.step = { name: 'working', progress: { stage, fraction } };
    };
    reportProgress('Reading', 0);
    const parseResult = await this.parseExports(
      signal,
      ({ stage, fraction }) => signal.aborted || reportProgress(stage, fraction * PARSE_PROGRESS_FRACTION),
    );
    if ('question' in parseResult) return { name: 'asking', question: parseResult.question };
    reportProgress('Finding your titles in the catalog', PARSE_PROGRESS_FRACTION);
    const { entries, skipped, ...rest } = await matchingClient.matchExport(parseResult);
    const parsedImport = { ...rest, entries: await parseJsonBlobs(entries), skipped: await parseJsonBlobs(skipped) };
    reportProgress('Comparing with your library', 0.9);
    const catalog = engine.info;
    return {
      name: 'previewing',
      parsedImport,
      catalog,
      changes: await previewImport(library, parsedImport.entries.map(toImportRow), getMatchedItemId),
    };
  }
}
