import type { ImportJob, ParsedExport, PromptRequest } from '../domain/import.ts';
import { readExports } from '../formats/exports/read-exports.ts';
import { createFileFromBlob } from '../formats/files/input-file.ts';
import type { ProgressCallback } from '../util/progress.ts';
import { toJsonBlob, type JsonBlob } from '../util/transfer.ts';

export async function runImportJob(
  { files, options, kind }: ImportJob,
  onProgress: ProgressCallback,
): Promise<JsonBlob<ParsedExport> | PromptRequest> {
  const result = await readExports(
    files.map(({ blob, path }) => createFileFromBlob(blob, path)),
    { ...options, kind, onProgress, timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone },
  );
  return 'question' in result ? result : toJsonBlob(result);
}
