import type { ExportEntry } from '../../domain/import.ts';
import type { ItemMetadata } from '../../domain/items.ts';
import type { EntryState } from '../../domain/profile.ts';

export const CUSTOM_TABLE_SERVICE = 'Your own table';

/** Returns the row's first non-empty cell among `columns`, or the empty string. */
export type CellGetter = (...columns: string[]) => string;

export interface RatingColumn {
  column: string;
  min: number;
  /** An array if users choose their own scale: the first maximum that covers every rating in the file is used. */
  max: number | number[];
  /** The values that the service writes for "not rated". */
  unratedValues?: number[];
  /** The 0 to 5 rating for each value, if the mapping is not proportional. */
  ratingByValue?: Record<number, number>;
}

/** Properties of a row that are not read directly from its columns. */
export interface RowClassification extends Partial<Pick<ItemMetadata, 'kind' | 'doubtful' | 'uncertainKind'>> {
  /** The entry's state if the row has no rating. */
  unratedState?: EntryState;
  /** The content of a status cell that gives no `unratedState`. */
  invalidStatus?: string;
  /** The row marks its series as seen or saved. Its rating is the episode's or season's, and is discarded. */
  isEpisode?: true;
  /** Set if the row's title, year and ids are those of an episode. */
  seriesTitle?: string;
  possibleSeries?: string;
  /** If set, the row is skipped with this reason. */
  skipReason?: string;
  skipUnlessMatched?: string;
}

/** Describes one export file type for `readRows`. In a list of columns, the first non-empty cell is used. */
export interface ExportSchema {
  service: string;
  /** The columns that identify the file type. Each must be present under one of its `|`-separated names. */
  requiredColumns: string[];
  /** If set, the file must have no other columns. */
  allowedColumns?: string[];
  /** Matched against the lower-case parent directory and file name. */
  path?: RegExp;

  /** Undefined if the rows can be of any kind; the kind of the open catalog is then used. */
  kind?: string;
  title: string[];
  /** The title ends with the year, as in "Heat (1995)". */
  yearInTitle?: true;
  otherTitle?: string[];
  /** Columns with a year or a date. */
  year?: string[];
  ids?: Partial<Record<IdScheme, string[]>>;
  /** `creators` and `genres` are comma-separated lists. */
  creators?: string[];
  /** The default is "Jane Austen, Mary Shelley". With `unknown`, "Austen, Jane" is also accepted. */
  creatorNameOrder?: 'surname-first' | 'unknown';
  genres?: string[];
  date?: string[];
  /** Columns with the dates on which the item was watched or read. All of them are used, and a cell may list several. */
  viewingDates?: string[];
  /**
   * By default, only rated and seen rows have viewings, and a series' dates are those of its episodes. `playback`: a
   * film's dates may also be parts of one viewing. `verbatim`: each date of any row is a viewing.
   */
  viewingMode?: 'playback' | 'verbatim';
  /** Timestamps in `viewingDates` are in UTC. */
  hasUtcTimestamps?: true;
  /** Columns with the user's own text. All of them are used, and only with the `includesReviews` option. */
  reviews?: string[];
  scales?: RatingColumn[];
  /** The column that names the profile that a row belongs to. */
  profileColumn?: string;

  /** The state of a row without a rating. If undefined, the `unrated` option applies; without `scales`, the user is prompted for it. */
  unratedState?: EntryState;
  liked?: true;
  /** The ratings are historical: they are used only if no other file of the service has current ratings. */
  hasHistoricalRatings?: true;
  /** A user-defined list, which implies neither seen nor liked. It is read only if there is no other input. */
  isCustomList?: true;
  /** Each row is a different item, even if its title and year are those of another row. */
  hasDistinctRows?: true;
  /**
   * Receives all rows of the file first, for classifications that depend on other rows. `getTimestamp` returns a row's
   * date and time as a sortable string.
   */
  createClassifier?(
    rows: readonly CellGetter[],
    getTimestamp: (getCell: CellGetter) => string,
  ): (getCell: CellGetter) => RowClassification;
  /** Reads the columns that only this file type has. */
  extendEntry?(entry: ExportEntry, getCell: CellGetter, reportInvalidCell: (column: string) => void): ExportEntry;
}

export type ResolvedExportSchema = ExportSchema & { kind: string };

export type IdScheme =
  | 'imdb'
  | 'tmdb'
  | 'movielens'
  | 'letterboxd'
  | 'goodreads'
  | 'isbn'
  | 'simkl'
  | 'myanimelist'
  | 'myanimelistManga'
  | 'hardcover'
  | 'librarything';

/** An episode whose series is unknown. It is skipped unless the catalog has an item with its id. */
export const EPISODE: RowClassification = { kind: 'series', doubtful: true, skipUnlessMatched: 'A TV episode' };
