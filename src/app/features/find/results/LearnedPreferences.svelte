<script lang="ts">
  import { capitalizeFirst } from '../../../../util/text.ts';
  import Button from '../../../components/Button.svelte';
  import { formatCount } from '../../../services/format.ts';
  import type { FindState } from '../find-state.svelte.ts';
  import { formatConstraintLabel } from '../format-constraints.ts';
  import { searchPreferences } from '../search-records.ts';

  const { findState }: { findState: FindState } = $props();

  const sortByUseCount = <T extends { uses: number }>(list: T[]): T[] => list.toSorted((a, b) => b.uses - a.uses);
  const groups = $derived.by(() => {
    const { weights, critiques, requirements: constraints } = searchPreferences.value;
    return [
      {
        title: 'Weights, from what you chose',
        lines: weights
          .toSorted((a, b) => b.factor - a.factor)
          .map(({ text, factor }) => `${text} × ${factor.toFixed(2)}`),
      },
      {
        title: 'Asked for; suggested after twice',
        lines: sortByUseCount(constraints).map(
          ({ requirement: constraint, uses: useCount }) =>
            `${formatConstraintLabel(constraint)}, ${formatCount(useCount, 'time')}`,
        ),
      },
      {
        title: 'Changes, offered first',
        lines: sortByUseCount(critiques).map(
          ({ text, uses: useCount }) => `${capitalizeFirst(text)}, ${formatCount(useCount, 'time')}`,
        ),
      },
    ].filter(({ lines }) => lines.length > 0);
  });
</script>

<section class="stack small" aria-label="What Find has learned">
  {#each groups as { title, lines } (title)}
    <div>
      <p><strong>{title}</strong></p>
      <ul class="plain-list muted">
        {#each lines as line, index (index)}<li>{line}</li>{/each}
      </ul>
    </div>
  {:else}
    <p class="muted">Nothing yet. What you ask for and choose will shape the order and the suggestions.</p>
  {/each}
  {#if groups.length > 0}<div>
      <Button small variant="danger" onclick={() => findState.resetPreferences()}>Forget it all</Button>
    </div>{/if}
</section>

<style>
  section {
    --gap: var(--space-2);
  }
</style>
