<!-- @component Records the displayed items as bandit impressions, and offers the user study survey. -->
<script lang="ts">
  import MessageCircleQuestion from '@lucide/svelte/icons/message-circle-question-mark';
  import Button from '../../../components/Button.svelte';
  import { useServices } from '../../../services/context.ts';
  import { library } from '../../../services/library-instance.ts';
  import type { SlotProps } from '../../../shell/slots.ts';
  import { banditRecords } from '../experiment-records.ts';

  const { list, isDefaultList }: SlotProps['for-you-footer'] = $props();
  const { toasts } = useServices();
  const isBanditEnabled = $derived(banditRecords.get()?.turn !== undefined);
  let isSurveyOpen = $state(false);

  $effect(() => {
    // The list omits an item before its feedback is committed, and the pull would drop that item as unanswered.
    if (!isBanditEnabled || !isDefaultList || library.pendingEntries.length > 0) return;
    const ids = list.items.map(({ id }) => id);
    import('../bandit-actions.ts')
      .then(({ recordListImpression }) => recordListImpression(ids))
      .catch((error: unknown) => toasts.showError(error));
  });
</script>

{#if isDefaultList}<Button small variant="quiet" icon={MessageCircleQuestion} onclick={() => (isSurveyOpen = true)}>
    How is this list?
  </Button>{/if}
{#if isSurveyOpen}
  {#await import('../study/SurveyDialog.svelte') then { default: SurveyDialog }}
    <SurveyDialog {list} onclose={() => (isSurveyOpen = false)} />
  {/await}
{/if}
