import { InvalidArgumentError, Option } from 'commander';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DOWNLOADS } from '../../domain/sources.ts';
import { formatBytes } from '../../formats/files/expand-files.ts';
import type { BuiltCatalog } from '../../jobs/build-from-files.ts';
import { InputError } from '../../util/errors.ts';
import type { ProgressCallback } from '../../util/progress.ts';
import { buildCatalogFile, createStagePrinter } from '../build-to-file.ts';
import { STARTER_DESCRIPTION_DIRECTORIES } from '../catalog-option.ts';
import { getHushpickHome } from '../hosting/installed-catalogs.ts';
import { downloadFile } from './download-file.ts';
import type { DownloadProgressCallback } from './fetch-file.ts';
import { printNotice } from '../print.ts';
import { downloadWikimedia } from './wikimedia/download-wikimedia.ts';

/** The fraction of the reported progress that goes to downloading, before the build. */
const DOWNLOAD_SHARE = 0.5;

export interface DownloadFlags {
  imdb?: boolean;
  mirror?: string;
  minVotes?: number;
  /** Defaults to true for films. */
  starterTitles?: boolean;
  /** The operator's contact address. If set, Wikidata's titles and Wikipedia's leads are added. */
  wikidata?: string;
}

function parseHttpUrl(text: string): string {
  if (/^https?:\/\//.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address that starts with https:// or http://.');
}

export function createMirrorOption(): Option {
  return new Option('--mirror <url>', 'fetch the same files from this address instead')
    .env('HUSHPICK_MIRROR')
    .argParser(parseHttpUrl);
}

export function createStarterTitlesOption(): Option {
  return new Option('--no-starter-titles', "leave out the starter's descriptions, newer films, series and books");
}

function parseContact(text: string): string {
  if (/^(https?:\/\/|[!-~]+@)[!-~]+$/.test(text)) return text;
  throw new InvalidArgumentError('Give your email address or a web address, which Wikimedia asks of every program.');
}

export function createWikidataOption(): Option {
  return new Option(
    '--wikidata <contact>',
    "add Wikidata's films and series and Wikipedia's summaries; your email or web address is sent to both",
  ).argParser(parseContact);
}

/** Prints a line for every 10% of the file, or for every 50 MB if its size is unknown. */
function createProgressPrinter(name: string): DownloadProgressCallback {
  let lastPrintedStep = 0;
  return (bytes, total) => {
    const step = Math.floor(total ? (10 * bytes) / total : bytes / 50e6);
    if (step !== lastPrintedStep)
      printNotice(`  ${name}: ${formatBytes(bytes)}${total ? ` of ${formatBytes(total)}` : ''}`);
    lastPrintedStep = step;
  };
}

/** Downloads and verifies `dataset`, and writes its catalog to `outputPath`. */
export async function downloadCatalog(
  dataset: 'films' | 'books',
  outputPath: string,
  { imdb, mirror, minVotes, starterTitles = true, wikidata }: DownloadFlags,
  onProgress: ProgressCallback = () => undefined,
): Promise<BuiltCatalog> {
  if ((imdb || wikidata) && dataset !== 'films')
    throw new InputError(`${imdb ? '--imdb' : '--wikidata'} goes with films, not books.`);
  const directory = join(getHushpickHome(), 'downloads');
  await mkdir(directory, { recursive: true });
  const paths: string[] = [];
  const files = [...DOWNLOADS[dataset].files, ...(imdb ? DOWNLOADS.imdb.files : [])];
  // Node's fetch ignores HTTP_PROXY, HTTPS_PROXY and NO_PROXY until this is called.
  (await import('node:http')).setGlobalProxyFromEnv();
  for (const [index, file] of files.entries()) {
    printNotice(`Downloading ${file.name}`);
    const onRetry = (reason: string): void => printNotice(`  ${file.name}: ${reason}. Trying again.`);
    const printProgress = createProgressPrinter(file.name);
    const onBytes: DownloadProgressCallback = (bytes, total) => {
      printProgress(bytes, total);
      const fraction = (DOWNLOAD_SHARE * (index + bytes / (total ?? Infinity))) / files.length;
      onProgress({ stage: `Downloading ${file.name}`, fraction });
    };
    onBytes(0, undefined);
    paths.push(await downloadFile(file, { directory, mirror, onBytes, onRetry }));
  }

  const printStage = createStagePrinter();
  if (wikidata) {
    const options = { directory, contact: wikidata, mirror, onProgress: printStage, onFailure: printNotice };
    const path = await downloadWikimedia(options);
    if (path) paths.push(path);
  }
  const titlePaths = starterTitles && dataset === 'films' ? STARTER_DESCRIPTION_DIRECTORIES : [];
  const result = await buildCatalogFile([...paths, ...titlePaths], outputPath, {
    source: { minVotes },
    onProgress(progress) {
      printStage(progress);
      onProgress({ ...progress, fraction: DOWNLOAD_SHARE + (1 - DOWNLOAD_SHARE) * progress.fraction });
    },
  });
  // The source files are large, and a later download is only needed when the data has changed.
  await Promise.all(paths.map((path) => rm(path)));
  return result;
}
