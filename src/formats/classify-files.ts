import { isCatalogFile } from '../domain/catalog-registry.ts';
import type { FileKind } from '../domain/file-kind.ts';
import { detectBackupKind } from '../domain/import.ts';
import { isTasteFile } from '../domain/social.ts';
import { isSyncFile } from '../domain/sync.ts';
import { InputError } from '../util/errors.ts';
import { detectSchema, isPublicDataHeader } from './exports/detect-schema.ts';
import { createSkipReasonGetter } from './exports/file-filter.ts';
import { expandFiles } from './files/expand-files.ts';
import { createFileFromBlob, getFileName, type InputFile } from './files/input-file.ts';
import { readHead } from './files/text.ts';
import { SOURCE_LIMITS } from './sources/limits.ts';
import { openTableFile } from './sources/table-file.ts';

/** Only this many headers are read, so that classifying a large archive is quick. */
const MAX_INSPECTED_FILE_COUNT = 50;
const HEADERLESS_MOVIELENS_FILE = /^((movies|ratings)\.dat|u\.(item|data))$/;
/** Of several files' kinds, the first in this order applies to the whole set. */
const KIND_PRECEDENCE: FileKind[] = ['dataset', 'export', 'table'];

async function classifyByHeader(file: InputFile): Promise<FileKind> {
  // Catalogs are never built from JSON, XML or workbooks.
  if (/\.(json|xml|xls[xm])$/.test(getFileName(file))) return 'export';
  try {
    const { schema } = detectSchema(await readHead(file), file.path);
    // A schema with `allowedColumns` has no service-specific column, so a table of items could match it too.
    if (schema && !schema.allowedColumns) return 'export';
    return /\.(csv|tsv|txt)$/.test(getFileName(file)) ? 'table' : 'unknown';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const isPublicData = await openTableFile(file).then(
      ({ keys }) => isPublicDataHeader(keys),
      () => false,
    );
    return isPublicData ? 'dataset' : 'unknown';
  }
}

/** Classifies `files` by their names and leading bytes. Files that may hold personal details are not opened. */
export async function classifyFiles(files: readonly File[]): Promise<FileKind> {
  if (files.some(({ name }) => isCatalogFile(name))) return 'catalog';
  if ((await Promise.all(files.map(isSyncFile))).includes(true)) return 'sync';
  if (files.length === 1 && (await detectBackupKind(files[0]))) return 'backup';
  if ((await Promise.all(files.map(isTasteFile))).includes(true)) return 'taste';
  const expandedFiles = await expandFiles(
    files.map((file) => createFileFromBlob(file, file.name)),
    SOURCE_LIMITS,
  );
  if (expandedFiles.some((file) => HEADERLESS_MOVIELENS_FILE.test(getFileName(file)))) return 'dataset';
  const getSkipReason = createSkipReasonGetter(expandedFiles);
  const inspectedFiles = expandedFiles.filter((file) => !getSkipReason(file)).slice(0, MAX_INSPECTED_FILE_COUNT);
  const kinds = await Promise.all(inspectedFiles.map(classifyByHeader));
  return KIND_PRECEDENCE.find((kind) => kinds.includes(kind)) ?? 'unknown';
}
