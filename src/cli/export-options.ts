import { Option, type Command } from 'commander';
import { DATE_ORDERS, type ImportOptions, type ImportPrompt, type ParsedExport } from '../domain/import.ts';
import { readExports } from '../formats/exports/read-exports.ts';
import { InputError } from '../util/errors.ts';
import { collectInputFiles } from './input-files.ts';
import { createNumberParser } from './option-parsers.ts';
import { printNotice } from './print.ts';

export interface ExportFlags extends Omit<ImportOptions, 'columns'> {
  titleColumn?: string;
  yearColumn?: string;
  ratingColumn?: string;
  ratingMax?: number;
  creatorColumn?: string;
  imdbColumn?: string;
  dateColumn?: string;
  statusColumn?: string;
  typeColumn?: string;
  header?: boolean;
}

/** Adds the options that a command may need to parse an export. */
export function addExportOptions(command: Command): Command {
  return command
    .option('--profile <name>', 'whose rows to take from a Netflix export')
    .addOption(
      new Option('--date-order <order>', 'how to read dates like 03/04/2020 where the file does not show it').choices(
        DATE_ORDERS,
      ),
    )
    .addOption(
      new Option('--unrated <state>', 'what unrated rows mean where the file does not say').choices(['seen', 'saved']),
    )
    .option('--title-column <column>', 'for any other table: the name or number of its title column')
    .option('--year-column <column>', 'its year column')
    .option('--rating-column <column>', 'its rating column')
    .option('--rating-max <number>', 'the best possible rating in that column (default: 5)', createNumberParser(1, 1e6))
    .option('--creator-column <column>', 'its director or author column')
    .option('--imdb-column <column>', 'its IMDb id column')
    .option('--date-column <column>', 'its date column')
    .option('--status-column <column>', 'its column of values such as "watched" or "want to read" (default: detected)')
    .option('--type-column <column>', 'its column of values such as "movie" or "series" (default: detected)')
    .option('--no-header', 'its first row is data');
}

function formatImportQuestion(question: ImportPrompt): string {
  switch (question.about) {
    case 'profile':
      return `This export holds several profiles. Say whose to take with --profile: ${question.profiles.map(({ name }) => name).join(', ')}.`;
    case 'unrated':
      return `${question.file} does not say whether its titles were seen or saved for later. Add --unrated seen or --unrated saved.`;
    case 'columns': {
      const { file, guess, rows } = question;
      const cause = guess.noHeader ? 'seems to have no header row' : 'is not an export that Hushpick knows';
      const flags = `${guess.noHeader ? '--no-header, ' : ''}--title-column, --year-column, --rating-column and --rating-max`;
      return `${file} ${cause}. Say what its columns hold with ${flags}. Its first row is: ${JSON.stringify(rows[0].slice(0, 12))}`;
    }
  }
}

function toImportOptions(flags: ExportFlags): ImportOptions {
  const { profile, dateOrder, unrated, titleColumn: title, ratingMax } = flags;
  const otherColumns = {
    year: flags.yearColumn,
    rating: flags.ratingColumn,
    creator: flags.creatorColumn,
    imdb: flags.imdbColumn,
    date: flags.dateColumn,
    status: flags.statusColumn,
    type: flags.typeColumn,
    ratingMax,
  };
  if (title)
    return { profile, dateOrder, unrated, columns: { title, ...otherColumns, noHeader: flags.header === false } };
  if (Object.values(otherColumns).some(Boolean))
    throw new InputError('The other column options need --title-column too.');
  return { profile, dateOrder, unrated };
}

/**
 * Reads one user's exports, and reports skipped input on standard error.
 * @param kind The catalog's item kind, which is assumed for the rows of an unrecognized table.
 */
export async function readExportFiles(
  paths: readonly string[],
  flags: ExportFlags,
  kind: string,
): Promise<ParsedExport> {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  const parsedExport = await readExports(await collectInputFiles(paths), { ...toImportOptions(flags), kind, timeZone });
  if ('question' in parsedExport) throw new InputError(formatImportQuestion(parsedExport.question));
  for (const { reason, expected } of parsedExport.unread) if (!expected) printNotice(`Not read: ${reason}`);
  for (const notice of [...parsedExport.encodingNotices, ...parsedExport.cellNotices]) printNotice(notice);
  for (const { file, example, orders } of parsedExport.ambiguousDates) {
    printNotice(
      `${file} has ambiguous dates such as ${example}, which were left out. Add --date-order ${orders.join(' or ')}.`,
    );
  }
  return parsedExport;
}
