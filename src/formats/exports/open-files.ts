import type { ImportOptions, ParsedExport } from '../../domain/import.ts';
import { InputError } from '../../util/errors.ts';
import type { ProgressCallback } from '../../util/progress.ts';
import { expandFiles, type FileLimits } from '../files/expand-files.ts';
import type { InputFile } from '../files/input-file.ts';
import { decodeText, readFileBytes, WHOLE_FILE_ENCODINGS } from '../files/text.ts';
import { readSheets, WORKBOOK_PATH } from '../files/workbook.ts';
import { detectSchema, isJsonText, NoDataError, type RecognizedTable } from './detect-schema.ts';
import { createSkipReasonGetter, isReviewsFile } from './file-filter.ts';
import { REPLACEMENT_CHARACTER } from './read-item-metadata.ts';

/** Ten years of one household's Netflix history is about 100,000 rows and 20 MB. */
const LIMITS: FileLimits = { maxFileBytes: 64e6, maxTotalBytes: 128e6, maxFileCount: 5_000 };
const MAX_LINES = 500_000;

export interface OpenedFiles extends Pick<ParsedExport, 'unread' | 'encodingNotices' | 'hasReviews'> {
  tables: RecognizedTable[];
}

/** Returns an estimate, and stops counting above `MAX_LINES`. */
function countRecords(text: string): number {
  // JSON and XML have many lines per record.
  if (isJsonText(text)) return text.split('{', 3 * MAX_LINES + 3).length / 3;
  if (/^\s*</.test(text)) return text.split('</', 20 * MAX_LINES + 20).length / 20;
  let lineCount = 0;
  for (const lineEnd = /[\r\n]+/g; lineCount <= MAX_LINES && lineEnd.test(text);) lineCount++;
  return lineCount;
}

/**
 * Opens the files that may contain titles. A file that cannot be parsed is added to `unread` and does not abort the
 * others.
 */
export async function openFiles(
  inputFiles: readonly InputFile[],
  { includesReviews, onProgress }: ImportOptions & { onProgress?: ProgressCallback } = {},
): Promise<OpenedFiles> {
  const files = await expandFiles(inputFiles, LIMITS);
  const getSkipReason = createSkipReasonGetter(files, includesReviews);
  const result: OpenedFiles = { tables: [], unread: [], encodingNotices: [], hasReviews: files.some(isReviewsFile) };
  let lineCount = 0;

  function addUnreadFile(path: string, error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    result.unread.push({ file: path, reason: error.message, ...(error instanceof NoDataError && { expected: true }) });
  }

  function addTable(text: string, path: string, separator?: string): void {
    lineCount += countRecords(text);
    if (lineCount > MAX_LINES) return;
    try {
      result.tables.push(detectSchema(text, path, separator));
      if (text.includes(REPLACEMENT_CHARACTER))
        result.encodingNotices.push(`${path} lost some letters when it was saved. Export it again to keep them.`);
    } catch (error) {
      addUnreadFile(path, error);
    }
  }

  for (const [index, file] of files.entries()) {
    const reason = getSkipReason(file);
    if (reason) {
      result.unread.push({ file: file.path, reason, expected: file.path.includes('/') });
      continue;
    }
    onProgress?.({ stage: 'Reading', fraction: index / files.length });
    const bytes = await readFileBytes(file);
    try {
      if (WORKBOOK_PATH.test(file.path)) {
        for (const { text, path } of await readSheets(bytes, file.path, LIMITS.maxFileBytes))
          addTable(text, path, '\t');
      } else {
        const onEncodingNotice = (notice: string): void => void result.encodingNotices.push(notice);
        addTable(decodeText(bytes, { path: file.path, onEncodingNotice }, WHOLE_FILE_ENCODINGS), file.path);
      }
    } catch (error) {
      addUnreadFile(file.path, error);
    }
    if (lineCount > MAX_LINES) {
      throw new InputError(
        `${file.path} is too long: an import can have ${MAX_LINES.toLocaleString('en')} rows at most.`,
      );
    }
  }
  return result;
}
