<script lang="ts">
  import Panel from '../../../components/Panel.svelte';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { contactStore, socialClient } from '../social-state.ts';

  const { itemId }: { itemId: string } = $props();
  const feedbackQuery = new LiveQuery(() => socialClient.describeFriendFeedback(itemId, contactStore.friends));
</script>

{#if feedbackQuery.value?.length}
  <Panel title="Your friends">
    <ul class="plain-list">
      {#each feedbackQuery.value as description, index (index)}<li>{description}</li>{/each}
    </ul>
  </Panel>
{/if}
