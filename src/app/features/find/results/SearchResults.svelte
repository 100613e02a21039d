<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3';
  import { untrack } from 'svelte';
  import Button from '../../../components/Button.svelte';
  import CsvExportButton from '../../../components/CsvExportButton.svelte';
  import Field from '../../../components/Field.svelte';
  import ItemRow from '../../../components/ItemRow.svelte';
  import ItemSummary from '../../../components/ItemSummary.svelte';
  import ItemTile from '../../../components/ItemTile.svelte';
  import { engine } from '../../../services/engine.svelte.ts';
  import { formatItemAttributes, getSynopsis } from '../../../services/format-attributes.ts';
  import { formatCount } from '../../../services/format.ts';
  import { selectedKind } from '../../../services/selected-kind.ts';
  import type { FindState, ResultWithConstraints } from '../find-state.svelte.ts';
  import ComparisonDialog from './ComparisonDialog.svelte';
  import KeyAttributes from './KeyAttributes.svelte';
  import MatchReasons from './MatchReasons.svelte';
  import ResultActions from './ResultActions.svelte';
  import SortSelect from './SortSelect.svelte';

  const { findState, searchResult }: { findState: FindState; searchResult: ResultWithConstraints } = $props();
  let isComparing = $state(false);
  let heading: HTMLElement;

  // Catalogs with genres (films, books) use cover art tiles. Others (homes, laptops) need a row of attribute values.
  const usesTiles = $derived(engine.attributes.some(({ role }) => role === 'genre'));
  const exportRows = $derived(
    searchResult.items.map((item) => ({
      work: item.work,
      extraColumns: usesTiles
        ? {}
        : Object.fromEntries(formatItemAttributes(item).map(({ attribute, text }) => [attribute.label, text])),
    })),
  );

  // A step often removes the button that triggered it, which would reset keyboard focus to the top of the page.
  $effect(() => {
    void searchResult;
    const hasHistory = untrack(() => findState.searchHistory.steps.length > 1);
    if (hasHistory && document.activeElement === document.body) heading.focus({ preventScroll: true });
  });
</script>

<section class="stack" aria-label="Results">
  <header class="cluster spread">
    <h2 tabindex="-1" aria-live="polite" bind:this={heading}>
      {formatCount(searchResult.count, selectedKind.vocabulary)}
    </h2>
    <div class="cluster">
      {#if searchResult.seenCount > 0 || findState.includeSeen}
        <Field label="Include {selectedKind.vocabulary.seen} and dismissed" inline>
          <input type="checkbox" bind:checked={findState.includeSeen} />
        </Field>
      {/if}
      {#if searchResult.count > 1}<SortSelect {findState} />{/if}
    </div>
  </header>

  <ol class={usesTiles ? ['tiles', { wide: searchResult.items.some(getSynopsis) }] : 'plain-list'}>
    {#each searchResult.items as item (item.id)}
      <li>
        {#if usesTiles}
          <ItemTile work={item.work} id={item.id}>
            <ItemSummary card={item} />
            <KeyAttributes card={item} {searchResult} onlyConstrained />
            <MatchReasons reasons={item.reasons} />
            <ResultActions {findState} {searchResult} {item} />
          </ItemTile>
        {:else}
          <ItemRow work={item.work} id={item.id}>
            <KeyAttributes card={item} {searchResult} distanceKm={item.km} />
            <MatchReasons reasons={item.reasons} inline />
            {#snippet actions()}<ResultActions {findState} {searchResult} {item} />{/snippet}
          </ItemRow>
        {/if}
      </li>
    {/each}
  </ol>

  {#if searchResult.count > 0}
    <div class="cluster">
      {#if searchResult.items.length < searchResult.count && findState.canShowMore}<Button
          onclick={() => findState.showMore()}
        >
          Show more
        </Button>{/if}
      <CsvExportButton name="results" rows={exportRows} />
    </div>
  {/if}

  {#if findState.comparedItems.length > 0}
    <div class="comparison-bar cluster">
      <Button
        variant="primary"
        icon={Columns}
        disabled={findState.comparedItems.length < 2}
        onclick={() => (isComparing = true)}
      >
        {findState.comparedItems.length < 2 ? 'Pick another to compare' : `Compare ${findState.comparedItems.length}`}
      </Button>
      <Button variant="quiet" onclick={() => (findState.comparedItems = [])}>Clear</Button>
    </div>
  {/if}
</section>

{#if isComparing}
  {const items = $derived(
    findState.comparedItems.map(
      (item) => searchResult.items.find(({ id }) => id === item.id) ?? { ...item, reasons: [] },
    ),
  )}
  <ComparisonDialog
    {items}
    onselect={(item) =>
      findState.selectItem(item, {
        ...searchResult,
        items: items.filter((candidate) => searchResult.items.includes(candidate)),
      })}
    onclose={() => (isComparing = false)}
  />
{/if}

<style>
  header > div {
    --gap: var(--space-2) var(--space-4);
  }

  .comparison-bar {
    position: sticky;
    bottom: calc(var(--tab-bar) + var(--space-4));
    align-self: flex-start;
    padding: var(--space-2);
    border: 1px solid var(--line);
    border-radius: 1.75rem;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
