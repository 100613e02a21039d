<!-- @component A chart with its data table and an export button. -->
<script lang="ts">
  import type { PlotOptions } from '@observablehq/plot';
  import type { Snippet } from 'svelte';
  import Chart from '../../../components/Chart.svelte';
  import Deferred from '../../../components/Deferred.svelte';
  import Panel from '../../../components/Panel.svelte';
  import DataTable from './DataTable.svelte';
  import ExportTableButton from './ExportTableButton.svelte';
  import type { Table } from './table.ts';

  interface Props {
    subtitle: string;
    table: Table;
    /** The table to export, if it has more data than `table`. */
    exportTable?: Table;
    getPlotOptions: (width: number) => PlotOptions;
    /** Rendered above the chart. */
    children?: Snippet;
  }

  const { subtitle, table, exportTable = table, getPlotOptions, children }: Props = $props();
</script>

<Panel title={table.title}>
  {#snippet actions()}<ExportTableButton table={exportTable} />{/snippet}
  <p class="small muted">{subtitle}</p>
  {@render children?.()}
  <Deferred>
    <Chart label="Chart: {table.title}" getOptions={getPlotOptions}><DataTable {table} /></Chart>
  </Deferred>
</Panel>
