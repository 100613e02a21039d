<script lang="ts">
  import type { Diagnosis } from '../../../domain/search.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import type { FindState, ResultWithConstraints } from './find-state.svelte.ts';
  import { formatConstraintLabel, formatQuotedList } from './format-constraints.ts';
  import PromptSection from './PromptSection.svelte';
  import RefinementButton from './RefinementButton.svelte';

  const MAX_VISIBLE_REPAIR_COUNT = 6;

  const {
    findState,
    searchResult,
    diagnosis,
  }: { findState: FindState; searchResult: ResultWithConstraints; diagnosis: Diagnosis } = $props();
  const { constraints, seenCount, ineligibleCount } = $derived(searchResult);
  const formatConstraintsAt = (indices: number[]): string =>
    formatQuotedList(indices.map((index) => formatConstraintLabel(constraints[index])));
</script>

<PromptSection label="No match" title={seenCount > 0 ? 'Nothing new matches' : 'Nothing matches all of that'}>
  <ul class="plain-list">
    {#each diagnosis.conflicts as conflict, index (index)}
      <li>
        No {seenCount + ineligibleCount > 0 ? 'other' : ''}
        {selectedKind.vocabulary.item} meets {formatConstraintsAt(conflict)}{conflict.length > 1 ? ' together' : ''}.
      </li>
    {/each}
  </ul>
  <div class="cluster" role="group" aria-label="Repairs">
    {#each diagnosis.relaxations as { adjustments, count }, index (index)}
      <RefinementButton
        text="Change to {formatQuotedList(
          adjustments.map(({ relaxedConstraint }) => formatConstraintLabel(relaxedConstraint)),
        )}"
        {count}
        onclick={() =>
          findState.setConstraints(
            constraints.map(
              (constraint, constraintIndex) =>
                adjustments.find((move) => move.constraintIndex === constraintIndex)?.relaxedConstraint ?? constraint,
            ),
          )}
      />
    {/each}
    {#each diagnosis.repairs.slice(0, MAX_VISIBLE_REPAIR_COUNT) as { constraintIndices: droppedIndices, count }, index (index)}
      <RefinementButton
        text="Drop {formatConstraintsAt(droppedIndices)}"
        {count}
        onclick={() =>
          findState.setConstraints(
            constraints.filter((_, constraintIndex) => !droppedIndices.includes(constraintIndex)),
          )}
      />
    {/each}
    {#if seenCount > 0}<RefinementButton
        text="Include those in your library"
        count={seenCount}
        onclick={() => (findState.includeSeen = true)}
      />{/if}
  </div>
</PromptSection>
