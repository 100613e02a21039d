import type { SourceSettings, TableInspection } from '../../domain/sources.ts';
import { InputError } from '../../util/errors.ts';
import type { ProgressCallback } from '../../util/progress.ts';
import { expandFiles } from '../files/expand-files.ts';
import { getFileName, type InputFile } from '../files/input-file.ts';
import { findGoodbooks } from './goodbooks/goodbooks.ts';
import { findDumps } from './imdb/dumps.ts';
import { createImdbSource } from './imdb/imdb.ts';
import { SOURCE_LIMITS } from './limits.ts';
import { findMovieLens } from './movielens/movielens.ts';
import { ReadProgressTracker } from './read-progress.ts';
import type { DetectedSource, SourceReadResult } from './source-result.ts';
import { openTableFile, type TableFile } from './table-file.ts';
import { createStarterTitlesSource } from './starter/starter-titles.ts';
import { isTitleFile } from './starter/title-file.ts';
import { isTopicFile } from './starter/topic-file.ts';
import { WIKIMEDIA_FILE_NAME } from './wikimedia/records.ts';
import { createWikimediaSource } from './wikimedia/wikimedia.ts';
import { createCustomSource } from './table/custom-tables.ts';

export interface SourceOptions extends SourceSettings {
  onProgress?: ProgressCallback;
}

const MAX_TABLES = 100;

function selectTableFiles(files: InputFile[]): InputFile[] {
  const delimitedFiles = files.filter((file) => /\.(csv|tsv)$/.test(getFileName(file)));
  if (delimitedFiles.length > MAX_TABLES)
    throw new InputError(`There are over ${MAX_TABLES} tables here. Give those of one data set.`);
  if (delimitedFiles.length > 0) return delimitedFiles;
  const otherFiles = files.filter(
    (file) => !/^(readme|licen[cs]e)|^u\.|\.(dat|json|pdf|html?|xml|md|hushpick)$/.test(getFileName(file)),
  );
  return otherFiles.length === 1 ? otherFiles : [];
}

async function openTableFiles(files: InputFile[]): Promise<TableFile[]> {
  const isHeader = (keys: string[]): boolean => keys.includes('movieid') && keys.filter(Boolean).length > 1;
  const tableFiles = await Promise.all(selectTableFiles(files).map((file) => openTableFile(file, isHeader)));
  const emptyTable = tableFiles.find(({ keys }) => keys.length === 0);
  if (emptyTable) throw new InputError(`${emptyTable.path} is empty.`);
  return tableFiles;
}

async function filterFiles(files: InputFile[], predicate: (file: InputFile) => Promise<boolean>): Promise<InputFile[]> {
  const results = await Promise.all(files.map(predicate));
  return files.filter((_, index) => results[index]);
}

async function findSource(allFiles: InputFile[], settings: SourceSettings): Promise<DetectedSource> {
  const titleFiles = await filterFiles(allFiles, isTitleFile);
  const topicFiles = await filterFiles(allFiles, isTopicFile);
  const wikimediaFile = allFiles.find((file) => getFileName(file) === WIKIMEDIA_FILE_NAME);
  const files = allFiles.filter((file) => ![...titleFiles, ...topicFiles, wikimediaFile].includes(file));
  const tableFiles = await openTableFiles(files);
  const dumps = findDumps(tableFiles);
  const movieLens = await findMovieLens(files, tableFiles, { ...settings, ratingsOptional: !!dumps });
  const goodbooks = findGoodbooks(tableFiles);
  if (goodbooks && (movieLens || dumps))
    throw new InputError('These files hold both books and films. Build a catalog of each.');
  const knownSource = dumps ? createImdbSource(dumps, movieLens, settings.minVotes) : (movieLens ?? goodbooks);
  if (topicFiles.length > 0 && titleFiles.length === 0)
    throw new InputError('Topic files list the titles of title files. Add those too.');
  if (titleFiles.length > 0 || wikimediaFile) {
    if (goodbooks || (!knownSource && tableFiles.length > 0))
      throw new InputError('Titles from the starter or Wikidata can be added only to MovieLens or IMDb files.');
    const describedSource =
      titleFiles.length > 0 ? createStarterTitlesSource(titleFiles, topicFiles, knownSource) : knownSource;
    if (wikimediaFile) return createWikimediaSource(wikimediaFile, describedSource);
    if (describedSource) return describedSource;
  }
  if (knownSource) return knownSource;
  if (tableFiles.length > 0) return createCustomSource(tableFiles, settings);
  throw new InputError(
    'There is nothing here to build from. Give MovieLens, IMDb or goodbooks-10k files, or a CSV table.',
  );
}

/** Detects a data set among `inputFiles`, including zips and `.gz` files, and reads it. */
export async function readSources(
  inputFiles: readonly InputFile[],
  options: SourceOptions = {},
): Promise<SourceReadResult> {
  const progressTracker = new ReadProgressTracker(options.onProgress);
  const encodingNotices = new Set<string>();
  const files = (await expandFiles(inputFiles, SOURCE_LIMITS)).map((file) =>
    progressTracker.trackFile({ ...file, onEncodingNotice: (notice) => encodingNotices.add(notice) }),
  );
  const source = await findSource(files, options);
  progressTracker.expectFiles(source.files);
  const result = await source.read();
  result.notes.push(...encodingNotices);
  const { aspects } = options;
  return aspects ? { ...result, description: { ...result.description, aspects } } : result;
}

/**
 * Reports how a custom table would be parsed. Returns undefined for a known data set, which has no settings to correct.
 */
export async function inspectSources(
  inputFiles: readonly InputFile[],
  settings: SourceSettings = {},
): Promise<TableInspection | undefined> {
  return (await findSource(await expandFiles(inputFiles, SOURCE_LIMITS), settings)).inspect?.();
}
