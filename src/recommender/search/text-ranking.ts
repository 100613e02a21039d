import { describeConstraint } from '../../domain/constraint-text.ts';
import {
  DEFAULT_SOFT_WEIGHT,
  isHardConstraint,
  isKeywordConstraint,
  KEYWORDS_ATTRIBUTE,
  USER_TAGS_ATTRIBUTE,
  type Constraint,
} from '../../domain/constraints.ts';
import { VECTOR_WIDTH } from '../../domain/encoder.ts';
import { findNumberAttributeByRole, type AttributeRole, type ItemTable } from '../../domain/items.ts';
import { selectTopK } from '../../math/top-k.ts';
import { normalizeText } from '../../util/text.ts';
import { getAttributeByName } from './attributes.ts';
import type { CandidateSet } from './candidate-set.ts';
import type { ItemVectors } from './item-vectors.ts';
import { getTerms, matchKeywords } from './keyword-index.ts';
import { getNormalizedTexts } from './labels.ts';
import { getSemanticIndex } from './semantic-index.ts';
import { computeTextSimilarities } from './text-matching.ts';
import { computeTopicScores, matchTopics, type Keywords } from './topic-matching.ts';
import { createGatherFunction, type UtilityTerm } from './utility.ts';

/** The weights of a text score, in units of cosine similarity. */
const WEIGHTS = {
  label: 0.3,
  secondLabel: 0.25,
  coverage: 0.1,
  feedback: 0.35,
  keywords: 0.1,
  keywordsWithoutVector: 0.3,
  name: 1.2,
  exactTitle: 1.4,
  logPopularity: 0.045,
  acclaim: 0.015,
  topic: 4,
  sequel: -0.1,
};
/** The number of best matches whose mean vector is a second query (pseudo-relevance feedback). */
const FEEDBACK_COUNT = 10;
const DEFAULT_ACCLAIM = 5;
/** The distance from the best text score at which the term's value reaches 0. */
const SCORE_RANGE = 3;
/** Text scores differ by tenths where other terms differ by 1, so the term's weight is scaled up. */
const TERM_WEIGHT_FACTOR = 3 * SCORE_RANGE;
/** A leading noun for the work itself, which would favour works about film-making or writing. */
const WORK_NOUN_PATTERN = /^(?:film|movie|story|book|novel|series|show)s? (?:about|of|on|with|where|for) /;

interface TextContext {
  constraints: Constraint[];
  anchor?: number;
  popularity?: Float32Array;
}

/** Returns the labels that `constraints` ask for in attributes with one of `roles`, except those from a rule. */
function getRequestedLabels(
  items: ItemTable,
  constraints: Constraint[],
  roles: (AttributeRole | undefined)[],
): string[] {
  return constraints.flatMap((constraint) =>
    constraint.kind === 'labels' &&
    !constraint.exclude &&
    constraint.rule === undefined &&
    constraint.attribute !== USER_TAGS_ATTRIBUTE.name &&
    roles.includes(getAttributeByName(items, constraint.attribute)?.role)
      ? constraint.labels
      : [],
  );
}

/**
 * Returns the requested themes and `words`, without the requested moods unless nothing else remains. A mood has its own
 * constraint, and would outweigh the subject if it counted twice.
 */
function getSubjectText(items: ItemTable, words: string, constraints: Constraint[]): string {
  const moods = getRequestedLabels(items, constraints, ['mood']);
  const otherWords = words.split(' ').filter((word) => !moods.includes(word.replace(/,$/, '')));
  const subjectWords = otherWords.join(' ').replace(WORK_NOUN_PATTERN, '');
  const subject = [...getRequestedLabels(items, constraints, ['tag']), subjectWords].join(' ').trim();
  return getTerms(subject).size > 0 ? subject : moods.join(' ');
}

function computeCentroid(itemVectors: ItemVectors, items: Uint32Array): Float32Array {
  const sums = new Float32Array(VECTOR_WIDTH);
  for (const item of items) itemVectors.getVector(item)?.forEach((value, index) => (sums[index] += value));
  const norm = Math.hypot(...sums) || 1;
  return sums.map((sum) => sum / norm);
}

/** Returns each item's closeness in meaning to `text`, less the mean closeness. An item without a vector gets NaN. */
function computeMeaningScores(items: ItemTable, text: string): Float32Array | undefined {
  const similarities = computeTextSimilarities(items, text);
  const itemVectors = getSemanticIndex(items)?.itemVectors;
  if (!similarities || !itemVectors) return undefined;
  const [labelSimilarities, secondLabelSimilarities] = itemVectors.getBestLabelSimilarities(similarities);
  const { scores: keywordScores, coverages } = matchKeywords(items, text);
  const scores = similarities.items.map(
    (similarity, item) => similarity + WEIGHTS.keywords * keywordScores[item] + WEIGHTS.coverage * coverages[item] ** 2,
  );
  const centroid = computeCentroid(itemVectors, selectTopK(scores, FEEDBACK_COUNT));
  const feedbackSimilarities = itemVectors.computeSimilarities(centroid).items;
  let [sum, count] = [0, 0];
  for (let item = 0; item < scores.length; item++) {
    scores[item] +=
      WEIGHTS.feedback * feedbackSimilarities[item] +
      WEIGHTS.label * labelSimilarities[item] +
      WEIGHTS.secondLabel * secondLabelSimilarities[item];
    sum += scores[item] || 0;
    count += +!Number.isNaN(scores[item]);
  }
  return scores.map((score) => score - sum / count);
}

/**
 * Returns a `fill` whose value falls from 1 with the distance of an item's text score from the best candidate's. The score adds
 * topics, the meaning of `words` and of the requested themes, keywords, and a prior of popularity and acclaim.
 */
function createTextScoreFill(
  { items, itemIndices }: CandidateSet,
  { text: words, request }: Keywords,
  { constraints, popularity }: TextContext,
): UtilityTerm['fill'] {
  const meaningScores = computeMeaningScores(items, getSubjectText(items, words, constraints));
  const { scores: keywordScores, nameCoverages } = matchKeywords(items, words);
  const acclaim = findNumberAttributeByRole(items, 'acclaim')?.values;
  const partNumbers = findNumberAttributeByRole(items, 'seriesNumber')?.values;
  const titles = getNormalizedTexts(items.titles);
  const exactTitles = ['', 'the ', 'a '].map((article) => article + normalizeText(words));
  const scores = new Float32Array(items.ids.length);
  const candidateMask = new Uint8Array(items.ids.length);
  for (const item of itemIndices) candidateMask[item] = 1;
  const topics = matchTopics(items, { text: words, request });
  for (const [item, score] of computeTopicScores(topics, (item) => candidateMask[item] === 1))
    scores[item] = WEIGHTS.topic * score;
  let maxScore = -Infinity;
  for (const item of itemIndices) {
    const meaningScore = meaningScores?.[item] ?? NaN;
    scores[item] +=
      (Number.isNaN(meaningScore) ? WEIGHTS.keywordsWithoutVector * keywordScores[item] : meaningScore) +
      WEIGHTS.name * nameCoverages[item] +
      WEIGHTS.exactTitle * +(keywordScores[item] > 0 && exactTitles.includes(titles[item])) +
      WEIGHTS.logPopularity * Math.log(popularity?.[item] ?? 1) +
      WEIGHTS.sequel * +((partNumbers?.[item] ?? 1) > 1) +
      WEIGHTS.acclaim * (acclaim?.[item] || DEFAULT_ACCLAIM);
    maxScore = Math.max(maxScore, scores[item]);
  }
  for (const item of itemIndices) scores[item] = Math.max(0, 1 - (maxScore - scores[item]) / SCORE_RANGE);
  return createGatherFunction(scores);
}

/**
 * Returns a term for each keyword constraint that is no exclusion. Without one, a theme or mood gives a term if the
 * encoder is loaded, so that items that centre on it precede famous ones that only touch on it.
 */
export function createTextTerms(candidates: CandidateSet, context: TextContext): UtilityTerm[] {
  const { items } = candidates;
  const createTerm = (keywords: Keywords, text: string, weight = DEFAULT_SOFT_WEIGHT): UtilityTerm => ({
    key: `wish:${KEYWORDS_ATTRIBUTE}`,
    text,
    isLearnable: false,
    weight: TERM_WEIGHT_FACTOR * weight,
    fill: createTextScoreFill(candidates, keywords, context),
  });
  const terms = context.constraints
    .filter(isKeywordConstraint)
    .filter(({ exclude }) => !exclude)
    .map((constraint) => createTerm(constraint, describeConstraint(constraint, items.attributes), constraint.weight));
  const labels = getRequestedLabels(items, context.constraints.filter(isHardConstraint), ['tag', 'mood']);
  return terms.length === 0 && labels.length > 0 && context.anchor === undefined && getSemanticIndex(items)
    ? [createTerm({ text: '' }, `Mainly ${labels.join(', ')}`)]
    : terms;
}
