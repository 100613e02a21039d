import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  COLUMN_TYPES,
  DEFAULT_MIN_VOTES,
  type ColumnType,
  type RatingScale,
  type SourceSettings,
} from '../domain/sources.ts';
import type { DecimalMark } from '../util/quantity.ts';
import { createNumberParser } from './option-parsers.ts';

const MAX_ASPECTS = 6;

export interface SourceFlags {
  idColumn?: string;
  rowNumbers?: boolean;
  titleColumn?: string;
  header?: boolean;
  type?: Record<string, ColumnType>;
  decimalMark?: DecimalMark;
  ratingScale?: RatingScale;
  minVotes?: number;
  aspect?: string[];
}

function collectColumnType(text: string, previous: Record<string, ColumnType> = {}): Record<string, ColumnType> {
  const separatorIndex = text.lastIndexOf('=');
  const type = COLUMN_TYPES.find(
    (candidate) =>
      candidate ===
      text
        .slice(separatorIndex + 1)
        .trim()
        .toLowerCase(),
  );
  if (separatorIndex < 1 || !type)
    throw new InvalidArgumentError(`Give a column, "=" and one of: ${COLUMN_TYPES.join(', ')}.`);
  return { ...previous, [text.slice(0, separatorIndex).trim()]: type };
}

function collectAspect(text: string, previous: string[] = []): string[] {
  const aspects = [...new Set([...previous, text.trim()])];
  if (!text.trim() || aspects.length > MAX_ASPECTS) throw new InvalidArgumentError(`Name ${MAX_ASPECTS} at most.`);
  return aspects;
}

function parseRatingScale(text: string): RatingScale {
  const [min, max] = (/^(-?\d+(?:\.\d+)?)(?:\.\.|-)(-?\d+(?:\.\d+)?)$/.exec(text) ?? []).slice(1).map(Number);
  if (!(min < max)) throw new InvalidArgumentError('Give the lowest and the highest rating, as in 1..10.');
  return { min, max };
}

export function createMinVotesOption(): Option {
  const description = `the fewest IMDb votes with which a film is added (default: ${DEFAULT_MIN_VOTES})`;
  return new Option('--min-votes <n>', description).argParser(createNumberParser(0, 1e7, { integer: true }));
}

/** Adds the options that override the inferred source settings. */
export function addSourceOptions(command: Command): void {
  command
    .option('--id-column <name>', "the column of your table that holds the items' ids")
    .addOption(new Option('--row-numbers', "use your table's row numbers as ids").conflicts('idColumn'))
    .option('--title-column <name>', "the column of your table that holds the items' titles")
    .option('--header', 'the first row of your table names its columns (default: inferred)')
    .option('--no-header', 'the first row of your table is an item')
    .option('--type <column=type>', `a column's type (repeatable): ${COLUMN_TYPES.join(', ')}`, collectColumnType)
    .addOption(new Option('--decimal-mark <mark>', 'the decimal mark in your table').choices(['.', ',']))
    .option('--rating-scale <min..max>', 'the scale of the ratings, as in 1..10', parseRatingScale)
    .option(
      '--aspect <name>',
      'something that people can rate an item for, beside the whole (repeatable)',
      collectAspect,
    )
    .addOption(createMinVotesOption());
}

export function toSourceSettings(flags: SourceFlags): SourceSettings {
  const { idColumn, rowNumbers, titleColumn, header, type, decimalMark, ratingScale, minVotes, aspect } = flags;
  return {
    table: { idColumn: rowNumbers ? null : idColumn, titleColumn, hasHeader: header, types: type, decimalMark },
    ratingScale,
    minVotes,
    aspects: aspect,
  };
}
