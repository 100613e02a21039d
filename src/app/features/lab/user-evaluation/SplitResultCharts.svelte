<script lang="ts">
  import type { SplitResult, UserEvaluation } from '../../../../domain/evaluation.ts';
  import type { Estimate } from '../../../../util/estimate.ts';
  import Deferred from '../../../components/Deferred.svelte';
  import ItemRow from '../../../components/ItemRow.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { formatPercent, formatRating } from '../../../services/format.ts';
  import { createBarPlot, type Bar } from '../components/bar-plot.ts';
  import ChartGrid from '../components/ChartGrid.svelte';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { createEstimateColumns, formatTwoDecimals, toEstimateCells } from '../components/table.ts';
  import PredictionPlot from './PredictionPlot.svelte';

  const { evaluation, splitResult }: { evaluation: UserEvaluation; splitResult: SplitResult } = $props();

  function createBars(metric: 'recall' | 'rankCorrelation' | 'mae'): (Bar & Estimate)[] {
    return splitResult.models.flatMap(({ model, [metric]: estimate }) => {
      const role = model === evaluation.model ? 'own' : model === 'popularity' ? 'yardstick' : undefined;
      return estimate ? { label: model, role, ...estimate } : [];
    });
  }

  const userMeanBars = $derived(
    splitResult.baselineMae ? [{ label: 'your average', role: 'yardstick' as const, ...splitResult.baselineMae }] : [],
  );
  const charts = $derived([
    {
      title: 'Favourites found',
      subtitle: `Your hidden ratings of ${formatRating(evaluation.minFavoriteRating)} or more that reached each model’s top ${evaluation.topN}, with both dials at zero.`,
      bars: createBars('recall').sort((a, b) => b.value - a.value),
      format: formatPercent,
    },
    {
      title: 'Agreement with your order',
      subtitle: 'Spearman’s correlation with your stars: 1 is your own order, and 0 is chance.',
      bars: createBars('rankCorrelation').sort((a, b) => b.value - a.value),
      format: formatTwoDecimals,
    },
    {
      title: 'Average miss',
      subtitle: 'In stars, beside always guessing your own average. Shorter is better.',
      bars: [...createBars('mae'), ...userMeanBars].sort((a, b) => a.value - b.value),
      format: formatTwoDecimals,
    },
  ]);
</script>

<ChartGrid>
  {#each charts.filter(({ bars }) => bars.length > 0) as { title, subtitle, bars, format } (title)}
    <ChartPanel
      subtitle="{subtitle} Green is your model, and lines are 95% intervals."
      table={{
        title,
        columns: [{ label: 'Model' }, ...createEstimateColumns(title, format)],
        rows: bars.map((bar) => [bar.label, ...toEstimateCells(bar)]),
      }}
      getPlotOptions={() => createBarPlot(bars, format)}
    />
  {/each}
  {#if splitResult.predictions.length > 0}<PredictionPlot predictions={splitResult.predictions} />{/if}
</ChartGrid>

{#if splitResult.outliers.length > 0}
  <Deferred>
    <Panel title="The biggest surprises" subtitle="Where the prediction was furthest from what you gave.">
      <ul class="plain-list">
        {#each splitResult.outliers as { id, work, prediction } (id)}
          <li>
            <ItemRow {work} {id}>
              {#snippet actions()}
                <p class="small">
                  It guessed {prediction.rating.toFixed(1)}. You gave
                  <strong>{formatRating(prediction.actual)}</strong>.
                </p>
              {/snippet}
            </ItemRow>
          </li>
        {/each}
      </ul>
    </Panel>
  </Deferred>
{/if}
