import { BACKUP_FORMAT } from '../../domain/import.ts';
import { BACKUP_FILE_MESSAGE } from './file-filter.ts';

const SAMPLE_LENGTH = 1 << 16;

/** JSON exports that are not read, identified by their keys, each with the export to use instead. */
const UNSUPPORTED_JSON_FORMATS: [pattern: RegExp, message: string][] = [
  [new RegExp(`"${BACKUP_FORMAT}"`), BACKUP_FILE_MESSAGE],
  [
    /"(MediaListCollection|series_id|mediaId|idMal|romaji|progress_volume)"|anilist\.co/,
    'is from AniList, whose JSON Hushpick cannot read. Convert your list to MyAnimeList’s XML format, and give that.',
  ],
  [
    /"(read_status|includes_spoilers)"|goodreads/i,
    'is from a Goodreads data request. Give the CSV from My Books, “Import and export”, instead.',
  ],
  [/"simkl(_id)?"/, 'is Simkl’s JSON backup. Give its CSV backup instead.'],
  [/"(books_id|primaryauthor)"/, 'is LibraryThing’s JSON export. Give its tab-delimited export instead.'],
];

/** Returns the predicate of a user-facing sentence about a JSON file that matches no export schema. */
export function describeUnsupportedJson(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return (
    UNSUPPORTED_JSON_FORMATS.find(([pattern]) => pattern.test(sample))?.[1] ??
    'is JSON of a kind that Hushpick cannot read. Give a CSV export or a list of titles instead.'
  );
}
