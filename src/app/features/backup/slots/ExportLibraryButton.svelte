<script lang="ts">
  import CsvExportButton from '../../../components/CsvExportButton.svelte';
  import { library } from '../../../services/library-instance.ts';
  import type { SlotProps } from '../../../shell/slots.ts';

  const { entries }: SlotProps['library-action'] = $props();
</script>

{#if library.entries.length > 0}<CsvExportButton name="library" rows={entries} />{/if}
