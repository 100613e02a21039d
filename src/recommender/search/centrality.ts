// An item has several genres, countries and moods, and a request is for the items in which the named one comes first.
import { isHardConstraint, type Constraint } from '../../domain/constraints.ts';
import {
  findLabelAttributeByRole,
  getLabelCodes,
  hasLabels,
  type AttributeRole,
  type ItemTable,
} from '../../domain/items.ts';
import { getAttributeByName } from './attributes.ts';
import type { UtilityTerm } from './utility.ts';

/** Roles whose labels are listed in order of importance, with the weight of being the first. */
const WEIGHT_BY_ROLE: Partial<Record<AttributeRole, number>> = { country: 1.5, language: 1.5, mood: 0.5, cast: 0.4 };
const GENRE_WEIGHT = 1.5;
const SECONDARY_MOOD_CREDIT = 0.6;
/** Genres are unordered, so a genre counts as central in an item with one of its typical moods. */
const MOODS_BY_GENRE: Record<string, string[]> = {
  Action: ['exciting'],
  Adventure: ['exciting', 'epic'],
  Comedy: ['funny', 'silly', 'witty'],
  Drama: ['moving', 'sad', 'melancholy', 'bittersweet', 'bleak', 'gritty', 'dark', 'inspiring', 'cerebral', 'epic'],
  Horror: ['scary', 'eerie'],
  Romance: ['romantic'],
  Thriller: ['tense'],
};

/** Returns terms only for items that have moods, which come from descriptions with ordered labels. */
export function createCentralityTerms(items: ItemTable, constraints: Constraint[]): UtilityTerm[] {
  const moods = findLabelAttributeByRole(items, 'mood');
  return constraints.flatMap((constraint): UtilityTerm[] => {
    const attribute = getAttributeByName(items, constraint.attribute);
    if (!moods || constraint.kind !== 'labels' || constraint.exclude || !attribute?.role || !hasLabels(attribute))
      return [];
    const isGenre = attribute.role === 'genre' && isHardConstraint(constraint);
    const [source, labels, weight] = isGenre
      ? [moods, constraint.labels.flatMap((genre) => MOODS_BY_GENRE[genre] ?? []), GENRE_WEIGHT]
      : [attribute, constraint.labels, WEIGHT_BY_ROLE[attribute.role]];
    if (!weight || labels.length === 0) return [];
    const isRequested = source.labels.map((label) => labels.includes(label));
    const fill: UtilityTerm['fill'] = (values, itemIndices) =>
      itemIndices.forEach((item, index) => {
        const codes = getLabelCodes(source, item);
        values[index] = isRequested[codes[0]]
          ? 1
          : isGenre && codes.some((code) => isRequested[code])
            ? SECONDARY_MOOD_CREDIT
            : 0;
      });
    return [
      {
        key: `wish:${attribute.name}`,
        text: `Mainly ${constraint.labels.join(' or ')}`,
        isLearnable: false,
        weight,
        fill,
      },
    ];
  });
}
