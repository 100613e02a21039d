import * as v from 'valibot';

/** The JSON Lines file that `download --wikidata` writes, with one record for each title. */
export const WIKIMEDIA_FILE_NAME = 'wikimedia.jsonl';

const names = v.optional(v.array(v.string()), []);

export const wikimediaRecordSchema = v.object({
  wikidata: v.pipe(v.string(), v.regex(/^Q\d+$/)),
  kind: v.picklist(['film', 'series']),
  title: v.pipe(v.string(), v.nonEmpty()),
  otherTitles: names,
  year: v.optional(v.number()),
  imdb: v.optional(v.string()),
  tmdb: v.optional(v.string()),
  directors: names,
  cast: names,
  /** In minutes. */
  runtime: v.optional(v.number()),
  countries: names,
  languages: names,
  genres: names,
  sitelinks: v.optional(v.number()),
  /** The title of the English Wikipedia's article, and its first sentences. */
  article: v.optional(v.string()),
  synopsis: v.optional(v.string()),
});

export type WikimediaRecord = v.InferOutput<typeof wikimediaRecordSchema>;
