import type { ColumnMapping } from '../../domain/import.ts';
import { normalizeId, parseDecimal, toColumnKey, type Table } from '../files/table.ts';
import { isEmptyValue } from './cells.ts';
import { parseDate } from './dates.ts';
import { parseItemType } from './item-types.ts';
import { parseBareRatings, parseRatingCell, selectScaleMax } from './ratings.ts';
import { createStatusParser } from './statuses.ts';

export const MAX_COLUMN_COUNT = 60;
const SAMPLE_ROW_COUNT = 200;
const COMMON_SCALE_MAXIMA = [5, 10, 20, 100];
const RATING_WORD = 'rating|score|stars|grade|note|nota|voto|bewertung|wertung|sterne|puntuación|valoración';
const TITLE_NAME = /^(title|name|film|movie|book|show|titel|titre|título|titolo|buch|livre|libro|película)s?$/;

type Field = Exclude<keyof ColumnMapping, 'ratingMax' | 'noHeader'>;

interface ColumnHeuristic {
  field: Field;
  /** Patterns of column keys, in order of preference. */
  names: RegExp[];
  /** Column keys that are never selected. */
  excludedNames?: RegExp;
  matchesCell?(cell: string, columnName: string): boolean;
  /** The fraction of cells for which `matchesCell` must hold, if the column's name matches and if it does not. */
  minMatchFractions?: [named: number, unnamed: number];
  /** No column is selected if several are equally likely. */
  requiresUniqueMatch?: true;
}

const COLUMN_HEURISTICS: ColumnHeuristic[] = [
  {
    field: 'imdb',
    names: [/^(imdb|imdbid|const)$/],
    matchesCell: (cell) => /(^|\/)tt\d+|^\d{5,}$/.test(cell),
    minMatchFractions: [0.3, 1],
    excludedNames: /^(?!.*(imdb|const|url|link)).+/,
  },
  {
    field: 'year',
    names: [/^(year|jahr|année|año|anno|ano)$/, /year|released|published/],
    excludedNames: /watch|seen|read|finish|view|added/,
    matchesCell: (cell) => /^(1[5-9]|20)\d\d$/.test(normalizeId(cell)),
    minMatchFractions: [0.1, 0.6],
  },
  {
    field: 'rating',
    names: [
      new RegExp(`^(my|your|our|own|personal|meine?|ma|mi|mio)(${RATING_WORD})|^yourated$`),
      new RegExp(`^(user)?(${RATING_WORD})((out)?(of)?\\d+)?$`),
    ],
    excludedNames:
      /av(era)?g|mean|moyenne|media|schnitt|imdb|tmdb|goodreads|letterboxd|meta|rotten|tomato|^rt|critic|audience|communit|public|global|site|crowd|votes|count|number|^(nr|no|num|id|rank|position|index|age)$|runtime|min|length|duration|pages|season|episode|times|plays|price/,
    matchesCell: (cell) => parseRatingCell(cell).value <= 100,
    requiresUniqueMatch: true,
  },
  { field: 'creator', names: [/^(primary)?(author|director|artist|writer|creator|autor|auteur|regie|regisseur)s?$/] },
  {
    field: 'date',
    names: [
      /watched|read$|finish|complet|seen|rated|viewed|gesehen|gelesen/,
      /^(date|datum|fecha|data|when)$/,
      /added/,
    ],
    excludedNames: /publi|pubdate|releas|premiere|air|birth|erschein|sortie|parution|estreno|start/,
    matchesCell: (cell, columnName) =>
      !parseDate(cell).isInvalid && (/date/i.test(columnName) || Number.isNaN(parseDecimal(cell))),
    requiresUniqueMatch: true,
  },
  {
    field: 'status',
    names: [/status|state|shelf|estado|statut|^(watch)?list$/, /watched|seen|read|finished/],
    excludedNames: /title|name|review|comment|notes/,
    matchesCell: (cell, columnName) => createStatusParser(columnName)(cell) !== undefined,
  },
  {
    field: 'type',
    names: [/type$|^(kind|medium|media|format|category|typ|art|tipo)$/],
    excludedNames: /title$|name|genre|review|comment|notes|tags/,
    matchesCell: (cell) => cell.split(' ').length < 4 && parseItemType(cell) !== undefined,
    minMatchFractions: [0.3, 0.9],
  },
  {
    field: 'title',
    names: [TITLE_NAME, /^(film|movie|book)(title|name)$/, /title/],
    matchesCell: (cell) => /\p{L}/u.test(cell) && !cell.startsWith('http'),
    minMatchFractions: [0, 0.6],
  },
];

/** Whether `cell` is a common name of a title column. */
export function isTitleColumnName(cell: string): boolean {
  return TITLE_NAME.test(toColumnKey(cell));
}

export function getColumnCells({ rows }: Pick<Table, 'rows'>, column: number): string[] {
  return rows.map(({ cells }) => cells[column] ?? '');
}

/** Removes the highest 5% of `values`, so that one mistyped rating does not determine the scale. */
function removeOutliers(values: readonly number[]): number[] {
  return values.toSorted((a, b) => a - b).slice(0, Math.ceil(values.length * 0.95));
}

function findColumnByHeuristic(table: Table, columns: number[], heuristic: ColumnHeuristic): number | undefined {
  const { names, excludedNames, matchesCell, minMatchFractions = [0.3, 0.8], requiresUniqueMatch } = heuristic;
  const sample = {
    rows: table.rows.filter((_, index) => index % Math.ceil(table.rows.length / SAMPLE_ROW_COUNT) === 0),
  };
  /** Returns NaN for an empty column. */
  function getMatchFraction(column: number): number {
    const cells = getColumnCells(sample, column).filter((cell) => !isEmptyValue(cell));
    return cells.filter((cell) => matchesCell?.(cell, table.header.cells[column] ?? '')).length / cells.length;
  }
  const allowedColumns = columns.filter((column) => !excludedNames?.test(table.keys[column] ?? ''));
  const candidateSets = names.map((pattern) =>
    allowedColumns.filter(
      (column) =>
        pattern.test(table.keys[column] ?? '') && !(matchesCell && getMatchFraction(column) < minMatchFractions[0]),
    ),
  );
  const candidates =
    candidateSets.find((candidateSet) => candidateSet.length > 0) ??
    allowedColumns.filter((column) => getMatchFraction(column) >= minMatchFractions[1]);
  return requiresUniqueMatch && candidates.length > 1 ? undefined : candidates.at(0);
}

/**
 * Infers the 1-based column numbers of `fields`, among the columns that are not in `assignedColumns`. A table without a
 * header has empty `keys` and `header.cells`.
 */
export function guessColumns(
  table: Table,
  fields: readonly Field[] = COLUMN_HEURISTICS.map(({ field }) => field),
  assignedColumns: readonly string[] = [],
): Partial<ColumnMapping> {
  const columnCount = Math.min(table.keys.length || table.rows[0].cells.length, MAX_COLUMN_COUNT);
  let columns = [...Array(columnCount).keys()].filter((column) => !assignedColumns.includes(String(column + 1)));
  const guess: Partial<ColumnMapping> = {};
  for (const heuristic of COLUMN_HEURISTICS.filter(({ field }) => fields.includes(field))) {
    // Titles such as "1917" and "300" must not make the title column a year or rating column.
    const candidates = columns.filter(
      (column) => heuristic.field === 'title' || !TITLE_NAME.test(table.keys[column] ?? ''),
    );
    const column = findColumnByHeuristic(table, candidates, heuristic);
    if (column === undefined) continue;
    columns = columns.filter((other) => other !== column);
    guess[heuristic.field] = String(column + 1);
    if (heuristic.field !== 'rating') continue;
    const values = parseBareRatings(getColumnCells(table, column));
    // A workbook stores 90% as 0.9.
    const isPercentage = values.some((value) => value % 0.5 !== 0) && values.every((value) => value <= 1);
    guess.ratingMax = isPercentage ? 1 : selectScaleMax(COMMON_SCALE_MAXIMA, removeOutliers(values));
  }
  return guess;
}
