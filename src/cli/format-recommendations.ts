import type { Reason, Recommendations, RecommendedItem } from '../domain/recommendation.ts';
import type { GroupRecommendedItem, MemberSummary } from '../domain/social.ts';

type PrintableItem = RecommendedItem & Partial<GroupRecommendedItem>;

const MAX_PRINTED_REASONS = 2;

const formatReason = ({ text, weight }: Reason): string => (weight < 0 ? `Against it: ${text}` : text);

export function toRecommendationsJson({ items, stats, popularStats }: Recommendations): object {
  return {
    items: items.map(({ id, work: metadata, attributes, score, prediction, reasons, members }: PrintableItem) => ({
      id,
      imdb: metadata.ids.imdb ?? null,
      title: metadata.title,
      year: metadata.year ?? null,
      attributes,
      score,
      prediction: prediction?.rating ?? null,
      low: prediction?.low ?? null,
      high: prediction?.high ?? null,
      reasons: reasons.map(formatReason),
      members: members?.map(({ name, prediction, seen }) => ({ name, prediction: prediction?.rating ?? null, seen })),
    })),
    stats,
    popularStats,
  };
}

function formatMember({ name, prediction, seen }: MemberSummary): string {
  return [name, prediction?.rating.toFixed(1), seen && '(knows it)'].filter(Boolean).join(' ');
}

function formatItemLines({ work: metadata, prediction, reasons, members }: PrintableItem, index: number): string[] {
  const year = metadata.year === undefined ? '' : ` (${metadata.year})`;
  const [rating, low, high] = [prediction?.rating, prediction?.low, prediction?.high].map((value) => value?.toFixed(1));
  const predictionSuffix = prediction ? `, predicted ${rating} stars (${low} to ${high})` : '';
  return [
    `${String(index + 1).padStart(3)}. ${metadata.title}${year}${predictionSuffix}`,
    ...(members ? [`     ${members.map(formatMember).join(', ')}`] : []),
    ...reasons.slice(0, MAX_PRINTED_REASONS).map((reason) => `     ${formatReason(reason)}`),
  ];
}

export function formatRecommendationLines({ items, stats, popularStats }: Recommendations): string[] {
  if (items.length === 0) return ['Nothing in the catalog is left to recommend.'];
  const metrics = (['novelty', 'diversity', 'serendipity'] as const).map(
    (name) => `${name} ${stats[name].toFixed(2)} (${popularStats[name].toFixed(2)})`,
  );
  return [...items.flatMap(formatItemLines), '', `This list (and the most popular): ${metrics.join(', ')}`];
}
