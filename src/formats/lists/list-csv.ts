import type { Cell, CsvJob, ListRow } from '../../domain/import.ts';
import { InputError } from '../../util/errors.ts';
import { createSpreadsheetCsv, formatCsvLine } from './csv.ts';
import { formatFeedbackSnapshot, ID_COLUMNS, type MatchDetails } from './library-columns.ts';
import { formatNameList } from './name-list.ts';

const LETTERBOXD_MAX_BYTES = 1_000_000;

/** `work` is the corrected metadata if the row has a correction, and `importedAs` is then the uncorrected one. */
type CorrectedRow = ListRow & Pick<MatchDetails, 'importedAs'>;

const COLUMNS: Record<string, (row: ListRow) => Cell> = {
  Title: ({ work: metadata }) => metadata.title,
  Year: ({ work: metadata }) => metadata.year,
  Kind: ({ work: metadata }) => metadata.kind,
  State: (row) => row.state,
  Rating: (row) => row.rating,
  Liked: (row) => (row.liked ? 'yes' : undefined),
  Date: (row) => row.date,
  'Original rating': ({ original }) => original && `${original.value} (${original.min} to ${original.max})`,
  Tags: ({ tags }) => formatNameList(tags),
  Viewings: ({ viewings }) => viewings?.join(', '),
  Note: ({ note }) => note?.trim(),
  'Set aside': (row) => (row.setAside ? 'yes' : undefined),
  Creators: ({ work: metadata }) => formatNameList(metadata.creators),
  Genres: ({ work: metadata }) => formatNameList(metadata.genres),
};

/** Returns undefined for a row that is not a library entry, or that has no such details. */
function formatMatchDetails({ work: metadata, state, importedAs, correction, rejected }: CorrectedRow): Cell {
  const otherIds = Object.entries(metadata.ids).filter(([scheme]) => !ID_COLUMNS.includes(scheme));
  const details: MatchDetails = {
    importedAs,
    correction: correction === 'none' ? correction : undefined,
    rejected,
    otherTitles: metadata.otherTitles,
    doubtful: metadata.doubtful,
    uncertainKind: metadata.uncertainKind,
    ids: otherIds.length > 0 ? Object.fromEntries(otherIds) : undefined,
  };
  return state && Object.values(details).some(Boolean) ? JSON.stringify(details) : undefined;
}

function writeSpreadsheetCsv(rows: readonly CorrectedRow[]): Blob {
  const schemes = new Set(rows.flatMap((row) => Object.keys(row.work.ids)));
  const headings = new Set(rows.flatMap((row) => Object.keys(row.extraColumns ?? {})));
  const columns: [string, (row: CorrectedRow) => Cell][] = Object.entries(COLUMNS);
  for (const scheme of schemes) columns.push([scheme, (row) => row.work.ids[scheme]]);
  for (const heading of headings) columns.push([heading, (row) => row.extraColumns?.[heading]]);
  columns.push(['As exported', formatFeedbackSnapshot], ['Match details', formatMatchDetails]);
  const nonEmptyColumns = columns.filter(
    ([name, getCell]) => name === 'Title' || rows.some((row) => getCell(row)?.toString()),
  );
  return createSpreadsheetCsv([
    nonEmptyColumns.map(([name]) => name),
    ...rows.map((row) => nonEmptyColumns.map(([, getCell]) => getCell(row))),
  ]);
}

const LETTERBOXD_COLUMNS = ['imdbID', 'tmdbID', 'Title', 'Year', 'Directors', 'Rating'];

/** Returns the cells of `LETTERBOXD_COLUMNS`. */
function toLetterboxdCells({ ids, title, year, creators }: ListRow['work'], rating: number | undefined): Cell[] {
  const roundedRating = rating === undefined ? undefined : Math.max(0.5, Math.round(rating * 2) / 2);
  return [ids.imdb, ids.tmdb, title, year, creators?.join(', '), roundedRating];
}

/** One row per viewing of a film. The rating is the current one, so only the last viewing has it. */
function writeLetterboxdDiary(rows: readonly ListRow[]): Blob[] {
  const diaryRows = rows
    .filter(({ work }) => work.kind === 'film')
    .flatMap(({ work, rating, viewings = [] }) =>
      viewings.map((date, index) => [
        ...toLetterboxdCells(work, index === viewings.length - 1 ? rating : undefined),
        date,
        String(index > 0),
      ]),
    );
  if (diaryRows.length === 0) throw new InputError('This diary has no films that Letterboxd could take.');
  return createLetterboxdFiles([...LETTERBOXD_COLUMNS, 'WatchedDate', 'Rewatch'], diaryRows);
}

/** Omits `WatchedDate`: a rating's date is not a viewing date, and would create false diary entries. */
function writeLetterboxdCsv(rows: readonly ListRow[]): Blob[] {
  // Letterboxd imports all rows as watched or all as watchlist entries, so a mixed list retains only the watched rows.
  const isWatched = ({ state }: ListRow): boolean => state === 'rated' || state === 'seen';
  const eligibleRows = rows.filter(({ work: metadata, state }) => metadata.kind === 'film' && state !== 'dismissed');
  const films = eligibleRows.some(isWatched) ? eligibleRows.filter(isWatched) : eligibleRows;
  if (films.length === 0) throw new InputError('This list has no films that Letterboxd could take.');
  return createLetterboxdFiles(
    LETTERBOXD_COLUMNS,
    films.map(({ work, rating }) => toLetterboxdCells(work, rating)),
  );
}

function createLetterboxdFiles(columnNames: readonly string[], rows: readonly Cell[][]): Blob[] {
  const header = formatCsvLine(columnNames);
  const encoder = new TextEncoder();
  const parts: { text: string; bytes: number }[] = [];
  for (const cells of rows) {
    const line = formatCsvLine(
      cells.map((cell) => (typeof cell === 'string' ? cell.replaceAll('\\', '/') : cell)),
      '\\"',
    );
    const bytes = encoder.encode(line).length;
    const lastPart = parts.at(-1);
    if (lastPart && lastPart.bytes + bytes <= LETTERBOXD_MAX_BYTES) {
      lastPart.text += line;
      lastPart.bytes += bytes;
    } else parts.push({ text: header + line, bytes: header.length + bytes });
  }
  return parts.map(({ text }) => new Blob([text], { type: 'text/csv' }));
}

/** Returns one file, or several if the output exceeds `LETTERBOXD_MAX_BYTES`. */
export function writeCsv(job: CsvJob): Blob[] {
  if (job.format === 'table') return [createSpreadsheetCsv(job.rows)];
  const rows = job.rows.map((row) =>
    typeof row.correction === 'object' ? { ...row, work: row.correction, importedAs: row.work } : row,
  );
  if (job.format === 'letterboxd-diary') return writeLetterboxdDiary(rows);
  return job.format === 'letterboxd' ? writeLetterboxdCsv(rows) : [writeSpreadsheetCsv(rows)];
}
