<script lang="ts">
  import Sunset from '@lucide/svelte/icons/sunset';
  import Button from '../../../components/Button.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';

  const { entry }: SlotProps['item-action'] = $props();
  const annotations = $derived([...(entry?.occasions ?? []), ...Object.keys(entry?.aspects ?? {})]);
  let isDialogOpen = $state(false);
</script>

{#if entry && (isDialogOpen || annotations.length > 0 || entry.state === 'rated' || entry.state === 'seen')}
  <Button icon={Sunset} onclick={() => (isDialogOpen = true)}>
    Say more{annotations.length > 0 ? `: ${annotations.join(', ')}` : ''}
  </Button>
  {#if isDialogOpen}
    {#await import('../EntryContextDialog.svelte') then { default: EntryContextDialog }}
      <EntryContextDialog {entry} onclose={() => (isDialogOpen = false)} />
    {/await}
  {/if}
{/if}
