import { getComparativeAdjectives, toMidSentenceCase } from '../../domain/constraint-text.ts';
import type { Constraint, DistanceConstraint, SearchCenter } from '../../domain/constraints.ts';
import {
  getLabelCodes,
  type Attribute,
  type LabelAttribute,
  type LocationAttribute,
  type NumberAttribute,
} from '../../domain/items.ts';
import { formatLabelPhrase } from '../../domain/label-phrases.ts';
import { getUseCount, type Critique, type SearchPreferences } from '../../domain/search.ts';
import { selectTopK } from '../../math/top-k.ts';
import { computeImportance, getInformativeAttributes } from './attributes.ts';
import type { CandidateSet } from './candidate-set.ts';
import { filterItems, isEmptySetValid } from './constraint-evaluation.ts';
import { getMostFrequentCodes } from './constraint-options.ts';
import { getDistances } from './geo.ts';
import { downsampleEvenly, getHistogram, roundToTolerance } from './histogram.ts';
import { getCanonicalAttribute } from './labels.ts';

const MAX_LABEL_CRITIQUES = 5;
/** An attribute with more labels than this gets only the "same" and "another" critiques. */
const MAX_ENUMERATED_LABELS = 12;
const EPSILON_KM = 1e-6;
/** An item has these genres or not, so "more" and "less" do not apply. */
const NON_GRADABLE_GENRE_PHRASES = new Map([
  ['animation', 'animated'],
  ['biography', 'a biography'],
  ['documentary', 'a documentary'],
  ['musical', 'a musical'],
  ['thriller', 'a thriller'],
  ['western', 'a western'],
  ['memoir', 'a memoir'],
  ['IMAX', 'in IMAX'],
  ['Young Adult', 'for young adults'],
]);

/** The reference for critiques. */
export interface CritiqueContext {
  anchor: number;
  /** The origin for "closer". */
  center?: SearchCenter;
}

export function getComparatives(attribute: NumberAttribute): [less: string, more: string] {
  const name = toMidSentenceCase(attribute.label);
  return getComparativeAdjectives(attribute) ?? [`${/[^s]s$/.test(name) ? 'fewer' : 'less'} ${name}`, `more ${name}`];
}

export function createCloserConstraint(
  location: LocationAttribute,
  anchor: number,
  { latitude, longitude, place: name }: SearchCenter,
): DistanceConstraint {
  const km = getDistances(location, { latitude, longitude })[anchor] - EPSILON_KM;
  return { kind: 'near', attribute: location.name, latitude, longitude, km, place: name };
}

function createCritique(direction: string, text: string, constraint: Constraint, count: number): Critique {
  return { changes: [{ key: `${constraint.attribute}${direction}`, text }], constraints: [constraint], count };
}

/** Counts the candidates whose value of `attribute` is lower than the anchor's, and those whose value is higher. */
function countLowerAndHigher(candidates: CandidateSet, attribute: NumberAttribute, anchor: number): [number, number] {
  const { values } = attribute;
  const { itemIndices } = candidates;
  const anchorValue = values[anchor];
  let lowerCount = 0;
  let higherCount = 0;
  for (let index = 0; index < itemIndices.length; index++) {
    const value = values[itemIndices[index]];
    lowerCount += +(value < anchorValue);
    higherCount += +(value > anchorValue);
  }
  return [lowerCount, higherCount];
}

function createNumberCritiques(candidates: CandidateSet, attribute: NumberAttribute, anchor: number): Critique[] {
  const anchorValue = attribute.values[anchor];
  if (Number.isNaN(anchorValue)) return [];
  const [lowerCount, higherCount] = countLowerAndHigher(candidates, attribute, anchor);
  const [less, more] = getComparatives(attribute);
  const range = { kind: 'range', attribute: attribute.name } as const;
  const equalCount = candidates.getValueCounts(attribute).presentCount - lowerCount - higherCount;
  const equalCritique = createCritique(
    '=',
    `same ${toMidSentenceCase(attribute.label)}`,
    { ...range, min: anchorValue, max: anchorValue },
    equalCount,
  );
  return [
    createCritique('<', less, { ...range, below: anchorValue }, lowerCount),
    createCritique('>', more, { ...range, above: anchorValue }, higherCount),
    ...(getHistogram(attribute).isDiscrete ? [equalCritique] : []),
  ];
}

/** Describes requiring or excluding `label` of a set attribute: "less horror", "funnier", "not from France". */
function describeLabelChange(attribute: LabelAttribute, label: string, exclude: boolean): string {
  if (attribute.role === 'tag') return `${exclude ? 'without' : 'with'} “${label}”`;
  const phrase = formatLabelPhrase(attribute, [label]) ?? label;
  if (phrase !== label) return exclude ? `not ${phrase}` : phrase;
  const name = toMidSentenceCase(label);
  const nonGradablePhrase = NON_GRADABLE_GENRE_PHRASES.get(name);
  if (attribute.role === 'genre' && nonGradablePhrase) return `${exclude ? 'not ' : ''}${nonGradablePhrase}`;
  if (exclude) return `less ${name}`;
  return attribute.role === 'mood' && /^[a-z]{3,5}y$/.test(name) ? name.replace(/y$/, 'ier') : `more ${name}`;
}

function createLabelCritiques(candidates: CandidateSet, attribute: LabelAttribute, anchor: number): Critique[] {
  const { counts, presentCount } = candidates.getValueCounts(attribute);
  const evaluableCount = isEmptySetValid(attribute) ? candidates.size : presentCount;
  const name = toMidSentenceCase(attribute.label);
  const createLabelCritique = (code: number, exclude: boolean, direction: string, text: string): Critique => {
    const labelConstraint: Constraint = { kind: 'labels', attribute: attribute.name, labels: [attribute.labels[code]] };
    return createCritique(
      direction,
      text,
      exclude ? { ...labelConstraint, exclude } : labelConstraint,
      exclude ? evaluableCount - counts[code] : counts[code],
    );
  };
  const anchorCodes = getLabelCodes(getCanonicalAttribute(attribute), anchor);
  const otherCodes = getMostFrequentCodes(candidates, attribute, MAX_LABEL_CRITIQUES + anchorCodes.length).filter(
    (code) => !anchorCodes.includes(code),
  );
  const { labels, role } = attribute;
  if (attribute.type === 'category') {
    return [
      ...[...anchorCodes].flatMap((code) => [
        createLabelCritique(code, false, '=', `same ${name}`),
        createLabelCritique(code, true, '!=', `another ${name}`),
      ]),
      ...(labels.length > MAX_ENUMERATED_LABELS ? [] : otherCodes.slice(0, MAX_LABEL_CRITIQUES)).map((code) =>
        createLabelCritique(
          code,
          false,
          `>${labels[code]}`,
          formatLabelPhrase(attribute, [labels[code]]) ?? `${attribute.label}: ${labels[code]}`,
        ),
      ),
    ];
  }
  const anchorCodeCounts = anchorCodes.map((code) => counts[code]);
  const topAnchorCodes = Array.from(selectTopK(anchorCodeCounts, MAX_LABEL_CRITIQUES), (index) => anchorCodes[index]);
  if (role === 'creator' || role === 'cast') {
    return topAnchorCodes.map((code) =>
      createLabelCritique(code, false, `>${labels[code]}`, `also ${role === 'cast' ? 'with' : 'by'} ${labels[code]}`),
    );
  }
  // Interleave "less" and "more", so that the first few critiques include both.
  return Array.from({ length: MAX_LABEL_CRITIQUES }, (_, index) => [
    ...topAnchorCodes
      .slice(index, index + 1)
      .map((code) =>
        createLabelCritique(code, true, `<${labels[code]}`, describeLabelChange(attribute, labels[code], true)),
      ),
    ...otherCodes
      .slice(index, index + 1)
      .map((code) =>
        createLabelCritique(code, false, `>${labels[code]}`, describeLabelChange(attribute, labels[code], false)),
      ),
  ]).flat();
}

/**
 * Returns "closer" if the search has a center. Otherwise returns "nearby": the quartile of `candidates` nearest to
 * `anchor`.
 */
function createLocationCritiques(
  candidates: CandidateSet,
  location: LocationAttribute,
  { anchor, center }: CritiqueContext,
): Critique[] {
  const { latitudes, longitudes } = location;
  const anchorPoint = { latitude: latitudes[anchor], longitude: longitudes[anchor] };
  if (Number.isNaN(anchorPoint.latitude + anchorPoint.longitude)) return [];
  const createCountedCritique = (direction: string, text: string, constraint: Constraint): Critique[] => [
    createCritique(
      direction,
      text,
      constraint,
      filterItems(candidates.items, constraint, candidates.itemIndices).length,
    ),
  ];
  if (center) return createCountedCritique('<', 'closer', createCloserConstraint(location, anchor, center));
  const anchorDistances = getDistances(location, anchorPoint);
  const distances = Float64Array.from(downsampleEvenly(candidates.itemIndices, 256), (item) => anchorDistances[item]);
  const km = distances.sort()[distances.length >> 2];
  return km >= 0
    ? createCountedCritique('=', 'nearby', {
        kind: 'near',
        attribute: location.name,
        ...anchorPoint,
        place: candidates.items.titles[anchor],
        km: roundToTolerance(km, km / 2),
      })
    : [];
}

function createAttributeCritiques(
  candidates: CandidateSet,
  attribute: Attribute,
  context: CritiqueContext,
): Critique[] {
  if (attribute.type === 'text') return [];
  if (attribute.type === 'place') return createLocationCritiques(candidates, attribute, context);
  const { anchor } = context;
  return attribute.type === 'number'
    ? createNumberCritiques(candidates, attribute, anchor)
    : createLabelCritiques(candidates, attribute, anchor);
}

/** Whether `constraint` moves `attribute` in its worse direction, as "pricier" does. */
function isWorsening(attribute: Attribute, constraint: Constraint): boolean {
  if (attribute.type !== 'number' || constraint.kind !== 'range' || !attribute.better) return false;
  return (attribute.better === 'less' ? constraint.above : constraint.below) !== undefined;
}

export interface ScoredCritique {
  critique: Critique;
  /** Estimated relevance to the user, from 0 to about 2. */
  score: number;
  /** -1 for a worsening change, 0 for an equality critique, otherwise 1. */
  gain: number;
}

/**
 * Returns every single-attribute critique that matches some but not all `candidates`, with the user's most used first.
 */
export function createSimpleCritiques(
  candidates: CandidateSet,
  context: CritiqueContext,
  preferences: SearchPreferences,
): ScoredCritique[] {
  const scoredCritiques = getInformativeAttributes(candidates.items).flatMap((attribute) => {
    const importance = computeImportance(attribute, preferences);
    const narrowingCritiques = createAttributeCritiques(candidates, attribute, context).filter(
      ({ count }) => count > 0 && count < candidates.size,
    );
    return narrowingCritiques.map((critique, index) => {
      const [constraint] = critique.constraints;
      const { key } = critique.changes[0];
      const useCount = getUseCount(preferences.critiques, key);
      const gain = isWorsening(attribute, constraint) ? -1 : +!/[^!]=$/.test(key);
      const isNonImproving = attribute.type === 'number' && gain < 1;
      // Discount each further critique of an attribute, so that the first few displayed cover several attributes.
      return {
        critique,
        gain,
        score: (isNonImproving ? importance / 4 : importance * 0.95 ** index) + (1.5 * useCount) / (useCount + 1),
      };
    });
  });
  return scoredCritiques.sort((a, b) => b.score - a.score);
}
