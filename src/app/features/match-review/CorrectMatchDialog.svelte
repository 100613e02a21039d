<script lang="ts">
  import { untrack } from 'svelte';
  import type { MatchedItem } from '../../../domain/import.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import SearchBox from '../../components/SearchBox.svelte';
  import { useFeatureState } from '../../services/context.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { matchingClient } from '../../services/matching.ts';
  import { formatTitleWithYear } from '../import/format-import.ts';
  import { createTitleSearchQuery } from '../search/title-search.svelte.ts';
  import CandidateList from './CandidateList.svelte';
  import { MatchCorrections } from './match-corrections.ts';

  interface Props {
    entry: Entry;
    /** The item that `entry` is currently matched to. */
    currentMatch?: MatchedItem;
    onclose: () => void;
  }

  const MAX_RESULTS = 6;

  const { entry, currentMatch, onclose }: Props = $props();
  const corrections = useFeatureState(MatchCorrections);
  let searchText = $state(untrack(() => entry.work.title));
  const searchQuery = createTitleSearchQuery(() => searchText);
  const candidatesQuery = new LiveQuery(() => matchingClient.findCandidates(entry.work));
  const suggestions = $derived(candidatesQuery.value?.candidates ?? []);

  function mergeResults(results: MatchedItem[]): MatchedItem[] {
    const leadingResults = searchText === entry.work.title ? suggestions : [];
    const mergedResults = [
      ...leadingResults,
      ...results.filter(({ id }) => !leadingResults.some((other) => other.id === id)),
    ];
    return mergedResults.filter(({ id }) => id !== currentMatch?.id).slice(0, MAX_RESULTS);
  }

  function applyAndClose(applyCorrection: () => void): void {
    applyCorrection();
    onclose();
  }
</script>

<Dialog title="Which one is {formatTitleWithYear(entry.work)}?" wide {onclose}>
  {#if currentMatch}<p class="muted">It is now matched to {formatTitleWithYear(currentMatch.work)}.</p>{/if}
  <SearchBox label="Search the catalog" bind:value={searchText} />
  <QueryResult query={searchQuery} loadingLabel="Searching">
    {#snippet children({ items })}
      {const candidates = $derived(mergeResults(items))}
      <CandidateList
        {candidates}
        onchoose={(metadata) => applyAndClose(() => corrections.selectMatch(entry, metadata))}
      />
      {#if candidates.length === 0}<p class="muted">
          Nothing else has that name. Try another spelling, or its original title.
        </p>{/if}
    {/snippet}
  </QueryResult>
  {#snippet actions()}
    {#if entry.correction}
      <Button variant="quiet" onclick={() => applyAndClose(() => corrections.clearCorrection(entry))}>
        Match it automatically
      </Button>
    {/if}
    <Button
      onclick={() =>
        applyAndClose(() =>
          corrections.rejectCandidates(entry, currentMatch ? [currentMatch, ...suggestions] : suggestions),
        )}
    >
      It is not in this catalog
    </Button>
  {/snippet}
</Dialog>
