import { parseJsonBlobs, toJsonBlobs, type JsonBlob } from '../util/transfer.ts';
import type { ItemCard, ItemMetadata } from './items.ts';
import type { BackupKey } from './lock.ts';
import type { Entry, EntryAnnotations, Feedback, PersonalData, StoredEntry } from './profile.ts';

/** The catalog item that an `ItemMetadata` matches unambiguously. */
export type MatchedItem = Pick<ItemCard, 'id' | 'work'>;

/** The annotations that the library's CSV export carries. An import adds them and never removes any. */
export type ImportedAnnotations = Pick<
  EntryAnnotations,
  'tags' | 'correction' | 'rejected' | 'setAside' | 'viewings' | 'note'
>;

/** An import's data for one item. */
export interface ImportRow extends Feedback, ImportedAnnotations {
  work: ItemMetadata;
  /** Used to find an existing entry with a different spelling of the title. Not stored. */
  item?: MatchedItem;
  /** The user edited the row by hand, so it has the precedence of a manual edit. */
  isExplicit?: true;
}

/** `kept`: the library has different feedback that is newer or has higher precedence. */
export type MergeOutcome = 'added' | 'updated' | 'unchanged' | 'kept';

export type MergeCounts = Record<MergeOutcome, number>;

/** An entry whose value an import or a restore changes. `after` is undefined if the entry is removed. */
export interface EntryChange {
  before: Entry;
  after?: Entry;
}

export interface ImportPreview extends MergeCounts {
  changedEntries: EntryChange[];
  /** One per row, in row order. */
  outcomes: MergeOutcome[];
}

/** The effect of restoring a backup on one profile. */
export interface RestorePreview extends MergeCounts {
  name: string;
  isNew: boolean;
  /** Set if nothing shows whether the profile has the same user as a local one: the name of that local profile. */
  possibleOwner?: string;
  changedEntries: EntryChange[];
  /** Number of entries deleted in the backup after their last local edit. */
  removed: number;
  /** Number of records (settings, saved searches and so on) added or changed. */
  records: number;
}

/** Column mapping for a table of unknown format. Each value is a column name or a 1-based column number. */
export interface ColumnMapping {
  title: string;
  year?: string;
  rating?: string;
  /** Maximum of the rating scale. Required if any rating exceeds 5. */
  ratingMax?: number;
  /** The director or author. */
  creator?: string;
  imdb?: string;
  date?: string;
  /** `status` and `type` are inferred if undefined. The empty string means that there is no such column. */
  status?: string;
  type?: string;
  /** Whether the first row is data. */
  noHeader?: boolean;
}

export const DATE_ORDERS = ['day-first', 'month-first', 'year-first'] as const;

export type DateOrder = (typeof DATE_ORDERS)[number];

/** User-supplied values for what the file leaves ambiguous. */
export interface ImportOptions {
  /** The profile to import from a multi-profile export. */
  profile?: string;
  columns?: ColumnMapping;
  /** The state for unrated rows, if the file does not specify one. */
  unrated?: 'seen' | 'saved';
  /** For files in which every date is valid in several orders. */
  dateOrder?: DateOrder;
  /** Whether reviews are read, and become notes. */
  includesReviews?: boolean;
  /** The IANA time zone in which a UTC timestamp gets its viewing date. Defaults to UTC. */
  timeZone?: string;
}

export type ImportPrompt =
  | { about: 'profile'; profiles: { name: string; rows: number }[] }
  /** `rows` holds the first few rows, including the header. */
  | { about: 'columns'; file: string; rows: string[][]; guess: Partial<ColumnMapping> }
  | { about: 'unrated'; file: string };

export interface RowLocation {
  file: string;
  /** In a JSON file, the record number. */
  line: number;
}

export interface SkippedRow extends RowLocation {
  title: string;
  reason: string;
}

/** An export's combined data for one item. `file` and `line` locate the row that supplied the feedback. */
export interface ExportEntry extends Feedback, ImportedAnnotations, Pick<ImportRow, 'isExplicit'>, RowLocation {
  work: ItemMetadata;
  /** Rows of other files that refer to the same item, and further episodes of a series. */
  duplicateLocations: RowLocation[];
  /** If set, the entry is skipped with this reason unless it matches a catalog item. */
  skipUnlessMatched?: string;
  /** The title of the series that the row may be an episode of. `resolvePossibleEpisodes` removes it. */
  possibleSeries?: string;
  /** ISO dates of episodes or partial plays. `resolveViewings` replaces them by `viewings`. */
  playbackDates?: string[];
}

export interface UnreadFile {
  file: string;
  /** A user-facing message that names the file. */
  reason: string;
  /**
   * True for an export file that is known to hold no importable data. Otherwise the user may have intended to import
   * it.
   */
  expected?: boolean;
}

export interface ParsedExport<Item = ExportEntry> {
  /** Names of the services that exported the files. */
  services: string[];
  entries: Item[];
  skipped: SkippedRow[];
  /** Each row read is counted once: as an entry, in an entry's `duplicateLocations`, or in `skipped`. */
  rowCount: number;
  unread: UnreadFile[];
  /** Files whose dates were omitted because `dateOrder` is unset, each with an example and its valid orders. */
  ambiguousDates: { file: string; example: string; orders: DateOrder[] }[];
  /** User-facing sentences about cells that could not be parsed, and whose rows are imported without them. */
  cellNotices: string[];
  /** User-facing sentences about files that have a legacy encoding or contain U+FFFD. */
  encodingNotices: string[];
  /** Whether the files have reviews that `includesReviews` would import. */
  hasReviews: boolean;
}

export interface MatchedEntry extends ExportEntry {
  match:
    { status: 'matched'; item: MatchedItem } | { status: 'unsure'; candidates: MatchedItem[] } | { status: 'unknown' };
}

export type MatchedExport = ParsedExport<MatchedEntry>;

export type PromptRequest = { question: ImportPrompt };

export interface ImportJob {
  files: { blob: Blob; path: string }[];
  options: ImportOptions;
  /** The item kind of the open catalog. */
  kind: string;
}

export type Cell = string | number | undefined;

/** One row of an exported list. `Entry`, `ItemCard` and `RecommendedItem` are all assignable to it. */
export interface ListRow extends Partial<Feedback>, ImportedAnnotations {
  work: ItemMetadata;
  /** Additional columns for the spreadsheet format, by header. */
  extraColumns?: Record<string, Cell>;
}

/** `letterboxd` has one row per film, and `letterboxd-diary` one per viewing. */
export type ListFormat = 'spreadsheet' | 'letterboxd' | 'letterboxd-diary';

/** A list of items, or any table whose first row is the header. */
export type CsvJob = { format: ListFormat; rows: readonly ListRow[] } | { format: 'table'; rows: Cell[][] };

export const BACKUP_FORMAT = 'hushpick-backup';

export interface Backup extends PersonalData {
  /** ISO 8601 timestamp. */
  createdAt: string;
}

/** A backup with `entries` serialized for transfer between the page and a worker. */
export interface SerializedBackup extends Omit<Backup, 'entries'> {
  entries: JsonBlob<StoredEntry[]>[];
}

export function serializeBackup(backup: Backup): SerializedBackup {
  return { ...backup, entries: toJsonBlobs(backup.entries) };
}

export async function deserializeBackup(serialized: SerializedBackup): Promise<Backup> {
  return { ...serialized, entries: await parseJsonBlobs(serialized.entries) };
}

export type BackupJob =
  { task: 'write'; backup: SerializedBackup; key?: BackupKey } | { task: 'read'; file: Blob; passphrase?: string };

/** Detects the backup kind from the first bytes of `file`. Returns undefined if it is not a backup. */
export async function detectBackupKind(file: Blob): Promise<'plain' | 'encrypted' | 'armored' | undefined> {
  const header = (await file.slice(0, 256).text()).trimStart();
  if (header.startsWith('age-encryption.org/')) return 'encrypted';
  if (header.startsWith('-----BEGIN AGE ENCRYPTED FILE-----')) return 'armored';
  return header.startsWith('{') && header.includes(`"${BACKUP_FORMAT}"`) ? 'plain' : undefined;
}
