<script lang="ts">
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal';
  import Button from '../../components/Button.svelte';
  import type { FindState } from './find-state.svelte.ts';
  import SavedSearches from './saved/SavedSearches.svelte';

  const { findState }: { findState: FindState } = $props();
  const { constraints, like, request } = $derived(findState.criteria);
</script>

<div class="cluster">
  <Button
    small
    variant="quiet"
    icon={SlidersHorizontal}
    aria-expanded={findState.isFilterPanelOpen}
    onclick={() => (findState.isFilterPanelOpen = !findState.isFilterPanelOpen)}
  >
    Refine
  </Button>
  <SavedSearches {findState} />
  {#if constraints.length > 0 || like || request}
    <Button small variant="quiet" icon={RotateCcw} onclick={() => findState.resetSearch()}>Start over</Button>
  {/if}
</div>

<style>
  div {
    --gap: 0;
    margin-inline: calc(-1 * var(--space-2));

    > :global(.button) {
      padding-inline: var(--space-2);
    }

    > :global([aria-expanded='true']) {
      background: var(--accent-wash);
    }
  }
</style>
