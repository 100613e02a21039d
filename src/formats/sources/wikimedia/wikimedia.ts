import * as v from 'valibot';
import type { Attribution } from '../../../domain/catalog.ts';
import { InputError } from '../../../util/errors.ts';
import type { InputFile } from '../../files/input-file.ts';
import { readText } from '../../files/text.ts';
import { mergeDescriptions, type ItemDescription } from '../descriptions.ts';
import type { DetectedSource, SourceReadResult } from '../source-result.ts';
import { wikimediaRecordSchema, type WikimediaRecord } from './records.ts';

const WIKIDATA_CREDIT: Attribution = {
  source: 'Wikidata',
  credit: 'Titles, people, runtimes, countries and languages from Wikidata’s contributors.',
  terms: 'In the public domain (CC0).',
  mayHost: true,
};
const WIKIPEDIA_CREDIT: Attribution = {
  source: 'Wikipedia',
  credit:
    'Opening sentences from the English Wikipedia, by the contributors to the article named on each title’s page.',
  terms: 'Those sentences are under CC BY-SA 4.0, and are stored apart from the other data.',
  mayHost: true,
};

/** Wikidata has hundreds of genre labels, such as "romantic comedy film". Each pattern selects one of MovieLens's. */
const GENRE_PATTERNS = Object.entries({
  Action: /action|martial arts|superhero/,
  Adventure: /adventure/,
  Animation: /animat|anime/,
  Biography: /biograph/,
  Children: /children|family/,
  Comedy: /comedy|sitcom|parody/,
  Crime: /crime|gangster|heist|police/,
  Documentary: /documentary/,
  Drama: /drama/,
  Fantasy: /fantasy/,
  'Film-Noir': /noir/,
  History: /historical/,
  Horror: /horror|slasher|zombie/,
  Musical: /musical/,
  Mystery: /mystery|detective/,
  Romance: /roman(ce|tic)/,
  'Sci-Fi': /science fiction/,
  Thriller: /thriller/,
  War: /\bwar\b/,
  Western: /western/,
});

/** Labels that differ from the starter's names, and would otherwise be separate filter values. */
const COUNTRY_NAMES = new Map([
  ['United States of America', 'United States'],
  ["People's Republic of China", 'China'],
  ['Kingdom of the Netherlands', 'Netherlands'],
  ['Czech Republic', 'Czechia'],
  ['West Germany', 'Germany'],
]);

/** A rough conversion to the scale of vote counts: 10 sitelinks weigh 3,000, and 90 weigh 1.5 million. */
const estimateVotes = (sitelinkCount: number): number => Math.round(5 * sitelinkCount ** 2.8);

function toDescription(record: WikimediaRecord): ItemDescription {
  const { wikidata, imdb, tmdb, kind, title, otherTitles, year, directors, cast, runtime, languages } = record;
  return {
    id: wikidata,
    externalIds: { ...(imdb && { imdb }), ...(tmdb && { tmdb }), wikidata },
    kind,
    title,
    otherTitles,
    attributes: {
      year,
      runtime,
      directors,
      cast,
      languages,
      countries: record.countries.map((name) => COUNTRY_NAMES.get(name) ?? name),
      genres: GENRE_PATTERNS.flatMap(([genre, pattern]) =>
        record.genres.some((name) => pattern.test(name)) ? genre : [],
      ),
      popularity: estimateVotes(record.sitelinks ?? NaN),
    },
  };
}

async function readRecords(file: InputFile): Promise<WikimediaRecord[]> {
  return (await readText(file)).split('\n').flatMap((line, index) => {
    try {
      return line.trim() ? v.parse(wikimediaRecordSchema, JSON.parse(line)) : [];
    } catch (cause) {
      throw new InputError(`${file.path}, line ${index + 1}, is not a title from Wikidata.`, { cause });
    }
  });
}

async function readWikimedia(file: InputFile, base: SourceReadResult | undefined): Promise<SourceReadResult> {
  const records = await readRecords(file);
  const source = mergeDescriptions(base, records.map(toDescription), {
    credit: WIKIDATA_CREDIT,
    replacesTitles: false,
  });
  const recordsById = new Map(records.map((record) => [record.wikidata, record]));
  const leadRecords = (source.items.outsideIds.wikidata ?? []).map((id) => recordsById.get(id));
  if (!leadRecords.some((record) => record?.synopsis && record.article)) return source;
  return {
    ...source,
    description: { ...source.description, credits: [...source.description.credits, WIKIPEDIA_CREDIT] },
    leads: {
      texts: leadRecords.map((record) => (record?.article && record.synopsis) ?? ''),
      articles: leadRecords.map((record) => (record?.synopsis && record.article) ?? ''),
    },
  };
}

/** Creates a source from downloaded Wikidata and Wikipedia records, alone or merged into the items of `base`. */
export function createWikimediaSource(file: InputFile, base: DetectedSource | undefined): DetectedSource {
  return { files: [...(base?.files ?? []), file], read: async () => readWikimedia(file, await base?.read()) };
}
