<script lang="ts">
  import { library } from '../../../services/library-instance.ts';
  import type { SlotProps } from '../../../shell/slots.ts';
  import { CONTACT_RECORD } from '../contact-record.ts';

  const { card }: SlotProps['item-panel'] = $props();
  const hasFriends = $derived(library.getRecords(CONTACT_RECORD).all.some(({ value }) => value.role === 'friend'));
</script>

{#if card && hasFriends}
  {#await import('../friends/FriendFeedbackPanel.svelte') then { default: FriendFeedbackPanel }}
    <FriendFeedbackPanel itemId={card.id} />
  {/await}
{/if}
