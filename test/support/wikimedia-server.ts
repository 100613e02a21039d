import { text } from 'node:stream/consumers';
import { Store } from 'oxigraph';
import type { WikimediaRecord } from '../../src/formats/sources/wikimedia/records.ts';
import { startLocalServer } from '../browser/support/local-server.ts';

const PREFIXES = Object.entries({
  wd: 'http://www.wikidata.org/entity/',
  wdt: 'http://www.wikidata.org/prop/direct/',
  p: 'http://www.wikidata.org/prop/',
  psn: 'http://www.wikidata.org/prop/statement/value-normalized/',
  wikibase: 'http://wikiba.se/ontology#',
  schema: 'http://schema.org/',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
}).map(([prefix, url]) => `@prefix ${prefix}: <${url}>.`);
const ENTITY_PROPERTIES = { directors: 'P57', cast: 'P161', countries: 'P495', languages: 'P364', genres: 'P136' };
const quote = JSON.stringify;

/** Writes `record` in Wikidata's RDF mapping, with the redundant labels and dates that real items have. */
function toTurtle(record: Partial<WikimediaRecord>): string[] {
  const { wikidata, kind, title, otherTitles = [], year, imdb, runtime, sitelinks, article } = record;
  const createEntity = (name: string) =>
    `[rdfs:label ${quote(name)}@en, ${quote(`${name} (mul)`)}@mul, "autre"@fr; wikibase:sitelinks 1]`;
  const statements = [
    `wdt:P31 wd:${kind === 'film' ? 'Q11424' : 'Q5398426'}`,
    `wikibase:sitelinks ${sitelinks}`,
    `rdfs:label ${quote(title)}@${kind === 'film' ? 'en' : 'mul'}, "titre"@fr`,
    ...otherTitles.map((otherTitle) => `skos:altLabel ${quote(otherTitle)}@en`),
    ...(year ? [year + 1, year] : []).map(
      (dateYear) => `wdt:${kind === 'film' ? 'P577' : 'P580'} "${dateYear}-01-01T00:00:00Z"^^xsd:dateTime`,
    ),
    imdb && `wdt:P345 ${quote(imdb)}`,
    runtime && `p:P2047 [psn:P2047 [wikibase:quantityAmount ${60 * runtime}]]`,
    ...Object.entries(ENTITY_PROPERTIES).flatMap(([field, property]) =>
      (record[field] ?? []).map((name) => `wdt:${property} ${createEntity(name)}`),
    ),
  ];
  return [
    `wd:${wikidata} ${statements.filter(Boolean).join('; ')}.`,
    article
      ? `[] schema:about wd:${wikidata}; schema:isPartOf <https://en.wikipedia.org/>; schema:name ${quote(article)}@en.`
      : '',
  ];
}

/** Serves `records` from a real SPARQL engine and a mock of the extracts API. `intercept` may answer a request first. */
export async function startWikimediaServer(
  records: Partial<WikimediaRecord>[],
  intercept = (_request, _response) => {},
) {
  const store = new Store();
  store.load([...PREFIXES, ...records.flatMap(toTurtle)].join('\n'), { format: 'text/turtle' });
  const synopses = new Map(records.map(({ article, synopsis }) => [article, synopsis]));
  return startLocalServer(async (request, response) => {
    const form = new URLSearchParams(await text(request));
    intercept(request, response);
    if (response.headersSent) return;
    if (request.url === '/sparql') return response.end(store.query(form.get('query')!, { results_format: 'json' }));
    const titles = form.get('titles')!.split('|');
    response.end(
      JSON.stringify({ query: { pages: titles.map((title) => ({ title, extract: synopses.get(title) })) } }),
    );
  });
}
