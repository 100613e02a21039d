<script lang="ts">
  import Field from '../../../components/Field.svelte';
  import { formatPercent } from '../../../services/format.ts';
  import type { FindState, ResultWithConstraints } from '../find-state.svelte.ts';

  const { findState, searchResult }: { findState: FindState; searchResult: ResultWithConstraints } = $props();
  const hasTasteWeight = $derived(findState.tasteWeight === 0 || searchResult.terms.some(({ key }) => key === 'taste'));
</script>

{#if searchResult.terms.length > 0}
  <p class="small muted">Whatever meets every must gets a mark for each of these. They count for this much:</p>
  <table aria-label="Weights">
    <tbody>
      {#each searchResult.terms.toSorted((a, b) => b.share - a.share) as { text, share }, index (index)}
        <tr><th scope="row">{text}</th><td>{formatPercent(share)}</td></tr>
      {/each}
    </tbody>
  </table>
{:else}
  <p class="small muted">In the catalog’s own order. Turn a must into a wish to rank by it.</p>
{/if}
{#if hasTasteWeight}
  <Field label="How much your taste counts" hint="Until you rate something, popularity stands in for it.">
    <input type="range" min="0" max="4" step="0.5" bind:value={findState.tasteWeight} />
  </Field>
{/if}
{#if searchResult.anchor}
  <Field label="Better counts as different" hint="Otherwise a lower price, say, is as good as the same price." inline>
    <input type="checkbox" bind:checked={findState.symmetric} />
  </Field>
{/if}

<style>
  th {
    font-weight: 400;
  }

  td {
    text-align: end;
  }
</style>
