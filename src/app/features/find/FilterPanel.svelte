<!-- @component Everything that narrows or tunes a search. `searchResult` must include refinements. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import { formatCount } from '../../services/format.ts';
  import { selectedKind } from '../../services/selected-kind.ts';
  import FacetFilters from './filters/FacetFilters.svelte';
  import type { FindState, ResultWithConstraints } from './find-state.svelte.ts';
  import LocationFilter from './location/LocationFilter.svelte';
  import RefinementPanel from './RefinementPanel.svelte';
  import LearnedPreferences from './results/LearnedPreferences.svelte';
  import RankingSettings from './results/RankingSettings.svelte';
  import RuleToggles from './saved/RuleToggles.svelte';
  import SearchHistoryBar from './SearchHistoryBar.svelte';

  const { findState, searchResult }: { findState: FindState; searchResult: ResultWithConstraints } = $props();

  function closePanel(): void {
    findState.isFilterPanelOpen = false;
    scrollTo({ top: 0 });
  }
</script>

<RuleToggles {findState} />
<RefinementPanel {findState} {searchResult} />
{#if searchResult.plot}
  <h2 class="overline">Where</h2>
  <LocationFilter {findState} {searchResult} plot={searchResult.plot} />
{/if}
<FacetFilters
  facets={searchResult.facets}
  query={findState.query}
  onchange={(next) => findState.setConstraints(next)}
/>
<SearchHistoryBar {findState} />
<Disclosure summary="How results are ranked"><RankingSettings {findState} {searchResult} /></Disclosure>
<Disclosure summary="What Find has learned"><LearnedPreferences {findState} /></Disclosure>
<div>
  <Button variant="primary" onclick={closePanel}>
    Show {formatCount(searchResult.count, selectedKind.vocabulary)}
  </Button>
</div>

<style>
  /* On a narrow screen the panel pushes the results out of view. */
  div {
    position: sticky;
    bottom: calc(var(--tab-bar) + var(--space-2));
    align-self: flex-end;

    @media (min-width: 60rem) {
      display: none;
    }
  }
</style>
