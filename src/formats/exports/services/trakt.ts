import { InputError } from '../../../util/errors.ts';
import { createTable, type Table } from '../../files/table.ts';
import { EPISODE, type ExportSchema, type RowClassification } from '../export-schema.ts';

const RECORD_TYPES = ['episode', 'season', 'movie', 'show', 'person'];
/** The type of the row for an episode or season whose record has a `show`. The row describes that show. */
const PART_OF_SHOW = 'part of show';
const DATE_FIELDS = ['rated_at', 'hidden_at', 'last_watched_at', 'watched_at', 'listed_at'];

const CLASSIFICATION_BY_TYPE: Record<string, RowClassification> = {
  episode: EPISODE,
  season: { skipReason: 'A TV season' },
  [PART_OF_SHOW]: { kind: 'series', isEpisode: true },
  show: { kind: 'series' },
  person: { skipReason: 'A person' },
};

const BASE_SCHEMA = {
  service: 'Trakt',
  kind: 'film',
  title: ['title'],
  year: ['year'],
  ids: { imdb: ['imdb'], tmdb: ['tmdb'] },
  date: DATE_FIELDS,
  viewingDates: ['watched_at', 'last_watched_at'],
  hasUtcTimestamps: true,
  createClassifier: () => (getCell) => CLASSIFICATION_BY_TYPE[getCell('trakt_type')] ?? {},
} satisfies Partial<ExportSchema>;

/** Does not match the file of a user-defined list whose name contains `name`, such as `lists-list-12-my-favorites.json`. */
function createBuiltInListPattern(name: string): RegExp {
  return new RegExp(
    `(^|/)((trakt|lists)[-_])?${name}([-_](movies|shows|seasons|episodes))?(-\\d+| ?\\(\\d+\\))?\\.json$`,
  );
}

export const TRAKT: ExportSchema[] = [
  {
    ...BASE_SCHEMA,
    requiredColumns: ['trakt_type', 'rated_at|rating'],
    scales: [{ column: 'rating', min: 1, max: 10 }],
    unratedState: 'seen',
  },
  { ...BASE_SCHEMA, requiredColumns: ['trakt_type', 'last_watched_at|watched_at'], unratedState: 'seen' },
  // Hiding an item from the calendar or from progress is not negative feedback.
  {
    ...BASE_SCHEMA,
    requiredColumns: ['trakt_type', 'hidden_at'],
    path: /^(?!.*(calendar|progress)[^/]*$)/,
    unratedState: 'dismissed',
  },
  {
    ...BASE_SCHEMA,
    requiredColumns: ['trakt_type', 'listed_at'],
    path: createBuiltInListPattern('watchlist'),
    unratedState: 'saved',
  },
  {
    ...BASE_SCHEMA,
    requiredColumns: ['trakt_type', 'listed_at'],
    path: createBuiltInListPattern('favou?rites'),
    unratedState: 'seen',
    liked: true,
  },
  { ...BASE_SCHEMA, requiredColumns: ['trakt_type', 'listed_at'], unratedState: 'saved', isCustomList: true },
];

function getField(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>)[name] : undefined;
}

function toCellText(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
}

/** Converts Trakt's JSON records to a table, with a column for each field that at least one record has. */
export function parseTraktTable(text: string, path: string): Table {
  let records: unknown;
  try {
    records = JSON.parse(text);
  } catch (cause) {
    throw new InputError(`${path} is cut short or is not valid JSON. Export it again.`, { cause });
  }
  const recordList: unknown[] = Array.isArray(records) ? records : [];
  const getRecordType = (record: unknown): string =>
    RECORD_TYPES.find((type) => getField(getField(record, type), 'ids')) ?? '';
  const presentFields = ['rating', ...DATE_FIELDS].filter((name) =>
    recordList.some((record) => getField(record, name) !== undefined),
  );
  const columnNames = recordList.some(getRecordType)
    ? ['trakt_type', 'title', 'year', 'imdb', 'tmdb', ...presentFields]
    : [];
  const rows = recordList.map((record, index) => {
    const type = getRecordType(record);
    const isPartOfShow = (type === 'episode' || type === 'season') && getField(record, 'show') !== undefined;
    const item = getField(record, isPartOfShow ? 'show' : type);
    const ids = getField(item, 'ids');
    const values = [
      isPartOfShow ? PART_OF_SHOW : type,
      getField(item, 'title'),
      getField(item, 'year'),
      getField(ids, 'imdb'),
      getField(ids, 'tmdb'),
    ];
    return {
      line: index + 1,
      cells: [...values, ...presentFields.map((name) => getField(record, name))].map(toCellText),
    };
  });
  return createTable(path, columnNames, rows);
}
