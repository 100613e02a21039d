<!-- @component Overrides the For you list during an interleaving test, and says when the bandit
     chooses the model. -->
<script lang="ts">
  import type { RecommendationQuery } from '../../../../domain/recommendation.ts';
  import Link from '../../../components/Link.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';
  import { banditRecords, findRunningTest } from '../experiment-records.ts';

  const SUBTITLE = 'Two models’ picks, mixed. Save or rate those you would choose, and pass over the rest.';

  const { setListOverride }: SlotProps['for-you-control'] = $props();
  const model = $derived(banditRecords.get()?.turn?.model);
  const test = $derived(findRunningTest());
  const isTesting = $derived(test !== undefined);

  $effect(() => setListOverride(isTesting ? { subtitle: SUBTITLE, view } : undefined));
</script>

{#snippet view(query: RecommendationQuery)}
  {#await import('../interleaving/InterleavedList.svelte') then { default: InterleavedList }}
    {#if test}<InterleavedList {test} {query} />{/if}
  {/await}
{/snippet}

{#if model && !isTesting}
  <p class="small muted">
    The models are taking turns, to find what suits you. <Link to="lab" state={{ part: 'blind' }}>
      See it in the Lab
    </Link>
  </p>
{/if}
