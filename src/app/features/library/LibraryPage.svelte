<script lang="ts">
  import LibraryBig from '@lucide/svelte/icons/library-big';
  import ListFilter from '@lucide/svelte/icons/list-filter';
  import { WindowVirtualizer } from 'virtua/svelte';
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Link from '../../components/Link.svelte';
  import { manageListFocus } from '../../components/focus.ts';
  import Loading from '../../components/Loading.svelte';
  import Page from '../../components/Page.svelte';
  import SearchBox from '../../components/SearchBox.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import { capitalizeFirst, formatCount, getVocabulary } from '../../services/format.ts';
  import { library } from '../../services/library-instance.ts';
  import Slot from '../../shell/Slot.svelte';
  import DiaryEditor from '../diary/DiaryEditor.svelte';
  import DiaryList from '../diary/DiaryList.svelte';
  import { FACET_NAMES } from './entry-facets.ts';
  import EntryRow from './EntryRow.svelte';
  import { formatFacetValue } from './format-facet.ts';
  import LibraryFilters from './LibraryFilters.svelte';
  import { createLibraryView, ENTRY_FILTERS, type LibraryViewOptions } from './library-view.svelte.ts';

  const ORDER_LABELS: Record<LibraryViewOptions['order'], string> = {
    recent: 'Most recent',
    title: 'Title',
    highest: 'Highest rated',
    lowest: 'Lowest rated',
    year: 'Year',
  };

  const { router } = useServices();
  const viewOptions = $derived<LibraryViewOptions>({ shelf: 'all', order: 'recent', search: '', ...router.state });
  const view = createLibraryView(() => viewOptions);
  const isDiary = $derived(viewOptions.shelf === 'diary');
  const selectedFacetLabels = $derived(
    FACET_NAMES.flatMap((facet) => (viewOptions[facet] ? formatFacetValue(facet, viewOptions[facet]) : [])),
  );
  let areFiltersOpen = $state(false);
  /** The dialog belongs to the page, because an edit can unmount the row that opened it. */
  let dialogEntry = $state.raw<Entry>();

  function clearFacets(): void {
    router.updateState(Object.fromEntries(FACET_NAMES.map((facet) => [facet, ''])));
  }

  const filterOptions = $derived.by(() => {
    const labels: [LibraryViewOptions['shelf'], string][] = [
      ['all', 'All'],
      ['diary', 'Diary'],
      ['rated', 'Rated'],
      ['seen', capitalizeFirst(getVocabulary().seen)],
      ['saved', 'Saved'],
      ['dismissed', 'Not interested'],
      ['setAside', 'Not used'],
      ['unmatched', 'Unmatched'],
    ];
    return labels.map(([value, label]) => ({
      value,
      label,
      count: value === 'diary' ? undefined : library.entries.filter(ENTRY_FILTERS[value]).length,
    }));
  });
</script>

{#snippet row(entry: Entry, dateText?: string)}
  <EntryRow {entry} {dateText} onopendiary={(openedEntry) => (dialogEntry = openedEntry)} />
{/snippet}

<Page title="Library" narrow>
  {#snippet actions()}<Slot name="library-action" props={{ entries: view.entries ?? [] }} />{/snippet}
  {#if !library.isReady}
    <Loading />
  {:else if library.entries.length === 0}
    <EmptyState icon={LibraryBig} title="Your library is empty">
      Everything that you rate, save or mark as {getVocabulary().seen} is kept here, on this device.
      {#snippet actions()}
        <Link to="" variant="primary">Rate some {getVocabulary().items}</Link>
        <Link to="import" variant="secondary">Import your history</Link>
      {/snippet}
    </EmptyState>
  {:else}
    <div class="tools">
      <SearchBox
        label="Search your library"
        bind:value={() => viewOptions.search, (search) => router.updateState({ search })}
      />
      <Button icon={ListFilter} aria-expanded={areFiltersOpen} onclick={() => (areFiltersOpen = !areFiltersOpen)}>
        Filter
      </Button>
      {#if !isDiary}
        <select aria-label="Sort by" bind:value={() => viewOptions.order, (order) => router.updateState({ order })}>
          {#each Object.entries(ORDER_LABELS) as [value, label] (value)}<option {value}>{label}</option>{/each}
        </select>
      {/if}
    </div>
    {#if areFiltersOpen}
      <LibraryFilters
        facets={view.facets}
        selection={viewOptions}
        onchange={(selection) => router.updateState(selection)}
      />
    {/if}
    <div class="cluster spread">
      <SegmentedControl
        label="Show"
        options={filterOptions.filter(({ value, count }) => count !== 0 || value === viewOptions.shelf)}
        value={viewOptions.shelf}
        onchange={(filterName) => router.updateState({ shelf: filterName })}
      />
      {#if viewOptions.shelf === 'saved'}<Link to="rank">Rank these for me</Link>{/if}
    </div>
    {#if selectedFacetLabels.length > 0}
      <p class="cluster small muted">
        Only {selectedFacetLabels.join(' · ')}
        <Button small variant="quiet" onclick={clearFacets}>Clear filters</Button>
      </p>
    {/if}
    <p class="visually-hidden" role="status">{view.entries && `${formatCount(view.entries.length, 'title')} listed`}</p>
    {#if !view.entries}
      <Loading />
    {:else if isDiary && (view.entries.length > 0 || !library.entries.some(ENTRY_FILTERS.diary))}
      <DiaryList entries={view.entries} {row} />
    {:else if view.entries.length === 0}
      <EmptyState title="Nothing here">
        No title in this part of your library fits.
        {#snippet actions()}<Link to="search" state={{ search: viewOptions.search }} variant="secondary">
            Search the catalog
          </Link>{/snippet}
      </EmptyState>
    {:else}
      <section aria-label="Your titles" {@attach manageListFocus}>
        <WindowVirtualizer data={view.entries} getKey={({ id }) => id} itemSize={100} bufferSize={400}>
          {#snippet children(entry)}{@render row(entry)}{/snippet}
        </WindowVirtualizer>
      </section>
    {/if}
  {/if}
</Page>

{#if dialogEntry}
  <Dialog title={dialogEntry.work.title} onclose={() => (dialogEntry = undefined)}>
    <DiaryEditor work={dialogEntry.work} entry={library.getEntry(dialogEntry.id)} />
  </Dialog>
{/if}

<style>
  .tools {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-2);
    margin-bottom: calc(-1 * var(--space-3));
  }

  .tools > :global(:first-child) {
    flex: 1 1 20rem;
    min-width: 0;
  }

  select {
    border-radius: 1.5rem;
  }
</style>
