<script lang="ts">
  import { formatMetric, METRICS, type Comparison, type MetricName } from '../../../../domain/evaluation.ts';
  import Panel from '../../../components/Panel.svelte';
  import DataTable from '../components/DataTable.svelte';
  import ExportTableButton from '../components/ExportTableButton.svelte';
  import type { Table } from '../components/table.ts';

  const { models, metricNames }: { models: Comparison['models']; metricNames: MetricName[] } = $props();
  const values = $derived(metricNames.map((name) => Object.values(models).map((modelMetrics) => modelMetrics[name])));
  const formatCell = (value: number, rowIndex: number): string => formatMetric(metricNames[rowIndex], value);

  const table: Table = $derived({
    title: 'Every figure',
    columns: [{ label: 'Measure' }, ...Object.keys(models).map((label) => ({ label, format: formatCell }))],
    rows: metricNames.map((name, rowIndex) => [METRICS[name].label, ...values[rowIndex]]),
  });

  function isBest(rowIndex: number, columnIndex: number): boolean {
    const { better } = METRICS[metricNames[rowIndex]];
    const definedValues = values[rowIndex].filter((value) => value !== undefined);
    if (!better || new Set(definedValues).size < 2) return false;
    return (
      values[rowIndex][columnIndex - 1] ===
      (better === 'higher' ? Math.max(...definedValues) : Math.min(...definedValues))
    );
  }
</script>

<Panel title={table.title} subtitle="The best of each row is in bold. Only some models predict stars.">
  {#snippet actions()}<ExportTableButton {table} />{/snippet}
  <DataTable {table} {isBest} />
</Panel>
