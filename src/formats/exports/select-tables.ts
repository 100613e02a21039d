import type { ColumnMapping, ImportOptions, PromptRequest } from '../../domain/import.ts';
import { InputError } from '../../util/errors.ts';
import { applyColumnMapping, createColumnsPrompt, findMappedColumn, hasRatingsAboveFive } from './custom-table.ts';
import type { RecognizedTable } from './detect-schema.ts';
import type { OpenedFiles } from './open-files.ts';
import { readTitleList } from './title-list.ts';

export type TableWithSchema = Required<Pick<RecognizedTable, 'table' | 'schema'>>;

type SelectionOptions = ImportOptions & { kind: string };

function isRecognized(recognized: RecognizedTable): recognized is TableWithSchema {
  const { table, schema } = recognized;
  // A table without a service-specific column may use any rating scale.
  return schema !== undefined && !(schema.allowedColumns && hasRatingsAboveFive(table));
}

/** The table that the columns prompt shows: the longest one, preferring those with several columns. */
function selectMainTable(tables: readonly RecognizedTable[]): RecognizedTable {
  return tables.toSorted(
    (a, b) => Number(!!a.titleList) - Number(!!b.titleList) || b.table.rows.length - a.table.rows.length,
  )[0];
}

/** Column numbers apply only to the tables that have the main table's columns, and names to those that have them. */
function selectMappedTables(tables: readonly RecognizedTable[], { title, noHeader }: ColumnMapping): RecognizedTable[] {
  if (tables.length === 0) return [];
  const mainTable = selectMainTable(tables);
  const getLayout = ({ table }: RecognizedTable): string | number => (noHeader ? table.keys.length : table.keys.join());
  const mappedTables = tables.filter((other) =>
    /^\d+$/.test(title) ? getLayout(other) === getLayout(mainTable) : findMappedColumn(other.table, title) >= 0,
  );
  return mappedTables.length > 0 ? mappedTables : [mainTable];
}

function mapTable(
  { table, titleList }: RecognizedTable,
  mapping: ColumnMapping,
  options: SelectionOptions,
): TableWithSchema {
  const { title, noHeader, ratingMax, ...otherColumns } = mapping;
  return titleList && findMappedColumn(titleList, title) === 0 && !Object.values(otherColumns).some(Boolean)
    ? readTitleList(titleList, !noHeader)
    : applyColumnMapping(table, mapping, options);
}

/** Returns the tables to read, and appends the skipped ones to `unread`. */
export function selectTables(
  { tables, unread }: OpenedFiles,
  options: SelectionOptions,
): TableWithSchema[] | PromptRequest {
  if (tables.length === 0) throw createNoInputError(unread);
  const { columns } = options;
  const unknownTables = tables.filter((table) => !isRecognized(table) || (columns && tables.length === 1));
  const selectedTables = new Map<RecognizedTable, TableWithSchema>();
  for (const table of tables.filter(isRecognized)) selectedTables.set(table, table);
  if (columns) {
    for (const table of selectMappedTables(unknownTables, columns))
      selectedTables.set(table, mapTable(table, columns, options));
  } else if (selectedTables.size === 0) {
    const mainTable = selectMainTable(unknownTables);
    if (!mainTable.titleList) return { question: createColumnsPrompt(mainTable.table) };
    selectedTables.set(mainTable, readTitleList(mainTable.titleList));
  }
  for (const { table } of unknownTables.filter((other) => !selectedTables.has(other))) {
    unread.push({
      file: table.path,
      reason: `${table.path} is from no known service. Import it by itself to say what its columns hold.`,
    });
  }

  const knownTables = [...selectedTables.values()];
  const primaryTables = knownTables.filter(({ schema }) => !schema.isCustomList);
  if (primaryTables.length === 0) return knownTables;
  for (const { table } of knownTables.filter(({ schema }) => schema.isCustomList)) {
    unread.push({
      file: table.path,
      reason: `${table.path} is a list of your own. Import it by itself to save its titles for later.`,
      expected: true,
    });
  }
  return primaryTables;
}

function createNoInputError(unread: OpenedFiles['unread']): InputError {
  if (unread.length === 0) return new InputError('There are no files in it.');
  if (unread.length === 1) return new InputError(unread[0].reason);
  const reasons = unread.slice(0, 3).map(({ reason }) => reason);
  return new InputError(`None of these ${unread.length} files is an export. ${reasons.join(' ')}`);
}
