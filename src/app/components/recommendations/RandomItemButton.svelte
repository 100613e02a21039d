<script lang="ts">
  import type { RecommendedItem } from '../../../domain/recommendation.ts';
  import Button from '../Button.svelte';

  const { items }: { items: RecommendedItem[] } = $props();
  let isDialogOpen = $state(false);
</script>

<Button variant="primary" disabled={items.length === 0} onclick={() => (isDialogOpen = true)}>Pick one for me</Button>

{#if isDialogOpen}
  {#await import('./RandomItemDialog.svelte') then { default: RandomItemDialog }}
    <RandomItemDialog {items} onclose={() => (isDialogOpen = false)} />
  {/await}
{/if}
