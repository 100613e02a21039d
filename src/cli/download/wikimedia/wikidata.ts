import { max, min } from 'd3-array';
import type { WikimediaRecord } from '../../../formats/sources/wikimedia/records.ts';
import { splitIntoChunks } from '../../../util/transfer.ts';
import type { PostForm } from './client.ts';

/** Film, animated film, anime film and television film; television, mini-, animated and anime series. */
const KIND_CLASSES = {
  film: ['Q11424', 'Q202866', 'Q20650540', 'Q506240'],
  series: ['Q5398426', 'Q1259759', 'Q117467246', 'Q63952888'],
} as const;
/** Titles are listed in pages by sitelink count, which needs no sorting, so that each query ends within its time limit. */
const SITELINK_BOUNDS = [5, 7, 10, 20, 1000];
const DETAIL_BATCH_SIZE = 200;
const MAX_CAST_COUNT = 5;
const MAX_OTHER_TITLE_COUNT = 6;

const PREFIXES = `PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psn: <http://www.wikidata.org/prop/statement/value-normalized/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX schema: <http://schema.org/>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
`;

type Binding = Partial<Record<string, { value: string; 'xml:lang'?: string }>>;
type ListedTitle = Pick<WikimediaRecord, 'wikidata' | 'kind'> & { sitelinks: number };

const createListQuery = (classId: string, minCount: number, endCount: number): string =>
  `SELECT ?item ?sitelinks WHERE {
    ?item wdt:P31 wd:${classId}; wikibase:sitelinks ?sitelinks.
    FILTER(?sitelinks >= ${minCount} && ?sitelinks < ${endCount})
  }`;

/** `mul` labels hold names that are the same in all languages, and often replace the English one. */
const LANGUAGE_FILTER = 'FILTER(LANG(?value) IN ("en", "mul"))';
const selectLabel = (property: string): string =>
  `?item wdt:${property} ?entity. ?entity rdfs:label ?value. ${LANGUAGE_FILTER}`;

const FIELD_PATTERNS = {
  label: `?item rdfs:label ?value. ${LANGUAGE_FILTER}`,
  alias: `?item skos:altLabel ?value. ${LANGUAGE_FILTER}`,
  originalTitle: '?item wdt:P1476 ?value.',
  date: '?item wdt:P577|wdt:P580 ?value.',
  imdb: '?item wdt:P345 ?value.',
  tmdb: '?item wdt:P4947 ?value.',
  seconds: '?item p:P2047/psn:P2047/wikibase:quantityAmount ?value.',
  director: selectLabel('P57'),
  cast: `${selectLabel('P161')} ?entity wikibase:sitelinks ?weight.`,
  country: selectLabel('P495'),
  language: selectLabel('P364'),
  genre: selectLabel('P136'),
  article: '?entity schema:about ?item; schema:isPartOf <https://en.wikipedia.org/>; schema:name ?value.',
};

/** One row for each value, since joining multi-valued properties would multiply the rows. */
function createDetailQuery(ids: readonly string[]): string {
  const values = `VALUES ?item { ${ids.map((id) => `wd:${id}`).join(' ')} }`;
  const branches = Object.entries(FIELD_PATTERNS).map(
    ([field, pattern]) => `{ ${values} ${pattern} BIND("${field}" AS ?field) }`,
  );
  return `SELECT ?item ?field ?entity ?value ?weight WHERE { ${branches.join(' UNION ')} }`;
}

const getItemId = ({ item }: Binding): string => /Q\d+$/.exec(item?.value ?? '')?.[0] ?? '';

function toRecord(listedTitle: ListedTitle, bindings: Binding[]): WikimediaRecord | undefined {
  const bindingsByField = Map.groupBy(bindings, ({ field }) => field?.value);
  /** Returns one value for each entity, preferring its English label, with the best-known entities first. */
  function getValues(field: keyof typeof FIELD_PATTERNS): string[] {
    const isEnglish = ({ value }: Binding): number => Number(value?.['xml:lang'] === 'en');
    const sorted = (bindingsByField.get(field) ?? []).toSorted(
      (a, b) => Number(b.weight?.value) - Number(a.weight?.value) || isEnglish(b) - isEnglish(a),
    );
    const groups = Map.groupBy(sorted, ({ entity, value }) => (entity ?? value)?.value);
    return Array.from(groups.values(), ([{ value }]) => value?.value ?? '');
  }
  const [title] = getValues('label');
  const year = min(getValues('date'), (date) => Number.parseInt(date));
  if (!title || year === undefined || year > new Date().getFullYear()) return undefined;
  const seconds = max(getValues('seconds'), Number);
  const otherTitles = new Set([...getValues('originalTitle'), ...getValues('alias')]).difference(new Set([title]));
  return {
    ...listedTitle,
    title,
    year,
    otherTitles: [...otherTitles].slice(0, MAX_OTHER_TITLE_COUNT),
    imdb: getValues('imdb').find((id) => /^tt\d+$/.test(id)),
    tmdb: listedTitle.kind === 'film' ? getValues('tmdb').at(0) : undefined,
    runtime: seconds && Math.round(seconds / 60),
    directors: listedTitle.kind === 'film' ? getValues('director') : [],
    cast: getValues('cast').slice(0, MAX_CAST_COUNT),
    countries: getValues('country'),
    languages: getValues('language'),
    genres: getValues('genre'),
    article: getValues('article').at(0),
  };
}

/** Returns the released films and series with at least `SITELINK_BOUNDS[0]` sitelinks, the best known first. */
export async function fetchWikidataTitles(
  postForm: PostForm,
  endpoint: string,
  onProgress: (fraction: number) => void,
): Promise<WikimediaRecord[]> {
  const runQuery = async (query: string): Promise<Binding[]> =>
    (await postForm<{ results: { bindings: Binding[] } }>(endpoint, { query: PREFIXES + query })).results.bindings;

  const listedTitles = new Map<string, ListedTitle>();
  for (const kind of ['film', 'series'] as const) {
    for (const classId of KIND_CLASSES[kind]) {
      for (const [index, endCount] of SITELINK_BOUNDS.slice(1).entries()) {
        for (const binding of await runQuery(createListQuery(classId, SITELINK_BOUNDS[index], endCount))) {
          const wikidata = getItemId(binding);
          if (wikidata) listedTitles.set(wikidata, { wikidata, kind, sitelinks: Number(binding.sitelinks?.value) });
        }
      }
    }
  }

  const sortedTitles = [...listedTitles.values()].sort((a, b) => b.sitelinks - a.sitelinks);
  const batches = splitIntoChunks(sortedTitles, DETAIL_BATCH_SIZE);
  const records: WikimediaRecord[] = [];
  for (const [index, batch] of batches.entries()) {
    const bindingsById = Map.groupBy(
      await runQuery(createDetailQuery(batch.map(({ wikidata }) => wikidata))),
      getItemId,
    );
    records.push(...batch.flatMap((title) => toRecord(title, bindingsById.get(title.wikidata) ?? []) ?? []));
    onProgress((index + 1) / batches.length);
  }
  return records;
}
