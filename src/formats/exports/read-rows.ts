import type { ExportEntry, ImportOptions, ParsedExport, SkippedRow } from '../../domain/import.ts';
import type { Table } from '../files/table.ts';
import { createCellGetterFactory, isEmptyValue } from './cells.ts';
import { inferDateOrders, parseDate, parseTime } from './dates.ts';
import { createSeriesMetadata } from './episodes.ts';
import type { CellGetter, ResolvedExportSchema, RowClassification } from './export-schema.ts';
import { InvalidCellLog } from './invalid-cells.ts';
import { createRatingParser } from './ratings.ts';
import { normalizeTitleCell, readItemMetadata } from './read-item-metadata.ts';
import { rejoinSplitTitles } from './repair-rows.ts';
import { joinReviews, toPlainReview } from './reviews.ts';
import { parseStatus } from './statuses.ts';
import { createLocalDateParser, sortDates, splitDateList } from './viewings.ts';

export interface ReadRowsResult extends Pick<
  ParsedExport,
  'entries' | 'skipped' | 'ambiguousDates' | 'cellNotices' | 'hasReviews'
> {
  /** Whether a row has no rating, and neither the file nor `options.unrated` gives its state. */
  hasUnknownState: boolean;
}

/**
 * The shared reader for all services: each row of `table` becomes an entry or is skipped with a reason. An invalid cell
 * is omitted and reported, and its row is kept.
 */
export function readRows(table: Table, schema: ResolvedExportSchema, options: ImportOptions): ReadRowsResult {
  const rows = rejoinSplitTitles(table, schema).map(createCellGetterFactory(table));
  const dateColumns = schema.date ?? [];
  const { viewingDates: viewingColumns = [], reviews: reviewColumns = [], viewingMode } = schema;
  const dateOrders = inferDateOrders(
    [...new Set([...dateColumns, ...viewingColumns])].flatMap((column) => rows.map((getCell) => getCell(column))),
    options.dateOrder,
  );
  const getTimestamp = (getCell: CellGetter): string =>
    `${parseDate(getCell(...dateColumns), dateOrders).date ?? ''} ${parseTime(getCell(...dateColumns))}`;
  const classifyRow = schema.createClassifier?.(rows, getTimestamp) ?? ((): RowClassification => ({}));
  const parseRating = createRatingParser(schema.scales ?? [], rows);
  const invalidCells = new InvalidCellLog();
  const entries: ExportEntry[] = [];
  const skipped: SkippedRow[] = [];
  const ambiguousDates: ReadRowsResult['ambiguousDates'] = [];
  const parseLocalDate =
    schema.hasUtcTimestamps && options.timeZone ? createLocalDateParser(options.timeZone) : undefined;
  let hasUnknownState = false;
  let hasReviews = false;

  function readDate(getCell: CellGetter, line: number): string | undefined {
    for (const cell of dateColumns.map((column) => getCell(column))) {
      if (isEmptyValue(cell)) continue;
      const { date, ambiguousOrders, isInvalid } = parseDate(cell, dateOrders);
      if (isInvalid) invalidCells.add('date', line, cell);
      if (ambiguousOrders) ambiguousDates[0] ??= { file: table.path, example: cell, orders: ambiguousOrders };
      if (date ?? ambiguousOrders ?? isInvalid) return date;
    }
    return undefined;
  }

  function addViewings(entry: ExportEntry, getCell: CellGetter): void {
    if (viewingMode !== 'verbatim' && entry.state !== 'rated' && entry.state !== 'seen') return;
    const dates = viewingColumns.flatMap((column) =>
      splitDateList(getCell(column)).flatMap((cell) => {
        const { date, ambiguousOrders, isInvalid } = parseDate(cell, dateOrders);
        // `readDate` reports the cells of `dateColumns`.
        if (isInvalid && !dateColumns.includes(column) && !isEmptyValue(cell))
          invalidCells.add('date', entry.line, cell);
        if (ambiguousOrders) ambiguousDates[0] ??= { file: table.path, example: cell, orders: ambiguousOrders };
        return date ? (parseLocalDate?.(cell) ?? date) : [];
      }),
    );
    const isPlayback = viewingMode ? viewingMode === 'playback' : entry.work.kind === 'series';
    if (dates.length > 0) entry[isPlayback ? 'playbackDates' : 'viewings'] = sortDates(dates);
  }

  function addReview(entry: ExportEntry, getCell: CellGetter): void {
    if (!getCell(...reviewColumns)) return;
    hasReviews = true;
    const note = options.includesReviews && joinReviews(reviewColumns.map((column) => toPlainReview(getCell(column))));
    if (note) entry.note = note;
  }

  function parseEntry(getCell: CellGetter, line: number): ExportEntry | string {
    const classification = classifyRow(getCell);
    const { skipReason, seriesTitle, isEpisode, skipUnlessMatched, possibleSeries } = classification;
    if (skipReason) return skipReason;
    const metadata = seriesTitle
      ? createSeriesMetadata(normalizeTitleCell(seriesTitle))
      : readItemMetadata(getCell, schema, classification);
    if (typeof metadata === 'string') return metadata;
    if (!seriesTitle && metadata.year === undefined) invalidCells.add('year', line, getCell(...(schema.year ?? [])));

    const { invalidCell = '', ...rating } = parseRating(getCell);
    // People also type "DNF" or "to watch" into the rating column.
    const typedState = parseStatus(invalidCell);
    if (!typedState) invalidCells.add('rating', line, invalidCell);
    const ratedState = isEpisode ? 'seen' : 'rated';
    const state = rating.original
      ? ratedState
      : (typedState ?? classification.unratedState ?? schema.unratedState ?? options.unrated);
    if (!rating.original) invalidCells.add('status', line, classification.invalidStatus);
    if (isEpisode && state === 'dismissed') return 'A hidden episode or season';
    hasUnknownState ||= !state;

    const entry: ExportEntry = {
      work: metadata,
      state: state ?? 'seen',
      ...(isEpisode ? {} : rating),
      file: table.path,
      line,
      duplicateLocations: [],
    };
    const date = readDate(getCell, line);
    if (date) entry.date = date;
    addViewings(entry, getCell);
    addReview(entry, getCell);
    if (schema.liked && !isEpisode) entry.liked = true;
    if (skipUnlessMatched) entry.skipUnlessMatched = skipUnlessMatched;
    if (possibleSeries) entry.possibleSeries = normalizeTitleCell(possibleSeries);
    const reportInvalidCell = (column: string): void => invalidCells.add(column.toLowerCase(), line, getCell(column));
    return schema.extendEntry?.(entry, getCell, reportInvalidCell) ?? entry;
  }

  rows.forEach((getCell, index) => {
    const position = { file: table.path, line: table.rows[index].line };
    // The title is omitted, so that other profiles' titles appear in neither the preview nor the unmatched report.
    if (schema.profileColumn && getCell(schema.profileColumn) !== options.profile) {
      return skipped.push({ ...position, title: '', reason: 'Another profile’s row' });
    }
    const entry = parseEntry(getCell, position.line);
    if (typeof entry !== 'string') return entries.push(entry);
    return skipped.push({ ...position, title: normalizeTitleCell(getCell(...schema.title)), reason: entry });
  });
  return {
    entries,
    skipped,
    ambiguousDates,
    cellNotices: invalidCells.formatNotices(table.path),
    hasUnknownState,
    hasReviews,
  };
}
