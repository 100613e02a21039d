<script lang="ts">
  import Tag from '@lucide/svelte/icons/tag';
  import Button from '../../../components/Button.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';

  const { work, entry }: SlotProps['item-action'] = $props();
  let isEditing = $state(false);
</script>

<Button icon={Tag} onclick={() => (isEditing = true)}>
  {entry?.tags?.length ? `Tags: ${entry.tags.join(', ')}` : 'Add tags'}
</Button>

{#if isEditing}
  {#await import('../tags/TagDialog.svelte') then { default: TagDialog }}
    <TagDialog {work} {entry} onclose={() => (isEditing = false)} />
  {/await}
{/if}
