import * as v from 'valibot';
import type { Feedback } from '../../domain/profile.ts';
import { ItemMetadataSchema } from '../backup/backup-schema.ts';

/** The id schemes that the library's CSV has an importable column for. Other ids are in `MatchDetails`. */
export const ID_COLUMNS = ['imdb', 'tmdb', 'movielens', 'goodreads', 'isbn', 'letterboxd', 'table'];

/** The JSON in the "Match details" column: the fields of an entry that are not for editing in a spreadsheet. */
export const MatchDetailsSchema = v.object({
  /** The entry's own metadata, if the other columns hold its `correction`. */
  importedAs: v.optional(ItemMetadataSchema),
  correction: v.optional(v.literal('none')),
  rejected: v.optional(v.array(ItemMetadataSchema)),
  ...v.partial(v.pick(ItemMetadataSchema, ['otherTitles', 'doubtful', 'uncertainKind', 'ids'])).entries,
});

export type MatchDetails = v.InferOutput<typeof MatchDetailsSchema>;

/** The "As exported" cell. Comparing it with the row's other cells shows whether they were edited after the export. */
export function formatFeedbackSnapshot({ state, rating, liked }: Partial<Feedback>): string {
  return [state, rating, liked ? 'liked' : undefined].filter((part) => part !== undefined).join(' ');
}
