<script lang="ts">
  import KindSwitch from '../../components/KindSwitch.svelte';
  import Loading from '../../components/Loading.svelte';
  import Page from '../../components/Page.svelte';
  import { useFeatureState } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import CsvCatalogImport from './CsvCatalogImport.svelte';
  import { FindStateProvider } from './find-state.svelte.ts';
  import SearchView from './SearchView.svelte';

  const stateProvider = useFeatureState(FindStateProvider);
  const findState = $derived(stateProvider.state);
</script>

<Page title="Find">
  {#snippet actions()}
    <KindSwitch />
  {/snippet}

  {#if findState}
    {#key findState}<SearchView {findState} />{/key}
  {:else if engine.status === 'failed'}
    <p class="muted">This needs a catalog, and none is open.</p>
  {:else}
    <Loading label="Opening the catalog" />
  {/if}
  <div><CsvCatalogImport /></div>
</Page>
