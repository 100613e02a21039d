import type { Command } from 'commander';
import type { MatchedEntry, MatchedExport, MatchedItem } from '../../domain/import.ts';
import { createMatcher } from '../../engine/create-matcher.ts';
import { matchExport } from '../../engine/match-export.ts';
import { createCatalogOption, openCatalog } from '../catalog-option.ts';
import { addExportOptions, readExportFiles, type ExportFlags } from '../export-options.ts';
import { printLines } from '../print.ts';

interface ImportFlags extends ExportFlags {
  catalog?: string;
  json?: boolean;
}

function toCandidateJson({ id, work: metadata }: MatchedItem): unknown {
  return { id, imdb: metadata.ids.imdb ?? null, title: metadata.title, year: metadata.year ?? null };
}

function toImportJson(preview: MatchedExport): unknown {
  const entries = preview.entries.map(
    ({ work: metadata, state, rating, original, liked, tags, date, viewings, match }) => ({
      title: metadata.title,
      year: metadata.year ?? null,
      kind: metadata.kind,
      state,
      rating: rating ?? null,
      original,
      liked,
      tags,
      date: date ?? null,
      viewings,
      match: match.status,
      id: match.status === 'matched' ? match.item.id : null,
      imdb: metadata.ids.imdb ?? (match.status === 'matched' ? match.item.work.ids.imdb : null) ?? null,
      candidates: match.status === 'unsure' ? match.candidates.map(toCandidateJson) : [],
    }),
  );
  const { skipped, services, rowCount, unread, ambiguousDates, cellNotices } = preview;
  return { entries, skipped, services, rowCount, unread, ambiguousDates, cellNotices };
}

function formatEntryLine({ work: metadata, state, rating, match }: MatchedEntry): string {
  const feedbackLabel = rating === undefined ? state : `${rating} ${rating === 1 ? 'star' : 'stars'}`;
  return `${match.status.padEnd(8)} ${feedbackLabel.padEnd(10)} ${metadata.title}${metadata.year ? ` (${metadata.year})` : ''}`;
}

function formatImportLines({ entries, skipped, unread, services, rowCount }: MatchedExport): string[] {
  const countByStatus = (status: string): number => entries.filter(({ match }) => match.status === status).length;
  const mergedCount = rowCount - entries.length - skipped.length;
  return [
    ...entries.map(formatEntryLine),
    ...skipped.map(({ file, line, title, reason }) => `skipped  ${file}:${line}: ${reason}${title && `: ${title}`}`),
    ...unread.map(({ reason }) => `not read ${reason}`),
    '',
    `${services.join(', ')}: ${rowCount} rows. ${countByStatus('matched')} matched, ${countByStatus('unsure')} unsure, ${countByStatus('unknown')} unknown, ` +
      `${skipped.length} skipped${mergedCount > 0 ? `, ${mergedCount} merged with another row of the same title` : ''}.`,
  ];
}

export function registerImportCommand(program: Command): void {
  const command = program
    .command('import')
    .description('Show what importing an export would store. Nothing is stored: drop the files into the app for that.')
    .argument('<file...>', 'exports from other services: files, zips or folders')
    .addOption(createCatalogOption())
    .option('--json', 'print JSON');
  addExportOptions(command).action(async (paths: string[], flags: ImportFlags) => {
    const catalog = await openCatalog(flags.catalog);
    const preview = matchExport(
      await readExportFiles(paths, flags, catalog.info.kind),
      catalog,
      createMatcher(catalog),
    );
    if (flags.json) console.log(JSON.stringify(toImportJson(preview)));
    else printLines(formatImportLines(preview));
  });
}
