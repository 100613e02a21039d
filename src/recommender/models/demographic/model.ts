import * as v from 'valibot';
import { readSection, type SectionSpec } from '../../../domain/catalog.ts';
import type { DemographicAttribute, DemographicGroups } from '../../../domain/context.ts';
import { createStringArraySchema, createTypedArraySchema, hasIndicesBelow } from '../../../util/array-schemas.ts';
import { readItemStats } from '../item-stats.ts';
import type { Model, ModelDefinition } from '../model.ts';
import { createBatchScorer } from '../scores.ts';

/** A stored lift is its logarithm times this, rounded. */
export const LOG_LIFT_SCALE = 50;

export interface GroupLifts extends DemographicAttribute {
  /** One row per group: its like rate for each of the section's `items`, relative to that of all users. */
  lifts: Int8Array;
}

export interface DemographicSection {
  items: Uint32Array;
  groupings: GroupLifts[];
}

export const DEMOGRAPHIC_SECTION: SectionSpec<DemographicSection> = {
  name: 'demographic',
  version: 1,
  createSchema: (itemCount) =>
    v.pipe(
      v.object({
        items: createTypedArraySchema(Uint32Array),
        groupings: v.array(
          v.object({
            name: v.string(),
            label: v.string(),
            groups: createStringArraySchema(),
            lifts: createTypedArraySchema(Int8Array),
          }),
        ),
      }),
      v.check(
        ({ items, groupings }) =>
          hasIndicesBelow(items, itemCount) &&
          groupings.every(({ groups, lifts }) => lifts.length === groups.length * items.length),
      ),
    ),
};

/** The item preferences of a set of groups, relative to all users. */
export interface GroupPreferences {
  /** The logarithm of each item's lift. */
  logLifts: Float32Array;
  /** Names the group with the largest effect on the item's score. */
  formatReason(item: number): string;
}

export interface DemographicModel extends Model {
  choices: DemographicAttribute[];
  /** Returns undefined if the catalog has none of `groups`. */
  getPreferences(groups?: DemographicGroups): GroupPreferences | undefined;
}

/** Groups overlap (students and young users, for example), so the sum of several log lifts is discounted. */
const OVERLAP_EXPONENT = 0.15;

function computeGroupPreferences(
  { items, groupings }: DemographicSection,
  itemCount: number,
  userGroups: DemographicGroups,
): GroupPreferences | undefined {
  const rows = groupings.flatMap(({ name, label, groups, lifts }) => {
    const group = groups.indexOf(userGroups[name]);
    if (group < 0) return [];
    const row = lifts.subarray(group * items.length, (group + 1) * items.length);
    return { row, groupLabel: `${label.toLowerCase()}: ${groups[group]}` };
  });
  if (rows.length === 0) return undefined;
  const logLifts = new Float32Array(itemCount);
  const scale = rows.length ** -OVERLAP_EXPONENT / LOG_LIFT_SCALE;
  for (const { row } of rows) items.forEach((item, index) => (logLifts[item] += scale * row[index]));
  return {
    logLifts,
    formatReason(item) {
      const [index, sign] = [items.indexOf(item), Math.sign(logLifts[item])];
      const { groupLabel } = rows.reduce((strongest, other) =>
        sign * other.row[index] > sign * strongest.row[index] ? other : strongest,
      );
      return `Liked ${sign > 0 ? 'more' : 'less'} than usual in your group (${groupLabel})`;
    },
  };
}

/** A log lift below this is omitted from explanations. */
const MIN_EXPLAINED_LOG_LIFT = 0.05;

/**
 * score(j) = the fraction of all users who liked j, times its lift in the user's groups. With no groups it equals the
 * `popularity` model.
 */
export const demographicDefinition: ModelDefinition<DemographicModel> = {
  name: 'demographic',
  section: DEMOGRAPHIC_SECTION,
  load(catalog) {
    const section = readSection(catalog, DEMOGRAPHIC_SECTION);
    if (!section) return undefined;
    const { userCount, likes } = readItemStats(catalog);
    const getPreferences = (groups: DemographicGroups = {}): GroupPreferences | undefined =>
      computeGroupPreferences(section, likes.length, groups);
    return {
      choices: section.groupings.map(({ name, label, groups }) => ({ name, label, groups })),
      getPreferences,
      fit(userHistory) {
        const preferences = getPreferences(userHistory.groups);
        const getScore = (item: number): number =>
          (likes[item] / userCount) * Math.exp(preferences?.logLifts[item] ?? 0);
        return {
          ...createBatchScorer(() => new Float32Array(likes.length).map((_, item) => getScore(item))),
          explain: (item) => ({
            base: getScore(item),
            byHistory: new Float32Array(userHistory.items.length),
            baseReason:
              preferences && preferences.logLifts[item] > MIN_EXPLAINED_LOG_LIFT
                ? preferences.formatReason(item)
                : undefined,
          }),
        };
      },
    };
  },
};
