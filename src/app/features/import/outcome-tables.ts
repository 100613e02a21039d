import type { MatchedEntry, MatchedExport } from '../../../domain/import.ts';
import { formatCount } from '../../services/format.ts';
import { formatFeedback, formatTitleWithYear } from './format-import.ts';

/** The rows with one import outcome. Cells are formatted lazily, for the displayed range only. */
export interface OutcomeTable {
  name: string;
  count: number;
  explanation: string;
  header: string[];
  getRows(startIndex: number, endIndex: number): string[][];
}

function createOutcomeTable<Row>(
  rows: Row[],
  name: string,
  explanation: string,
  columns: Record<string, (row: Row) => string>,
): OutcomeTable {
  const getCells = (row: Row): string[] => Object.values(columns).map((getCell) => getCell(row));
  return {
    name,
    count: rows.length,
    explanation,
    header: Object.keys(columns),
    getRows: (startIndex, endIndex) => rows.slice(startIndex, endIndex).map(getCells),
  };
}

function formatCatalogTitles({ match, work: importedMetadata }: MatchedEntry): string {
  if (match.status === 'unsure')
    return match.candidates.map(({ work: metadata }) => formatTitleWithYear(metadata)).join(' or ');
  const title = match.status === 'matched' ? formatTitleWithYear(match.item.work) : '';
  return title === formatTitleWithYear(importedMetadata) ? 'The same' : title;
}

/** Returns a table for each outcome that has at least one row or file. */
export function buildOutcomeTables({ entries, skipped, unread }: MatchedExport): OutcomeTable[] {
  const filterByStatus = (status: string): MatchedEntry[] => entries.filter(({ match }) => match.status === status);
  const commonColumns = {
    'In your file': ({ work: metadata }: MatchedEntry) => formatTitleWithYear(metadata),
    'Imported as': formatFeedback,
  };
  return [
    createOutcomeTable(
      filterByStatus('matched'),
      'Matched',
      'These are in the catalog, and shape your picks. You can correct any match later.',
      { ...commonColumns, 'In the catalog': formatCatalogTitles },
    ),
    createOutcomeTable(
      filterByStatus('unsure'),
      'Unsure',
      'These are imported too. Afterwards you can say which title each one is.',
      {
        ...commonColumns,
        'Could be': formatCatalogTitles,
      },
    ),
    createOutcomeTable(
      filterByStatus('unknown'),
      'Unknown',
      'These are not in this catalog. Your library keeps them, and matches them again when you change catalogs.',
      commonColumns,
    ),
    createOutcomeTable(skipped, 'Skipped', 'These rows are not imported.', {
      Title: ({ title }) => title,
      Why: ({ reason }) => reason,
      Where: ({ file, line }) => `${file.split('/').at(-1)}, line ${line}`,
    }),
    createOutcomeTable(unread, 'Files not read', 'Nothing is taken from these files.', { Why: ({ reason }) => reason }),
  ].filter(({ count }) => count > 0);
}

export function formatRowSummary({ rowCount, entries, skipped }: MatchedExport): string {
  const mergedCount = rowCount - entries.length - skipped.length;
  const parts = [formatCount(entries.length, 'title'), `${skipped.length.toLocaleString('en')} skipped`];
  if (mergedCount > 0) parts.push(`${mergedCount.toLocaleString('en')} about a title that another file has too`);
  return `${formatCount(rowCount, 'row')}: ${parts.join(', ')}.`;
}
