<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { isBuiltInKind } from '../../../domain/kinds.ts';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Link from '../../components/Link.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatCount } from '../../services/format.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import CritiquePanel from './CritiquePanel.svelte';
  import DiagnosisPanel from './DiagnosisPanel.svelte';
  import ConstraintChips from './filters/ConstraintChips.svelte';
  import type { FindState } from './find-state.svelte.ts';
  import { formatIgnoredWords } from './parse-request.ts';
  import RequestBox from './RequestBox.svelte';
  import SearchResults from './results/SearchResults.svelte';
  import type { SearchCriteria } from './search-snapshot.ts';
  import SearchToolbar from './SearchToolbar.svelte';
  import SemanticSearchStatus from './semantic/SemanticSearchStatus.svelte';

  const props: { findState: FindState } = $props();
  const findState = untrack(() => props.findState);
  const { router, toasts } = useServices();

  // The item page passes its item in `router.state.like`. It is cleared after one use, so that Back restores the latest
  // search.
  const like = router.state.like as SearchCriteria['like'];
  if (like) {
    findState.loadSearch({ name: `Like ${like.title}`, requirements: [], like });
    findState.isCritiquePanelOpen = true;
    selectedKind.set(String(router.state.kind ?? selectedKind.name)).catch((error: unknown) => toasts.showError(error));
    router.updateState({ like: undefined, kind: undefined });
  } else findState.restoreSnapshot(router.state.find);

  $effect(() => {
    const snapshot = findState.createSnapshot();
    untrack(() => router.updateState({ find: snapshot }));
  });

  const liveResult = findState.createLiveQuery();
  const { criteria } = $derived(findState);
</script>

{#snippet anchorChip()}
  <li class="removable anchor">
    <Button
      small
      variant="quiet"
      aria-expanded={findState.isCritiquePanelOpen}
      onclick={() => (findState.isCritiquePanelOpen = !findState.isCritiquePanelOpen)}
    >
      Like {criteria.like?.title}, but… <ChevronDown size={14} />
    </Button>
    <Button
      small
      variant="quiet"
      icon={X}
      label="Search without this example"
      onclick={() => findState.clearAnchor()}
    />
  </li>
{/snippet}

<div class={['columns', { 'has-panel': findState.isFilterPanelOpen }]}>
  <div class="query-section stack">
    <RequestBox {findState} />
    <ConstraintChips
      constraints={criteria.constraints}
      allowSoft
      leadingChip={criteria.like && anchorChip}
      onchange={(next) => findState.setConstraints(next)}
    />
    <SearchToolbar {findState} />
    <SemanticSearchStatus />
  </div>

  <QueryResult query={liveResult} loadingLabel="Looking through the catalog">
    {#snippet children(searchResult)}
      {#if findState.isFilterPanelOpen && searchResult.hasRefinements}
        {#await import('./FilterPanel.svelte') then { default: FilterPanel }}
          <aside class="stack" aria-label="Refine"><FilterPanel {findState} {searchResult} /></aside>
        {/await}
      {/if}

      <div class="stack" aria-busy={liveResult.pending}>
        {#if criteria.request?.isUnderstood === false}
          <div role="status">
            <EmptyState title="Nothing to go on in “{criteria.request.text}”">
              {formatIgnoredWords(criteria.request.ignoredWords)}
              {isBuiltInKind(selectedKind.name)
                ? 'Try a genre, a mood, a name or a few words of the plot.'
                : 'Try a name or value from the table, or a limit with “under” or “at least”.'}
            </EmptyState>
          </div>
        {:else}
          {#if searchResult.ineligibleCount > 0}
            <p class="small muted">
              Your filters or occasion on <Link to="">For you</Link> leave out
              {formatCount(searchResult.ineligibleCount, selectedKind.vocabulary)}.
            </p>
          {/if}
          {#if searchResult.diagnosis}
            <DiagnosisPanel {findState} {searchResult} diagnosis={searchResult.diagnosis} />
          {:else if searchResult.anchor && findState.isCritiquePanelOpen}
            <CritiquePanel {findState} {searchResult} anchor={searchResult.anchor} />
          {/if}
          <SearchResults {findState} {searchResult} />
        {/if}
      </div>
    {/snippet}
  </QueryResult>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-3) 2.5rem;
  }

  .query-section {
    --gap: var(--space-3);
    max-width: 48rem;
  }

  .anchor {
    gap: 0;
    padding: 0;

    > :global(.button:first-child) {
      padding-inline-end: 0;
      color: inherit;
    }
  }

  aside {
    --gap: var(--space-3);
    padding: var(--space-4);
    border: 1px solid var(--line);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }

  @media (min-width: 60rem) {
    .has-panel {
      grid-template: auto 1fr / minmax(0, 1fr) 22rem;
      align-items: start;

      > :global(*) {
        grid-column: 1;
      }

      > aside {
        grid-area: 1 / 2 / 3;
      }
    }
  }
</style>
