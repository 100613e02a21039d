<script lang="ts">
  import {
    formatMetric,
    groupMetricsByGoal,
    METRICS,
    type Comparison,
    type MetricName,
  } from '../../../../domain/evaluation.ts';
  import Field from '../../../components/Field.svelte';
  import Notice from '../../../components/Notice.svelte';
  import { formatCount } from '../../../services/format.ts';
  import { createBarPlot, type Bar } from '../components/bar-plot.ts';
  import ChartGrid from '../components/ChartGrid.svelte';
  import ChartPanel from '../components/ChartPanel.svelte';
  import FieldGrid from '../components/FieldGrid.svelte';
  import { createEstimateColumns } from '../components/table.ts';
  import MetricsTable from './MetricsTable.svelte';
  import TradeoffCurve from './TradeoffCurve.svelte';

  const { comparison }: { comparison: Comparison } = $props();
  const { data, plan, parts: splitSizes, models, curves } = $derived(comparison);
  const metricGroups = $derived(groupMetricsByGoal(Object.values(models)));
  let selectedMetric: MetricName = $derived(metricGroups[0].names[0]);

  const { label, description, better } = $derived(METRICS[selectedMetric]);
  const formatValue = (value: number): string => formatMetric(selectedMetric, value);
  const bars = $derived(
    Object.entries(models)
      .flatMap(([model, { [selectedMetric]: value, ndcgInterval }]): Bar[] => {
        const role = model === plan.sweep?.model ? 'own' : model === 'popularity' ? 'yardstick' : undefined;
        return value === undefined
          ? []
          : [{ label: model, role, value, ...(selectedMetric === 'ndcg' && ndcgInterval) }];
      })
      .sort((a, b) => (better === 'lower' ? a.value - b.value : b.value - a.value)),
  );
  const estimateColumnCount = $derived(selectedMetric === 'ndcg' ? 3 : 1);
</script>

<Notice
  severity="success"
  title="{data.name}: {formatCount(data.ratings, 'rating')} by {formatCount(data.raters, 'rater')}"
>
  {plan.method === 'folds' ? `Each of ${plan.folds} folds had` : 'There were'}
  {formatCount(splitSizes.training, 'rating')} to train and validate on, and {splitSizes.test.toLocaleString('en')} to test
  on. Lists of
  {plan.top} were made for up to {formatCount(plan.raters, 'rater')}, with both dials at zero.
</Notice>

<ChartPanel
  subtitle="{description} {better ? `The best is at the top.` : ''} {selectedMetric === 'ndcg'
    ? 'Lines are 95% intervals.'
    : ''}"
  table={{
    title: `${label} by model`,
    columns: [{ label: 'Model' }, ...createEstimateColumns(label, formatValue).slice(0, estimateColumnCount)],
    rows: bars.map(({ label, value, low, high }) => [label, ...[value, low, high].slice(0, estimateColumnCount)]),
  }}
  getPlotOptions={() => createBarPlot(bars, formatValue)}
>
  <FieldGrid>
    <Field label="Measure">
      <select bind:value={selectedMetric}>
        {#each metricGroups as { goal, names: metricNames } (goal)}
          <optgroup label={goal}>
            {#each metricNames as name (name)}<option value={name}>{METRICS[name].label}</option>{/each}
          </optgroup>
        {/each}
      </select>
    </Field>
  </FieldGrid>
</ChartPanel>

{#if curves}
  <ChartGrid>
    <TradeoffCurve {...curves} weightName="novelty" /><TradeoffCurve {...curves} weightName="diversity" />
  </ChartGrid>
{/if}
<MetricsTable {models} metricNames={metricGroups.flatMap(({ names: metricNames }) => metricNames)} />
