import type { ExportEntry, ImportOptions } from '../../../../src/domain/import.ts';
import { readExports } from '../../../../src/formats/exports/read-exports.ts';
import { createTextFiles } from '../files/helpers.ts';

type Files = Record<string, BlobPart>;

export const tryReadExportFiles = (files: Files, options: ImportOptions = {}) =>
  readExports(createTextFiles(files), { kind: 'film', ...options });

export async function readExportFiles(files: Files, options?: ImportOptions) {
  const result = await tryReadExportFiles(files, options);
  if ('question' in result)
    throw new Error(`Expected parsed entries, but the reader returned a question about ${result.question.about}.`);
  return result;
}

export const formatEntryLine = ({ work, state, rating, date }: ExportEntry) =>
  [work.title, work.year, state, rating, date, Object.values(work.ids).join(' ')].join('|');

export const readEntryLines = async (files: Files, options?: ImportOptions) =>
  (await readExportFiles(files, options)).entries.map(formatEntryLine);
