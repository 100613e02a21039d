import { getComparativeAdjectives, toMidSentenceCase } from '../../../domain/constraint-text.ts';
import { isPrice } from '../../../domain/number-text.ts';
import type { AttributeRole } from '../../../domain/items.ts';
import type { RefinementQuestion } from '../../../domain/search.ts';
import { getSearchableAttributes } from './format-constraints.ts';

const QUESTION_BY_ROLE: Partial<Record<AttributeRole, string>> = {
  year: 'From when?',
  genre: 'Which genre?',
  mood: 'What are you in the mood for?',
  audience: 'Who is it for?',
  country: 'From which country?',
  language: 'In which language?',
  creator: 'By whom?',
  cast: 'Starring whom?',
};

export function formatQuestion({ attribute: attributeName, isFollowUp }: RefinementQuestion): string {
  const attribute = getSearchableAttributes().find(({ name }) => name === attributeName);
  if (!attribute) return 'Narrow it down';
  const name = toMidSentenceCase(attribute.label);
  if (isFollowUp) return `Narrow further by ${name}`;
  if (attribute.type === 'number' && isPrice(attribute)) return 'What is your budget?';
  if (attribute.type === 'number' && getComparativeAdjectives(attribute)?.includes('longer')) return 'How long?';
  return (attribute.role && QUESTION_BY_ROLE[attribute.role]) ?? `Narrow by ${name}`;
}
