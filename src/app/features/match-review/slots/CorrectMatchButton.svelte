<script lang="ts">
  import Replace from '@lucide/svelte/icons/replace';
  import Button from '../../../components/Button.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';
  import CorrectMatchDialog from '../CorrectMatchDialog.svelte';

  const { entry, card }: SlotProps['item-action'] = $props();
  let isDialogOpen = $state(false);
</script>

{#if entry}
  <Button small icon={Replace} onclick={() => (isDialogOpen = true)}>{card ? 'Wrong match?' : 'Find its match'}</Button>
  {#if isDialogOpen}<CorrectMatchDialog {entry} currentMatch={card} onclose={() => (isDialogOpen = false)} />{/if}
{/if}
