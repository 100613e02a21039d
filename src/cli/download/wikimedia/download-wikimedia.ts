import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { WIKIMEDIA_FILE_NAME, type WikimediaRecord } from '../../../formats/sources/wikimedia/records.ts';
import type { ProgressCallback } from '../../../util/progress.ts';
import { getFailureReason } from '../fetch-file.ts';
import { splitIntoChunks } from '../../../util/transfer.ts';
import { createWikimediaClient, type PostForm } from './client.ts';
import { fetchWikidataTitles } from './wikidata.ts';

const SPARQL_URL = 'https://query.wikidata.org/sparql';
const WIKIPEDIA_API_URL = 'https://en.wikipedia.org/w/api.php';
/** The API's limit on extracts in one request. */
const LEAD_BATCH_SIZE = 20;
const MAX_LEAD_COUNT = 20_000;

export interface WikimediaOptions {
  directory: string;
  contact: string;
  /** Base URL that serves `sparql` and `w/api.php`. */
  mirror?: string;
  intervalMs?: number;
  onProgress: ProgressCallback;
  onFailure(message: string): void;
}

interface ExtractResponse {
  query?: { pages?: { title: string; extract?: string }[] };
}

/** Sets the `synopsis` of `records` batch by batch, so that those fetched before a failure are kept. */
async function addLeads(
  records: WikimediaRecord[],
  postForm: PostForm,
  url: string,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const batches = splitIntoChunks(records.filter(({ article }) => article).slice(0, MAX_LEAD_COUNT), LEAD_BATCH_SIZE);
  for (const [index, batch] of batches.entries()) {
    const { query } = await postForm<ExtractResponse>(url, {
      action: 'query',
      format: 'json',
      formatversion: '2',
      maxlag: '5',
      prop: 'extracts',
      exintro: '1',
      explaintext: '1',
      exsentences: '2',
      exlimit: String(LEAD_BATCH_SIZE),
      titles: batch.map(({ article }) => article).join('|'),
    });
    for (const record of batch)
      record.synopsis = query?.pages
        ?.find(({ title }) => title === record.article)
        ?.extract?.replace(/\s+/g, ' ')
        .trim();
    onProgress((index + 1) / batches.length);
  }
}

/** Returns the path of a file of Wikidata's titles with Wikipedia's leads, or undefined if Wikidata failed. */
export async function downloadWikimedia(options: WikimediaOptions): Promise<string | undefined> {
  const { directory, mirror, onProgress, onFailure } = options;
  const cacheDirectory = join(directory, 'wikimedia');
  const postForm = createWikimediaClient({ ...options, cacheDirectory });
  const resolveUrl = (url: string): string => (mirror ? mirror.replace(/\/+$/, '') + new URL(url).pathname : url);
  const reportFailure = (source: string, result: string, error: unknown): void =>
    onFailure(`Could not read ${source}: ${getFailureReason(error)}. ${result} Run the command again to carry on.`);

  let records: WikimediaRecord[];
  try {
    onProgress({ stage: 'Reading Wikidata', fraction: 0 });
    records = await fetchWikidataTitles(postForm, resolveUrl(SPARQL_URL), (fraction) =>
      onProgress({ stage: 'Reading Wikidata', fraction: fraction / 2 }),
    );
  } catch (error) {
    reportFailure('Wikidata', 'The catalog is built without its titles.', error);
    return undefined;
  }
  try {
    await addLeads(records, postForm, resolveUrl(WIKIPEDIA_API_URL), (fraction) =>
      onProgress({ stage: 'Reading Wikipedia', fraction: (1 + fraction) / 2 }),
    );
    await rm(cacheDirectory, { recursive: true, force: true });
  } catch (error) {
    reportFailure('Wikipedia', 'The catalog is built with the summaries read so far.', error);
  }
  const path = join(directory, WIKIMEDIA_FILE_NAME);
  await writeFile(
    path,
    records.map((record) => `${JSON.stringify(record)}\n`),
  );
  return path;
}
