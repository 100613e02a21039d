import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  BULK_ENTRY_THRESHOLD,
  MONTHS,
  TRENDS,
  type DemographicGroups,
  type RecommendationContext,
  type Trend,
} from '../domain/context.ts';
import type { ModelName } from '../domain/recommendation.ts';
import { getContextOptions } from '../recommender/context/context-options.ts';
import { demographicDefinition } from '../recommender/models/demographic/model.ts';
import type { Recommender, UserContext } from '../recommender/ranking/recommender.ts';
import { InputError } from '../util/errors.ts';
import { normalizeText } from '../util/text.ts';
import { collectValues, createNumberParser } from './option-parsers.ts';
import { printNotice } from './print.ts';

export interface ContextFlags {
  recent?: number;
  season?: number;
  trend?: Trend;
  raterGroup?: string[];
  model?: ModelName;
}

function parseMonth(text: string): number {
  const normalizedText = text.trim().toLowerCase();
  const monthIndex = MONTHS.findIndex(
    (name, month) =>
      Number(normalizedText) === month + 1 ||
      (normalizedText.length >= 3 && name.toLowerCase().startsWith(normalizedText)),
  );
  if (monthIndex < 0) throw new InvalidArgumentError('Give a month, such as December or 12.');
  return monthIndex + 1;
}

export function addContextOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--recent <0..1>', "lifelong to recent taste, by an export's dates")
        .argParser(createNumberParser(0, 1))
        .conflicts('users'),
    )
    .option('--season <month>', 'favour what is in season in that month', parseMonth)
    .addOption(new Option('--trend <which>', "favour what was rising or fading at the catalog's date").choices(TRENDS))
    .option(
      '--rater-group <name=group>',
      'start from a group\'s taste, as in "age=25 to 34"; may be repeated',
      collectValues,
    );
}

/**
 * Finds the group whose range contains the number in `text`, for groups such as "Under 18", "18 to 24" and "56 or
 * over".
 */
function findNumericRangeGroup(groups: string[], text: string): string | undefined {
  if (!/^\d+$/.test(text)) return undefined;
  const number = Number(text);
  return groups.find((group) => {
    const [, exclusiveMax, min, max = Infinity] = /^(?:Under (\d+)|(\d+) (?:to (\d+)|or over))$/.exec(group) ?? [];
    return number < Number(exclusiveMax) || (number >= Number(min) && number <= Number(max));
  });
}

function findGroupByName(groups: string[], text: string): string | undefined {
  const normalizedText = normalizeText(text);
  const prefixMatches = groups.filter(
    (group) => /^\p{L}/u.test(normalizedText) && normalizeText(group).startsWith(normalizedText),
  );
  return (
    groups.find((group) => normalizeText(group) === normalizedText) ??
    findNumericRangeGroup(groups, text) ??
    (prefixMatches.length === 1 ? prefixMatches[0] : undefined)
  );
}

function parseGroups(recommender: Recommender, texts: string[]): DemographicGroups {
  const choices = recommender.getModel(demographicDefinition)?.choices;
  if (!choices) throw new InputError('This catalog has no groups of raters that differ in taste.');
  return Object.fromEntries(
    texts.map((text) => {
      const [name, ...rest] = text.split('=');
      const choice = choices.find((candidate) => normalizeText(candidate.name) === normalizeText(name));
      if (!choice)
        throw new InputError(
          `Give --rater-group as NAME=GROUP, with one of: ${choices.map((candidate) => candidate.name).join(', ')}.`,
        );
      const group = findGroupByName(choice.groups, rest.join('=').trim());
      if (!group) throw new InputError(`The groups by ${choice.name} are: ${choice.groups.join(', ')}.`);
      return [choice.name, group];
    }),
  );
}

/** Throws `InputError` for a flag that the catalog or the user's dates do not support; the app hides those options. */
export function parseContextFlags(
  userContext: UserContext,
  { recent, season, trend, raterGroup, model }: ContextFlags,
): RecommendationContext | undefined {
  if (model === 'demographic' && !raterGroup && userContext.getScorer(model))
    printNotice('Without --rater-group, "demographic" is the same as "popularity".');
  if (!recent && !season && !trend && !raterGroup) return undefined;
  const { datedCount, seasons, trendsSince } = getContextOptions(userContext);
  if (recent && datedCount === 0) {
    throw new InputError(`--recent needs dates, and days with more than ${BULK_ENTRY_THRESHOLD} entries do not count.`);
  }
  if (season && seasons.flat().length === 0)
    throw new InputError('This catalog has too few dated ratings to show seasons.');
  if (trend && !trendsSince) throw new InputError('This catalog has too few dated ratings to show trends.');
  if (season && seasons[season - 1].length === 0) printNotice(`Nothing is in season in ${MONTHS[season - 1]}.`);
  return {
    recency: recent,
    month: season,
    trend,
    groups: raterGroup && parseGroups(userContext.recommender, raterGroup),
  };
}
