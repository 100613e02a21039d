import type { DecimalMark } from '../util/quantity.ts';
import type { CatalogDescription } from './catalog.ts';
import type { ItemTable } from './items.ts';
import type { WikipediaLeads } from './wikipedia-leads.ts';

/**
 * Compressed sparse row matrix. Row r has the elements of `indices` and `values` from `indptr[r]` up to, but excluding,
 * `indptr[r + 1]`.
 */
export interface CsrMatrix {
  indptr: Uint32Array;
  indices: Uint32Array;
  values: Float32Array;
}

/** One row per user and one column per item, with sorted, unique indices in each row. Values are ratings up to 5. */
export interface RatingMatrix extends CsrMatrix {
  /** Date of each rating in days since the Unix epoch, if the source has dates. */
  days?: Uint16Array;
}

/** A partition of the users into groups, such as by age. */
export interface UserGrouping {
  name: string;
  label: string;
  groups: string[];
  /** Each user's index in `groups`, or -1. */
  groupIndices: Int16Array;
}

/** The output of every dataset reader and the input of the catalog builder. Without ratings, `ratings` has no rows. */
export interface SourceData {
  description: CatalogDescription;
  items: ItemTable;
  ratings: RatingMatrix;
  groupings: UserGrouping[];
  leads?: WikipediaLeads;
}

export const COLUMN_TYPES = ['number', 'category', 'set', 'text', 'latitude', 'longitude', 'place', 'ignore'] as const;

/** A `latitude` and a `longitude` column form one location; a `place` column contains both. */
export type ColumnType = (typeof COLUMN_TYPES)[number];

export interface RatingScale {
  min: number;
  max: number;
}

/** Overrides for the inferred schema of a user's table. Columns are identified by name. */
export interface TableSettings {
  /** `null` uses row numbers as ids. */
  idColumn?: string | null;
  titleColumn?: string;
  /** False if the first row is an item. */
  hasHeader?: boolean;
  types?: Record<string, ColumnType>;
  decimalMark?: DecimalMark;
}

export const DEFAULT_MIN_VOTES = 1000;

/** User settings for the sources. Undefined fields are inferred. */
export interface SourceSettings {
  table?: TableSettings;
  ratingScale?: RatingScale;
  /** Minimum IMDb vote count for adding a film that is not in MovieLens. */
  minVotes?: number;
  /** Rating criteria in addition to the overall rating. Overrides the source's aspects. */
  aspects?: string[];
}

export interface ColumnInspection {
  name: string;
  type: ColumnType;
  unit?: string;
  examples: string[];
  missingCount: number;
  /** Number of cells that cannot be parsed as `type`, and are treated as missing. */
  invalidCount: number;
}

/** Preview of how a table is parsed with the current settings, for the user to correct. */
export interface TableInspection {
  path: string;
  rowCount: number;
  /** `null` if row numbers are used as ids. */
  idColumn: string | null;
  titleColumn: string | null;
  columns: ColumnInspection[];
  hasRatings: boolean;
  notes: string[];
}

export interface Download {
  name: string;
  url: string;
  /** The checksum of a file that never changes. */
  md5?: string;
}

export interface DownloadSet {
  /** The publisher's page with the dataset's description and license. */
  homepageUrl: string;
  files: Download[];
}

const createDownload = (baseUrl: string, name: string): Download => ({ name, url: `${baseUrl}/${name}` });

const IMDB_DUMPS = ['title.basics', 'title.ratings', 'title.crew', 'title.principals', 'name.basics'];

/** Public datasets for building full catalogs. The app only links to them; the command line downloads them. */
export const DOWNLOADS: Record<'films' | 'books' | 'imdb', DownloadSet> = {
  films: {
    homepageUrl: 'https://grouplens.org/datasets/movielens/32m/',
    files: [
      {
        ...createDownload('https://files.grouplens.org/datasets/movielens', 'ml-32m.zip'),
        md5: 'd472be332d4daa821edc399621853b57',
      },
    ],
  },
  books: {
    homepageUrl: 'https://github.com/zygmuntz/goodbooks-10k',
    files: [createDownload('https://github.com/zygmuntz/goodbooks-10k/releases/download/v1.0', 'goodbooks-10k.zip')],
  },
  imdb: {
    homepageUrl: 'https://developer.imdb.com/non-commercial-datasets/',
    files: IMDB_DUMPS.map((dump) => createDownload('https://datasets.imdbws.com', `${dump}.tsv.gz`)),
  },
};
