<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import EmptyState from '../../components/EmptyState.svelte';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import { formatCount } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { matchingClient } from '../../services/matching.ts';
  import AmbiguousMatch from './AmbiguousMatch.svelte';

  const PAGE_SIZE = 12;

  const ambiguousMatchesQuery = new LiveQuery(() => matchingClient.getAmbiguousEntries(PAGE_SIZE));
</script>

<Page
  title="Check matches"
  subtitle="Say which title you meant. Your answers last. Until you answer, none of these is recommended."
  narrow
>
  <QueryResult query={ambiguousMatchesQuery} loadingLabel="Looking for unsure matches">
    {#snippet children({ count, entries })}
      {#if count === 0}
        <EmptyState icon={CircleCheck} title="Nothing to check">
          To correct any other match, open its title in your library.
          {#snippet actions()}<Link to="" state={{ welcome: false }} variant="primary">See my picks</Link>{/snippet}
        </EmptyState>
      {:else}
        <p class="overline" role="status">{formatCount(count, 'title')} to check</p>
        <ul class="plain-list stack">
          {#each entries as { entryId, candidates } (entryId)}
            {const entry = $derived(library.getEntry(entryId))}
            {#if entry}<AmbiguousMatch {entry} {candidates} />{/if}
          {/each}
        </ul>
      {/if}
    {/snippet}
  </QueryResult>
</Page>
