import { toMidSentenceCase } from '../../domain/constraint-text.ts';
import { extent, greatest } from 'd3-array';
import { deriveTable } from '../../domain/derived-tables.ts';
import { findNumberAttributeByRole, type AttributeRole, type ItemTable } from '../../domain/items.ts';
import { getItemVocabulary } from '../../domain/kinds.ts';
import type { Reason } from '../../domain/recommendation.ts';
import { QUANTILE_LABELS, type ContentFeature } from '../../math/content-features.ts';
import { selectTopK } from '../../math/top-k.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import type { Explanation, PartialExplanation, UserScorer } from '../models/model.ts';
import type { UserContext } from './recommender.ts';
import { computeRelatedness, formatRelation, MIN_RELATEDNESS } from './relatedness.ts';

const MAX_POSITIVE_REASON_COUNT = 3;
const MAX_NEGATIVE_REASON_COUNT = 2;
const MAX_FEATURE_REASON_COUNT = 2;
/** The leading entry is chosen among this many of the largest contributions. */
const LEADING_CANDIDATE_COUNT = 20;
const MIN_LEADING_RATING = 3.5;
const BROAD_ROLES: (AttributeRole | undefined)[] = ['year', 'genre'];
/** The fraction of the catalog's acclaim range from which an item counts as acclaimed. */
const MIN_ACCLAIM_FRACTION = 0.72;
/** A contribution smaller than this fraction of the largest is omitted. */
const MIN_RELATIVE_CONTRIBUTION = 0.15;
/** With fewer ratings than this, the fraction of users who liked an item is not meaningful. */
const MIN_RATING_COUNT = 5;

/** An adjustment that changes the log-odds by less than this is omitted. */
const MIN_ADJUSTMENT_LOG_ODDS = 0.1;
/** The log-odds assigned to the history, for comparison with adjustments, when a model's scores are only ordinal. */
const HISTORY_LOG_ODDS = 2;

const numberFormat = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });

export function formatStarRating(rating: number): string {
  return `${numberFormat.format(rating)} ${rating === 1 ? 'star' : 'stars'}`;
}

function formatFeedback({ recommender, userHistory }: UserContext, index: number): string {
  const { catalog } = recommender;
  const item = userHistory.items[index];
  const title = catalog.items.titles[item];
  const rating = userHistory.ratings[index];
  if (!Number.isNaN(rating)) return `You gave ${title} ${formatStarRating(rating)}`;
  const { state, liked } = userHistory.feedback[index];
  if (state === 'dismissed') return `You were not interested in ${title}`;
  if (liked) return `You liked ${title}`;
  return state === 'saved' ? `You saved ${title}` : `You have ${getItemVocabulary(catalog, item).seen} ${title}`;
}

function formatEntryReason(userContext: UserContext, index: number, item: number): string {
  const { recommender, userHistory } = userContext;
  const { occasions } = userHistory.feedback[index];
  const relation = formatRelation(recommender, item, userHistory.items[index]);
  return (
    formatFeedback(userContext, index) +
    (occasions?.length ? ` (${occasions.join(', ')})` : '') +
    (relation ? `, ${relation}` : '')
  );
}

/** Returns the entry that best combines a large contribution, a like, and a plain relation to `item`. */
function selectLeadingEntry(
  { recommender, userHistory }: UserContext,
  summary: Contributions,
  item: number,
): EntryContribution | undefined {
  const { items, ratings, normalizedRatings } = userHistory;
  const candidates = selectLargestContributions(summary, 1, LEADING_CANDIDATE_COUNT)
    .filter(({ index }) => normalizedRatings[index] > 0 && !(ratings[index] < MIN_LEADING_RATING))
    .map((entry) => ({ ...entry, relatedness: computeRelatedness(recommender, item, items[entry.index]) }))
    .filter(({ relatedness }) => relatedness >= MIN_RELATEDNESS);
  return greatest(candidates, ({ amount, relatedness }) => Math.sqrt(amount) * relatedness);
}

function formatQuantileSubject(attribute: string, quantileLabel: string): string {
  if (attribute !== 'Runtime') return `${quantileLabel} ${toMidSentenceCase(attribute)}`;
  return `${quantileLabel.replace('low', 'short').replace('high', 'long')} running times`;
}

function formatFeatureReason({ role, label, attribute }: ContentFeature, isPositive: boolean): string {
  const subjectByRole = {
    year: `the ${label}`,
    genre: `the ${label} genre`,
    creator: label,
    cast: label,
    audience: label === 'all' ? 'titles for all ages' : `titles for ${label} audiences`,
    tag: `“${label}”`,
    mood: `“${label}”`,
    series: label,
    country: `titles from ${label}`,
    language: `titles in ${label}`,
  };
  const defaultSubject = QUANTILE_LABELS.includes(label)
    ? formatQuantileSubject(attribute, label)
    : `${attribute}: ${label}`;
  const subject = role && role in subjectByRole ? subjectByRole[role as keyof typeof subjectByRole] : defaultSubject;
  return `Your taste leans ${isPositive ? 'toward' : 'away from'} ${subject}`;
}

const getAcclaimThreshold = memoizeWeak((items: ItemTable): number => {
  const [minAcclaim, maxAcclaim] = deriveTable(items, 'acclaim extent', () =>
    Float64Array.from(extent(findNumberAttributeByRole(items, 'acclaim')?.values ?? []), (value) => value ?? 0),
  );
  return minAcclaim + MIN_ACCLAIM_FRACTION * (maxAcclaim - minAcclaim);
});

function isAcclaimed({ recommender }: UserContext, item: number): boolean {
  const acclaim = findNumberAttributeByRole(recommender.catalog.items, 'acclaim');
  return acclaim !== undefined && acclaim.values[item] > getAcclaimThreshold(recommender.catalog.items);
}

function formatPopularityReason(userContext: UserContext, item: number): string {
  const { counts, likes, userCount, popularity } = userContext.recommender.itemStats;
  if (counts[item] >= MIN_RATING_COUNT) {
    return `${numberFormat.format(likes[item])} of the ${numberFormat.format(counts[item])} people who rated it gave it 4 stars or more`;
  }
  if (isAcclaimed(userContext, item)) return 'Widely acclaimed';
  const hasPopularityData = userCount > 0 || popularity.some((fraction) => fraction !== popularity[item]);
  return hasPopularityData ? 'Ranked by how widely known it is' : 'Nothing that you have rated bears on it yet';
}

interface Contributions {
  contributions: Float32Array;
  /** The history index of each of `contributions`, unless they cover the whole history. */
  historyIndexes?: Uint32Array;
  /** The sum of the contributions' absolute values. `maxMagnitude` is their maximum. */
  totalMagnitude: number;
  maxMagnitude: number;
}

/** Zeroes the item's own entry, at `ownIndex`, because "you saved it" does not explain its score. */
function summarizeContributions(
  { byHistory, historyIndexes }: Pick<Explanation, 'byHistory'> & Partial<PartialExplanation>,
  ownIndex: number,
): Contributions {
  const contributions = byHistory.slice();
  const ownOffset = historyIndexes?.indexOf(ownIndex) ?? ownIndex;
  if (ownOffset >= 0) contributions[ownOffset] = 0;
  let totalMagnitude = 0;
  let maxMagnitude = 0;
  for (let index = 0; index < contributions.length; index++) {
    const magnitude = Math.abs(contributions[index]);
    totalMagnitude += magnitude;
    if (magnitude > maxMagnitude) maxMagnitude = magnitude;
  }
  return { contributions, historyIndexes, totalMagnitude, maxMagnitude };
}

interface EntryContribution {
  /** The entry's history index. */
  index: number;
  amount: number;
}

/** Returns at most `maxCount` contributions that have `sign` and are not negligible, largest first. */
function selectLargestContributions(
  { contributions, historyIndexes, maxMagnitude }: Contributions,
  sign: 1 | -1,
  maxCount: number,
): EntryContribution[] {
  const magnitudes = sign > 0 ? contributions : contributions.map((amount) => -amount);
  return [...selectTopK(magnitudes, maxCount)]
    .filter((offset) => magnitudes[offset] > MIN_RELATIVE_CONTRIBUTION * maxMagnitude)
    .map((offset) => ({ index: historyIndexes?.[offset] ?? offset, amount: contributions[offset] }));
}

/**
 * Formats the largest contributions to an item's score. Every reason corresponds to a term of the computed score. With
 * `isBrief`, returns only the first, whose `weight` is then approximate.
 */
export function buildReasons(userContext: UserContext, scorer: UserScorer, item: number, isBrief = false): Reason[] {
  const { recommender, userHistory } = userContext;
  const briefExplanation = scorer.explainBriefly?.(item);
  const explanation: Omit<Explanation, 'base'> = isBrief && briefExplanation ? briefExplanation : scorer.explain(item);
  const { byFeature = [], baseReason } = explanation;
  const ownIndex = userHistory.items.indexOf(item);
  const summary = summarizeContributions(explanation, ownIndex);
  // The first reason is chosen from the same terms in both forms, so that a card and its full explanation agree.
  const leadingSummary = briefExplanation && !isBrief ? summarizeContributions(briefExplanation, ownIndex) : summary;
  const historyMagnitude = Math.max(
    summary.totalMagnitude,
    byFeature.reduce((sum, { amount }) => sum + Math.abs(amount), 0),
  );
  const adjustmentScale = scorer.isLogOdds ? 1 : historyMagnitude / HISTORY_LOG_ODDS || 1;
  const total = userContext.adjustments.reduce(
    (sum, { amounts }) => sum + adjustmentScale * Math.abs(amounts[item]),
    historyMagnitude,
  );
  const adjustmentReasons = userContext.adjustments
    .filter(({ amounts }) => Math.abs(amounts[item]) >= MIN_ADJUSTMENT_LOG_ODDS)
    .map(({ kind, amounts, formatReason }): Reason => ({
      kind,
      text: formatReason(item),
      weight: (adjustmentScale * amounts[item]) / total,
    }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const positiveAdjustments = adjustmentReasons.filter(({ weight }) => weight > 0);

  const toEntryReason = ({ index, amount }: EntryContribution): Reason => ({
    kind: 'entry',
    text: formatEntryReason(userContext, index, item),
    weight: amount / total,
    itemId: recommender.catalog.items.ids[userHistory.items[index]],
  });
  const maxFeatureMagnitude = Math.max(...byFeature.map(({ amount }) => Math.abs(amount)));
  const featureReasons = byFeature
    .filter(({ amount }) => Math.abs(amount) > 2 * MIN_RELATIVE_CONTRIBUTION * maxFeatureMagnitude)
    .sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount))
    .slice(0, MAX_FEATURE_REASON_COUNT)
    .map(({ feature, amount }): Reason => {
      const text = formatFeatureReason(recommender.features.describe(feature), amount > 0);
      return { kind: 'feature', text, weight: amount / total };
    });

  const leadingEntry = selectLeadingEntry(userContext, leadingSummary, item);
  const baseWeight = total === 0 ? 1 : 0;
  const topFeature = greatest(byFeature, ({ amount }) => amount);
  // A broad genre or a decade says less about a pick than its acclaim does.
  const hasSpecificReason =
    leadingEntry !== undefined ||
    (topFeature !== undefined && !BROAD_ROLES.includes(recommender.features.getRole(topFeature.feature)));
  const acclaimReasons: Reason[] =
    !hasSpecificReason && isAcclaimed(userContext, item)
      ? [{ kind: 'crowd', text: formatPopularityReason(userContext, item), weight: baseWeight }]
      : [];
  const leadingReasons = [
    ...positiveAdjustments.filter(({ weight }) => weight >= leadingSummary.maxMagnitude / total),
    ...(leadingEntry === undefined ? [] : [toEntryReason(leadingEntry)]),
    ...positiveAdjustments.filter(({ weight }) => weight < leadingSummary.maxMagnitude / total),
    ...acclaimReasons,
    ...featureReasons.filter(({ weight }) => weight > 0),
  ];
  if (baseReason) leadingReasons.push({ kind: 'group', text: baseReason, weight: baseWeight });
  if (leadingReasons.length === 0)
    leadingReasons.push({ kind: 'crowd', text: formatPopularityReason(userContext, item), weight: baseWeight });
  if (isBrief) return leadingReasons.slice(0, 1);
  // A dislike or an unrelated title can raise a score too. It is listed, but never first.
  const otherEntries = selectLargestContributions(summary, 1, MAX_POSITIVE_REASON_COUNT)
    .filter(({ index }) => index !== leadingEntry?.index)
    .slice(0, MAX_POSITIVE_REASON_COUNT - Number(leadingEntry !== undefined));
  return [
    ...leadingReasons,
    ...[...otherEntries, ...selectLargestContributions(summary, -1, MAX_NEGATIVE_REASON_COUNT)].map(toEntryReason),
    ...[...adjustmentReasons, ...featureReasons].filter(({ weight }) => weight < 0),
  ];
}
