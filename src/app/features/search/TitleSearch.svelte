<!-- @component A search box over the catalog. Its results replace `children` while the text is not empty. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import CatalogNote from '../../components/CatalogNote.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import FeedbackControls from '../../components/FeedbackControls.svelte';
  import ItemMetadataLine from '../../components/ItemMetadataLine.svelte';
  import ItemRow from '../../components/ItemRow.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import SearchBox from '../../components/SearchBox.svelte';
  import { useServices } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { formatCount, formatList, getVocabulary, getVocabularyByKind } from '../../services/format.ts';
  import { createTitleSearchQuery } from './title-search.svelte.ts';

  const {
    autofocus = false,
    toolbar,
    children,
  }: { autofocus?: boolean; toolbar?: Snippet; children: Snippet } = $props();
  const { router } = useServices();
  const text = $derived(String(router.state.search ?? ''));
  const shouldFocus = untrack(() => autofocus) && router.savedScrollY === undefined;
  const kindNames = $derived(formatList(engine.kinds.map((kind) => getVocabularyByKind(kind).items)));
  let wasFocused = $state(false);
  // An empty query starts building the index before the first keystroke.
  const searchQuery = createTitleSearchQuery(() => (wasFocused || text ? text.trim() : undefined));
  const isSearching = $derived(text.trim() !== '' && Boolean(searchQuery.value?.text ?? true));
</script>

<div class="bar cluster">
  <search>
    <SearchBox
      label="Search {kindNames || getVocabulary().items}"
      bind:value={() => text, (search) => router.updateState({ search })}
      onfocus={() => (wasFocused = true)}
      {@attach (input: HTMLInputElement) => {
        if (shouldFocus) input.focus();
      }}
    />
  </search>
  {@render toolbar?.()}
</div>

<p class="visually-hidden" role="status">
  {isSearching && searchQuery.value?.isComplete ? formatCount(searchQuery.value.items.length, 'result') : ''}
</p>

{#if isSearching}
  <QueryResult query={searchQuery} loadingLabel="Searching">
    {#snippet children({ items, isComplete, text: queryText })}
      {#if items.length > 0}
        <ul class="plain-list" aria-label="Search results">
          {#each items as card (card.id)}
            {const { id, work } = $derived(card)}
            <li>
              <ItemRow {id} {work}>
                <ItemMetadataLine {card} />{#snippet actions()}<FeedbackControls {id} {work} />{/snippet}
              </ItemRow>
            </li>
          {/each}
        </ul>
      {:else if isComplete}
        <EmptyState title="Nothing found for “{queryText}”"><CatalogNote /></EmptyState>
      {/if}
    {/snippet}
  </QueryResult>
{/if}
<div class={['stack', { inactive: isSearching }]}>{@render children()}</div>

<style>
  .bar {
    --gap: var(--space-3) var(--space-5);
    position: sticky;
    top: 0;
    z-index: 5;
    margin: calc(-1 * var(--space-2));
    padding: var(--space-2);
    background: var(--paper);
  }

  search {
    flex: 1 1 18rem;
  }

  /* On a phone the box scrolls away, and what stands beside it stays. */
  @media (width < 48rem) {
    .bar {
      top: -3.5rem;
    }
  }

  .inactive {
    display: none;
  }
</style>
