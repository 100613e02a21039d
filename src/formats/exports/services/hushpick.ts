import * as v from 'valibot';
import type { ExportEntry } from '../../../domain/import.ts';
import { MAX_TAG_LENGTH, MAX_TAGS, normalizeTags, type Feedback } from '../../../domain/profile.ts';
import { unescapeFormulas } from '../../lists/csv.ts';
import { formatFeedbackSnapshot, MatchDetailsSchema } from '../../lists/library-columns.ts';
import { parseNameList } from '../../lists/name-list.ts';
import type { CellGetter, ExportSchema } from '../export-schema.ts';
import { ID_PARSERS } from '../ids.ts';
import { parseBoolean, parseStatus } from '../statuses.ts';

const MatchDetailsCellSchema = v.pipe(v.string(), v.parseJson(), MatchDetailsSchema);
const ORIGINAL_RATING = /^([\d.]+) \(([\d.]+) to ([\d.]+)\)$/;
const KIND_BY_ALIAS = new Map([
  ['tv', 'series'],
  ['movie', 'film'],
]);

function parseOriginalRating(cell: string): Feedback['original'] {
  const [value, min, max] = ORIGINAL_RATING.exec(cell)?.slice(1).map(Number) ?? [];
  return Number.isFinite(value + min + max) ? { value, min, max } : undefined;
}

/** If `State` and `Rating` contradict each other, the one that was edited after the export decides. */
function readFeedback({ rating, original, ...entry }: ExportEntry, getCell: CellGetter): ExportEntry {
  const snapshot = getCell('As exported');
  const isRatingUnchanged = !snapshot || Number(snapshot.split(' ')[1]) === rating;
  const stateCell = getCell('State');
  const editedState = snapshot && isRatingUnchanged && !/^rated$/i.test(stateCell) ? parseStatus(stateCell) : undefined;
  const result: ExportEntry = { ...entry, state: editedState ?? entry.state };
  if (result.state === 'rated') {
    result.rating = rating;
    const exportedOriginal = isRatingUnchanged && parseOriginalRating(getCell('Original rating'));
    if (exportedOriginal) result.original = exportedOriginal;
  }
  if (parseBoolean(getCell('Liked'))) result.liked = true;
  if (snapshot && snapshot !== formatFeedbackSnapshot(result)) result.isExplicit = true;
  return result;
}

function readLibraryColumns(
  baseEntry: ExportEntry,
  getCell: CellGetter,
  reportInvalidCell: (column: string) => void,
): ExportEntry {
  const getText = (column: string): string => unescapeFormulas(getCell(column));
  const entry = readFeedback(baseEntry, getCell);
  const tags = normalizeTags(parseNameList(getText('Tags')).map((tag) => tag.slice(0, MAX_TAG_LENGTH)));
  if (tags.length > 0) entry.tags = tags.slice(0, MAX_TAGS);
  if (parseBoolean(getCell('Set aside'))) entry.setAside = true;
  if (getCell('Note')) entry.note = getText('Note');
  // The shared reader would store a series' id as `tmdbSeries`.
  const tmdb = ID_PARSERS.tmdb(getCell('tmdb'));
  if (tmdb) entry.work.ids.tmdb = tmdb;
  for (const scheme of ['letterboxd', 'table']) if (getCell(scheme)) entry.work.ids[scheme] = getText(scheme);

  const details = v.safeParse(MatchDetailsCellSchema, getText('Match details') || '{}');
  if (!details.success) {
    reportInvalidCell('Match details');
    return entry;
  }
  const { importedAs, correction, rejected, ids, ...otherFields } = details.output;
  const metadata = { ...entry.work, ...otherFields, ids: { ...ids, ...entry.work.ids } };
  const match = importedAs
    ? { work: importedAs, correction: metadata }
    : { work: metadata, ...(correction && { correction }) };
  return { ...entry, ...match, ...(rejected && { rejected }) };
}

/** The library's CSV export, so that a list edited in a spreadsheet can be imported again. */
export const HUSHPICK: ExportSchema = {
  service: 'Hushpick',
  requiredColumns: ['Title', 'Kind', 'State'],
  title: ['Title'],
  year: ['Year'],
  ids: { imdb: ['imdb'], movielens: ['movielens'], goodreads: ['goodreads'], isbn: ['isbn'] },
  creators: ['Creators'],
  genres: ['Genres'],
  date: ['Date'],
  viewingDates: ['Viewings'],
  viewingMode: 'verbatim',
  scales: [{ column: 'Rating', min: 0, max: 5 }],
  unratedState: 'seen',
  hasDistinctRows: true,
  createClassifier: () => (getCell) => {
    const kind = getCell('Kind').toLowerCase();
    const unratedState = parseStatus(getCell('State'));
    return {
      kind: KIND_BY_ALIAS.get(kind) ?? (kind || undefined),
      unratedState,
      invalidStatus: unratedState ? undefined : getCell('State'),
    };
  },
  extendEntry: readLibraryColumns,
};
