<!-- @component One round of the interleaving test, which replaces the For you list. Explanations and predictions
     are hidden because they would identify the models. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { RecommendationQuery } from '../../../../domain/recommendation.ts';
  import { getErrorMessage } from '../../../../util/errors.ts';
  import Button from '../../../components/Button.svelte';
  import FeedbackControls from '../../../components/FeedbackControls.svelte';
  import ItemTile from '../../../components/ItemTile.svelte';
  import Notice from '../../../components/Notice.svelte';
  import QueryResult from '../../../components/QueryResult.svelte';
  import { useServices } from '../../../services/context.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import type { StoredInterleavingTest } from '../experiment-records.ts';
  import { drawRound, finishRound, loadRoundCards } from '../interleaving-actions.ts';

  const { test, query }: { test: StoredInterleavingTest; query: RecommendationQuery } = $props();
  const { router, toasts } = useServices();
  const isRoundGenerated = $derived(test.value.open.length > 0);
  const cards = new LiveQuery(() => (isRoundGenerated ? loadRoundCards(test.value) : undefined));
  let errorMessage = $state<string>();
  let heading: HTMLElement;

  $effect(() => {
    errorMessage = undefined;
    if (isRoundGenerated) return;
    drawRound(
      untrack(() => test),
      query,
    ).catch((error: unknown) => (errorMessage = getErrorMessage(error)));
  });

  async function submitRound(shouldStop: boolean): Promise<void> {
    try {
      if (await finishRound(test, cards.value ?? [], shouldStop)) router.navigate('lab', { part: 'blind' });
      else heading.focus();
    } catch (error) {
      toasts.showError(error);
    }
  }
</script>

<h2 tabindex="-1" bind:this={heading}>Blind test, round {test.value.rounds.length + 1}</h2>
{#if errorMessage}
  <Notice severity="error">{errorMessage}</Notice>
{:else}
  <QueryResult query={cards} loadingLabel="Mixing the picks">
    {#snippet children(visibleCards)}
      <ul class="tiles" aria-label="Blind picks">
        {#each visibleCards as { id, work } (id)}
          <li><ItemTile {work} {id}><FeedbackControls {work} {id} /></ItemTile></li>
        {/each}
      </ul>
    {/snippet}
  </QueryResult>
{/if}
<div class="cluster">
  <Button variant="primary" disabled={!cards.value} onclick={() => submitRound(false)}>Next round</Button>
  <Button disabled={isRoundGenerated && !cards.value} onclick={() => submitRound(true)}>Stop and see the result</Button>
</div>
