<script lang="ts">
  import CatalogNote from '../../components/CatalogNote.svelte';
  import Page from '../../components/Page.svelte';
  import TitleSearch from './TitleSearch.svelte';
</script>

<Page title="Search" narrow>
  <TitleSearch autofocus>
    <p class="muted">Type part of a title, and a year if you like. What you type stays on this device.</p>
    <CatalogNote />
  </TitleSearch>
</Page>
