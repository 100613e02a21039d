import type { CatalogDescription } from '../../../domain/catalog.ts';
import type { ItemTable } from '../../../domain/items.ts';
import { formatRowFingerprint, hashCell, ROW_SCHEME } from '../../../domain/row-fingerprint.ts';
import { ID_PARSERS } from '../../exports/ids.ts';
import { normalizeId, toColumnKey } from '../../files/table.ts';
import { formatColumnLabel } from '../attributes.ts';
import { BOOKS, FILMS } from '../item-kinds.ts';
import { isBlank } from '../table-file.ts';
import { BRAND_NAME, EXTERNAL_ID_NAMES } from './column-patterns.ts';
import { getCells, type Column } from './columns.ts';
import type { PlannedColumn, TablePlan } from './plan.ts';
import { toAttributes } from './to-attributes.ts';

function buildTitles({ title, columns }: TablePlan, ids: string[]): string[] {
  const titleCells = title ? getCells(title) : [];
  // A model name is ambiguous without its brand.
  const brandColumn =
    title && /product|model/.test(title.normalizedName)
      ? columns.find(({ normalizedName }) => BRAND_NAME.test(normalizedName))
      : undefined;
  const brands = brandColumn ? getCells(brandColumn) : [];
  return ids.map((id, row) => {
    const [brandName = '', name = ''] = [brands[row], titleCells[row]];
    const fullTitle = name.toLowerCase().startsWith(brandName.toLowerCase()) ? name : `${brandName} ${name}`;
    return fullTitle.replace(/\s+/g, ' ').trim() || `Item ${id}`;
  });
}

/** Numbers the rows of each title. These ids match stored entries without a fingerprint, and tell equal rows apart. */
function deriveIdsFromTitles(titles: string[]): string[] {
  const titleCounts = new Map<string, number>();
  return titles.map((title) => {
    const occurrence = (titleCounts.get(title) ?? 0) + 1;
    titleCounts.set(title, occurrence);
    return `${title} #${occurrence}`;
  });
}

/** Hashes a number by its value, so that reformatting `1,200` as `1200` changes no fingerprint. */
function hashColumnValues({ key, values, numbers, type }: PlannedColumn): string[] {
  return values.map((value, index) => {
    const number = type === 'number' ? (numbers?.values[index] ?? NaN) : NaN;
    return isBlank(value)
      ? ''
      : hashCell(key, Number.isNaN(number) ? value : `${number}${numbers?.qualifiers[index].join()}`);
  });
}

/** Row numbers change when a table is sorted or extended, so the user's ratings are keyed by the cells instead. */
function computeRowFingerprints({ columns }: TablePlan, titles: string[]): string[] {
  const rowsByTitle = Map.groupBy(titles, (title) => title);
  const sortedColumns = columns.toSorted((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const valueHashes = sortedColumns.map(hashColumnValues);
  return titles.map((title, row) =>
    formatRowFingerprint({
      namesakeCount: rowsByTitle.get(title)?.length ?? 1,
      cellHashes: sortedColumns.map(({ valueIndexes }, column) => valueHashes[column][valueIndexes[row]]),
    }),
  );
}

function getTableIds(plan: TablePlan, ids: string[], titles: string[]): ItemTable['outsideIds'] {
  if (plan.id) return { table: ids };
  return { table: deriveIdsFromTitles(titles), [ROW_SCHEME]: computeRowFingerprints(plan, titles) };
}

/** A column of IMDb ids or ISBNs lets exports from other services be matched to the table's items. */
function extractExternalIds(columns: Column[]): ItemTable['outsideIds'] {
  const externalIds: ItemTable['outsideIds'] = {};
  for (const [scheme, pattern] of EXTERNAL_ID_NAMES) {
    const column = columns.find(({ key }) => pattern.test(key));
    const ids = column ? getCells(column).map((cell) => ID_PARSERS[scheme](cell) ?? '') : [];
    if (ids.some(Boolean)) externalIds[scheme] = ids;
  }
  return externalIds;
}

export function describeTable({ path, columns, title }: TablePlan): CatalogDescription {
  // A browser saves a second download as "homes (1).csv".
  const stem = path.slice(path.lastIndexOf('/') + 1).replace(/( ?\(\d+\))?\.\w+$/, '');
  const hasColumn = (pattern: RegExp): boolean => columns.some(({ normalizedName }) => pattern.test(normalizedName));
  const ids = extractExternalIds(columns);
  const isFilms = 'imdb' in ids || (hasColumn(/^title$/) && hasColumn(/^directors?$/));
  const isBooks = 'isbn' in ids || (hasColumn(/^title$/) && hasColumn(/^authors?$/));
  // Ids are valid only within one table, so each table has its own `kind`, which is stable when its other columns
  // change.
  const customKind = {
    kind: `table:${toColumnKey(stem)}:${title?.key ?? ''}`,
    vocabulary: { item: 'item', items: 'items', seen: 'tried' },
  };
  return {
    name: formatColumnLabel(stem) || 'My table',
    ...(isFilms ? FILMS : isBooks ? BOOKS : customKind),
    credits: [
      {
        source: 'Your own table',
        credit: path.slice(path.lastIndexOf('/') + 1),
        terms: 'The terms of the table that it was made from.',
        mayHost: true,
      },
    ],
  };
}

export function toItems(plan: TablePlan, kind: string): ItemTable {
  const ids = plan.id
    ? getCells(plan.id).map((cell) => normalizeId(cell))
    : Array.from({ length: plan.rowCount }, (_, row) => `${row + 1}`);
  const titles = buildTitles(plan, ids);
  const attributeColumns = plan.columns.filter(
    (column) => column !== plan.id && !(column === plan.title && /^(title|name)$/.test(column.normalizedName)),
  );
  return {
    ids,
    titles,
    otherTitles: ids.map(() => []),
    outsideIds: kind.startsWith('table:') ? getTableIds(plan, ids, titles) : extractExternalIds(plan.columns),
    attributes: toAttributes(attributeColumns),
  };
}
