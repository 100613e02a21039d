<script lang="ts">
  import CsvExportButton from '../../components/CsvExportButton.svelte';
  import Panel from '../../components/Panel.svelte';
  import { library } from '../../services/library-instance.ts';

  const watchedEntries = $derived(library.entries.filter(({ state }) => state === 'rated' || state === 'seen'));
  const savedEntries = $derived(library.entries.filter(({ state }) => state === 'saved'));
</script>

<Panel title="Export as CSV" subtitle="For a spreadsheet or for Letterboxd. To keep everything, make a backup instead.">
  <div class="cluster">
    <CsvExportButton
      name="ratings"
      label="Rated and seen ({watchedEntries.length.toLocaleString('en')})"
      rows={watchedEntries}
    />
    <CsvExportButton
      name="watchlist"
      label="Saved for later ({savedEntries.length.toLocaleString('en')})"
      rows={savedEntries}
    />
  </div>
</Panel>
