<script lang="ts">
  import CsvExportButton from '../../../components/CsvExportButton.svelte';
  import type { SlotProps } from '../../../shell/slots.ts';

  const { list }: SlotProps['for-you-footer'] = $props();
  const rows = $derived(
    list.items.map(({ work, prediction, reasons }) => ({
      work,
      extraColumns: { 'Predicted stars': prediction && Number(prediction.rating.toFixed(1)), Why: reasons.at(0)?.text },
    })),
  );
</script>

<div><CsvExportButton name="picks" label="Export these picks" {rows} /></div>
