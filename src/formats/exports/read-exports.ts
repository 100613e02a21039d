import { MAX_NOTE_LENGTH } from '../../domain/diary.ts';
import type { ExportEntry, ImportOptions, ParsedExport, PromptRequest } from '../../domain/import.ts';
import { InputError } from '../../util/errors.ts';
import type { ProgressCallback } from '../../util/progress.ts';
import type { InputFile } from '../files/input-file.ts';
import { createSeriesMetadata } from './episodes.ts';
import { groupByItem, mergeEntries } from './merge-entries.ts';
import { openFiles } from './open-files.ts';
import { readRows } from './read-rows.ts';
import { selectProfile } from './select-profile.ts';
import { selectTables, type TableWithSchema } from './select-tables.ts';

export interface ReadOptions extends ImportOptions {
  /** The item kind of the rows in a custom table, such as `film`. */
  kind: string;
  onProgress?: ProgressCallback;
}

/**
 * Reads exports, zips of exports and mapped tables into one entry per item, or returns a prompt for missing options.
 */
export async function readExports(
  files: readonly InputFile[],
  options: ReadOptions,
): Promise<ParsedExport | PromptRequest> {
  const openedFiles = await openFiles(files, options);
  const tables = selectTables(openedFiles, options);
  if ('question' in tables) return tables;
  const profileSelection = selectProfile(tables, options.profile);
  if ('question' in profileSelection) return profileSelection;
  const rowCount = tables.reduce((sum, { table }) => sum + table.rows.length, 0);
  if (rowCount === 0) throw new InputError(`${tables[0].table.path} has a header but no rows.`);

  const results = tables.map(({ table, schema }) => ({
    table,
    schema,
    ...readRows(table, { ...schema, kind: schema.kind ?? options.kind }, { ...options, ...profileSelection }),
  }));
  const ambiguousResult = results.find(({ schema, hasUnknownState }) => hasUnknownState && !schema.scales?.length);
  if (ambiguousResult) return { question: { about: 'unrated', file: ambiguousResult.table.path } };

  const seriesTitles = new Set(
    results.flatMap(({ entries }) => entries.flatMap(({ work }) => (work.kind === 'series' ? work.title : []))),
  );
  const markSeries = (entry: ExportEntry): ExportEntry =>
    entry.work.uncertainKind && seriesTitles.has(entry.work.title)
      ? { ...entry, work: createSeriesMetadata(entry.work.title) }
      : entry;
  const rows = results.flatMap(({ schema, entries }) => {
    if (schema.hasDistinctRows) return entries;
    return isSuperseded(schema, tables) ? entries.map(removeRating) : entries.map(markSeries);
  });
  const distinctRowFiles = new Set(tables.flatMap(({ table, schema }) => (schema.hasDistinctRows ? table.path : [])));
  const skipped = results.flatMap((result) => result.skipped);
  const entries = groupByItem(rows, distinctRowFiles).map((group) => mergeEntries(group, skipped));
  const truncationNotices = truncateNotes(entries);
  return {
    services: [...new Set(tables.map(({ schema }) => schema.service))],
    entries,
    skipped,
    rowCount,
    unread: openedFiles.unread,
    encodingNotices: openedFiles.encodingNotices,
    ambiguousDates: results.flatMap(({ ambiguousDates }) => ambiguousDates),
    cellNotices: [...results.flatMap(({ cellNotices }) => cellNotices), ...truncationNotices],
    hasReviews: [openedFiles, ...results].some(({ hasReviews }) => hasReviews),
  };
}

/** Truncates the notes of `entries` in place to `MAX_NOTE_LENGTH`, and returns a notice if any was longer. */
function truncateNotes(entries: readonly ExportEntry[]): string[] {
  const truncatedEntries = entries.filter(({ note = '' }) => note.length > MAX_NOTE_LENGTH);
  for (const entry of truncatedEntries) entry.note = entry.note?.slice(0, MAX_NOTE_LENGTH);
  const limit = MAX_NOTE_LENGTH.toLocaleString('en');
  return truncatedEntries
    .slice(0, 1)
    .map(
      ({ work }) => `A note holds ${limit} characters, so longer ones are cut short, such as that for ${work.title}.`,
    );
}

function isSuperseded(schema: TableWithSchema['schema'], tables: readonly TableWithSchema[]): boolean {
  const hasCurrentRatings = (other: TableWithSchema): boolean =>
    other.schema.service === schema.service && !other.schema.hasHistoricalRatings && other.schema.scales !== undefined;
  return schema.hasHistoricalRatings === true && tables.some(hasCurrentRatings);
}

function removeRating({ rating, original, ...entry }: ExportEntry): ExportEntry {
  return { ...entry, state: 'seen' };
}
