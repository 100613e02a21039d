import type { DemographicGroups } from '../../../domain/context.ts';
import type { UserGrouping } from '../../../domain/sources.ts';

export function getUserGroups(groupings: readonly UserGrouping[], user: number): DemographicGroups {
  return Object.fromEntries(
    groupings.flatMap(({ name, groups, groupIndices }) =>
      groupIndices[user] < 0 ? [] : [[name, groups[groupIndices[user]]]],
    ),
  );
}
