import type { AggregationStrategy } from '../../../../domain/social.ts';

export const STRATEGY_LABELS: Record<AggregationStrategy, { label: string; hint: string }> = {
  'least-misery': {
    label: 'Nobody left out',
    hint: 'Something for each of you, and nothing that anyone would dislike.',
  },
  'fair-turns': { label: 'Fair turns', hint: 'Each person in turn gets a pick that suits them.' },
  average: { label: 'Average', hint: 'The best for the group as a whole, even if one of you gets little.' },
};
