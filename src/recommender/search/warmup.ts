import { hasLabels, type ItemTable } from '../../domain/items.ts';
import { PAGE_SIZE, type ConstraintQuery } from '../../domain/search.ts';
import { getUnitVectors } from './geo.ts';
import { getHistogram } from './histogram.ts';
import { matchKeywords } from './keyword-index.ts';
import { getCategoryCodes, getNormalizedTexts } from './labels.ts';
import { getIdfWeights } from './similarity.ts';
import { getTopicKeywordIndex } from './topic-keywords.ts';

/** Fills the caches that are otherwise computed lazily, so that no search step is slow. */
export function precomputeIndexes({ titles, attributes }: ItemTable): void {
  getNormalizedTexts(titles);
  for (const attribute of attributes) {
    if (hasLabels(attribute)) (attribute.type === 'set' ? getIdfWeights : getCategoryCodes)(attribute);
    else if (attribute.type === 'number') getHistogram(attribute);
    else if (attribute.type === 'place') getUnitVectors(attribute);
    else getNormalizedTexts(attribute.values);
  }
}

/** Builds the indexes that a request in words needs. */
export function buildTextIndexes(items: ItemTable): void {
  matchKeywords(items, '');
  if (items.topics) getTopicKeywordIndex(items.topics);
}

/** Queries to run in the background, so that JIT compilation and model loading finish before the first user query. */
export function createWarmupQueries({ ids, attributes }: ItemTable): ConstraintQuery[] {
  const unsatisfiable = attributes
    .filter(({ type }) => type === 'number')
    .slice(0, 2)
    .map(({ name }) => ({ kind: 'range' as const, attribute: name, min: Number.MAX_SAFE_INTEGER }));
  return [
    { constraints: [], like: { id: ids[0] }, topN: PAGE_SIZE },
    { constraints: unsatisfiable, topN: PAGE_SIZE },
    {
      constraints: unsatisfiable.map((constraint) => ({ ...constraint, weight: 1 })),
      like: { id: ids[0] },
      topN: PAGE_SIZE,
    },
  ];
}
