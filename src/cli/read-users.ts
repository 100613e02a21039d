import { statSync } from 'node:fs';
import { parse } from 'node:path';
import { getCatalogKinds, type Catalog } from '../domain/catalog.ts';
import { hasTasteFileHeader, TASTE_HEADER_BYTES, type SharedTaste } from '../domain/social.ts';
import { createMatcher } from '../engine/create-matcher.ts';
import { matchExport } from '../engine/match-export.ts';
import { buildSharedHistory } from '../engine/queries/social.ts';
import { readHead, readText } from '../formats/files/text.ts';
import { buildRatingMatrix, readRatingLog } from '../formats/sources/rating-log.ts';
import { checkTasteSize, parseTaste } from '../formats/taste/taste-file.ts';
import { resolveMatches } from '../matching/library-matcher.ts';
import type { Matcher } from '../matching/matcher.ts';
import { buildHistoryFromRow, type UserHistory } from '../recommender/models/user-history.ts';
import type { Recommender } from '../recommender/ranking/recommender.ts';
import { buildResolvedHistory } from '../recommender/resolved-feedback.ts';
import { InputError } from '../util/errors.ts';
import { readExportFiles, type ExportFlags } from './export-options.ts';
import { collectInputFiles } from './input-files.ts';
import { printNotice } from './print.ts';

interface NamedHistory {
  name: string;
  history: UserHistory;
}

/** Returns undefined for a zip archive or a directory, regardless of its contents. */
async function tryReadTasteFile(paths: string[]): Promise<SharedTaste | undefined> {
  // A pipe can be read only once, so it is left to the export parser.
  if (paths.length !== 1 || !statSync(paths[0], { throwIfNoEntry: false })?.isFile()) return undefined;
  const [file] = await collectInputFiles(paths);
  if (!hasTasteFileHeader((await readHead(file).catch(() => '')).slice(0, TASTE_HEADER_BYTES))) return undefined;
  checkTasteSize(file.size);
  return parseTaste(await readText(file));
}

/** Reads one user from exports or a taste file. For an export, the name is the file name. */
async function readNamedHistory(
  catalog: Catalog,
  matcher: Matcher,
  paths: string[],
  flags: ExportFlags,
): Promise<NamedHistory> {
  const taste = await tryReadTasteFile(paths);
  if (!taste) return { name: parse(paths[0]).name, history: await readExportHistory(catalog, matcher, paths, flags) };
  const history = buildSharedHistory(taste.opinions, matcher, getCatalogKinds(catalog.info));
  printNotice(`The catalog knows ${history.items.length} of ${taste.name}'s ${taste.opinions.length} titles.`);
  return { name: taste.name, history };
}

/**
 * Each element of `sources` is one user's paths. A service uses one file name for all exports, so duplicate names are
 * numbered.
 */
export async function readNamedHistories(
  catalog: Catalog,
  sources: string[][],
  flags: ExportFlags,
): Promise<NamedHistory[]> {
  const matcher = createMatcher(catalog);
  const namedHistories: NamedHistory[] = [];
  for (const paths of sources) namedHistories.push(await readNamedHistory(catalog, matcher, paths, flags));
  return namedHistories.map(({ name, history }, index) => {
    const isDuplicateName = namedHistories.some((other, otherIndex) => other.name === name && otherIndex !== index);
    // As in the app, which stores no dates for a guest.
    const feedback = index === 0 ? history.feedback : history.feedback.map((entry) => ({ ...entry, date: undefined }));
    return { name: isDuplicateName ? `${name} ${index + 1}` : name, history: { ...history, feedback } };
  });
}

async function readExportHistory(
  catalog: Catalog,
  matcher: Matcher,
  paths: string[],
  flags: ExportFlags,
): Promise<UserHistory> {
  const parsedExport = await readExportFiles(paths, flags, catalog.info.kind);
  const { entries, skipped } = matchExport(parsedExport, catalog, matcher);
  const resolvedEntries = resolveMatches(matcher, entries);
  const matchedCount = resolvedEntries.filter(({ item }) => item !== undefined).length;
  const skippedNotice = skipped.length > 0 ? ` Rows skipped: ${skipped.length}; "hushpick import" says why.` : '';
  printNotice(`The catalog knows ${matchedCount} of these ${entries.length} titles.${skippedNotice}`);
  return buildResolvedHistory(resolvedEntries, getCatalogKinds(catalog.info));
}

export async function readUserHistories(
  recommender: Recommender,
  path: string,
): Promise<Iterable<{ user: string; history: UserHistory }>> {
  const files = await collectInputFiles([path]);
  if (files.length !== 1) throw new InputError(`--users takes one file, and ${path} holds ${files.length}.`);
  const log = await readRatingLog(files[0], { ratings: true });
  const items = Int32Array.from(log.itemIds, (id) => recommender.findItemIndex(id) ?? -1);
  const unknownItemCount = items.filter((item) => item < 0).length;
  if (unknownItemCount > 0)
    printNotice(`The catalog lacks ${unknownItemCount} of the ${items.length} items in ${path}.`);
  const ratings = buildRatingMatrix(log, items);
  return (function* () {
    for (const [row, user] of log.userIds.entries()) yield { user, history: buildHistoryFromRow(ratings, row) };
  })();
}
