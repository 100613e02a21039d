import type { ExternalIds, ItemMetadata } from '../../domain/items.ts';
import { splitYear } from '../../util/text.ts';
import { unescapeFormulas } from '../lists/csv.ts';
import { parseNameList } from '../lists/name-list.ts';
import { parseYear } from './dates.ts';
import type { CellGetter, IdScheme, ResolvedExportSchema, RowClassification } from './export-schema.ts';
import { ID_PARSERS } from './ids.ts';

export const REPLACEMENT_CHARACTER = '\uFFFD';
const MAX_TITLE_LENGTH = 500;
const MAX_NAMES = 20;
const CONTRIBUTOR_ROLE = /\((translator|narrator|illustrator|editor|introduction|foreword|afterword)\)$/i;

/** Also strips the apostrophe that escapes a spreadsheet formula. */
export function normalizeTitleCell(cell: string): string {
  return unescapeFormulas(cell.slice(0, 2 * MAX_TITLE_LENGTH))
    .slice(0, MAX_TITLE_LENGTH + 1)
    .replace(/\p{Cc}+/gu, ' ')
    .trim()
    .normalize();
}

function getPlaceholderTitle({ imdb, tmdb }: ExternalIds): string | undefined {
  return imdb ?? (tmdb && `TMDB ${tmdb}`);
}

/** Whether the title is a placeholder derived from an id, or contains `REPLACEMENT_CHARACTER`. */
export function isTitleIncomplete({ title, ids }: ItemMetadata): boolean {
  return title.includes(REPLACEMENT_CHARACTER) || title === getPlaceholderTitle(ids);
}

/** Omits contributors such as "Natasha Wimmer (Translator)". */
function parseNames(cell: string, nameOrder?: ResolvedExportSchema['creatorNameOrder']): string[] {
  if (cell === '') return [];
  const names = parseNameList(unescapeFormulas(cell.slice(0, MAX_TITLE_LENGTH)))
    .filter((name) => !name.includes(REPLACEMENT_CHARACTER) && !CONTRIBUTOR_ROLE.test(name))
    .slice(0, MAX_NAMES);
  const isInverted =
    nameOrder === 'surname-first' || (nameOrder === 'unknown' && names.some((name) => /^\S+$|\b\p{Lu}\.$/u.test(name)));
  return isInverted && names.length === 2 ? [`${names[1]} ${names[0]}`] : names;
}

function readExternalIds(getCell: CellGetter, schema: ResolvedExportSchema, kind: string): ExternalIds {
  const ids: ExternalIds = {};
  for (const [scheme, columns] of Object.entries(schema.ids ?? {}) as [IdScheme, string[]][]) {
    const id = columns.map((column) => ID_PARSERS[scheme](getCell(column))).find(Boolean);
    // TMDB has separate id spaces for films and series.
    if (id) ids[scheme === 'tmdb' && kind === 'series' ? 'tmdbSeries' : scheme] = id;
  }
  return ids;
}

/** Returns the row's item metadata, or the reason to skip the row. */
export function readItemMetadata(
  getCell: CellGetter,
  schema: ResolvedExportSchema,
  { kind = schema.kind, doubtful, uncertainKind }: RowClassification,
): ItemMetadata | string {
  const ids = readExternalIds(getCell, schema, kind);
  const rawTitle = normalizeTitleCell(getCell(...schema.title)) || getPlaceholderTitle(ids);
  if (!rawTitle) return 'It has no title';
  if (rawTitle.length > MAX_TITLE_LENGTH) return `Its title is over ${MAX_TITLE_LENGTH} characters long`;

  const yearCell = getCell(...(schema.year ?? []));
  const { title, year } =
    schema.yearInTitle && !yearCell ? splitYear(rawTitle) : { title: rawTitle, year: parseYear(yearCell) };

  const metadata: ItemMetadata = { kind, title, ids };
  if (year !== undefined) metadata.year = year;
  const otherTitle = normalizeTitleCell(getCell(...(schema.otherTitle ?? [])));
  if (otherTitle && otherTitle !== title) metadata.otherTitles = [otherTitle];
  for (const field of ['creators', 'genres'] as const) {
    const names = parseNames(
      getCell(...(schema[field] ?? [])),
      field === 'creators' ? schema.creatorNameOrder : undefined,
    );
    if (names.length > 0) metadata[field] = names;
  }
  if (doubtful) metadata.doubtful = true;
  if (uncertainKind) metadata.uncertainKind = true;
  return metadata;
}
