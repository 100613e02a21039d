<script lang="ts">
  import { getComparativeAdjectives } from '../../../../domain/constraint-text.ts';
  import { findDistanceConstraint } from '../../../../domain/constraints.ts';
  import type { ConstraintQuery } from '../../../../domain/search.ts';
  import { capitalizeFirst } from '../../../../util/text.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import type { FindState } from '../find-state.svelte.ts';

  const { findState }: { findState: FindState } = $props();

  const sortOptions = $derived.by((): { text: string; sort?: ConstraintQuery['sort'] }[] => {
    const point = findDistanceConstraint(findState.criteria.constraints);
    const numericOptions = selectedKind.attributes
      .filter(({ type }) => type === 'number')
      // A part number orders only one franchise.
      .filter(({ role }) => role !== 'seriesNumber')
      .flatMap((attribute) => {
        const directionLabels = getComparativeAdjectives(attribute) ?? [
          `${attribute.label}: lowest`,
          `${attribute.label}: highest`,
        ];
        return directionLabels.map((directionLabel, directionIndex) => ({
          text: `${capitalizeFirst(directionLabel)} first`,
          sort: { attribute: attribute.name, descending: directionIndex === 1 },
        }));
      });
    return [
      { text: 'Best match first' },
      ...(point ? [{ text: 'Closer first', sort: { attribute: point.attribute } }] : []),
      ...numericOptions,
    ];
  });
  const selectedIndex = $derived(
    sortOptions.findIndex(({ sort }) => JSON.stringify(sort) === JSON.stringify(findState.sort)),
  );
</script>

<select
  class="small"
  aria-label="Order"
  bind:value={() => Math.max(selectedIndex, 0), (index) => (findState.sort = sortOptions[index].sort)}
>
  {#each sortOptions as { text }, index (index)}<option value={index}>{text}</option>{/each}
</select>
