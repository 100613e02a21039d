<script lang="ts">
  import { gridY, line, type PlotOptions } from '@observablehq/plot';
  import type { TasteSummary } from '../../../recommender/taste/taste-types.ts';
  import Chart from '../../components/Chart.svelte';
  import Panel from '../../components/Panel.svelte';
  import { capitalizeFirst, formatPercent, getVocabulary } from '../../services/format.ts';
  import Legend from './Legend.svelte';

  const TICK_WIDTH_PX = 120;

  const { history, hasRatings }: { history: TasteSummary['history']; hasRatings: boolean } = $props();
  const { periods, isDated } = $derived(history);
  const series = $derived([
    ...(hasRatings ? [{ key: 'popularityPercentile', label: 'Mainstream', colour: 'var(--chart-3)' } as const] : []),
    { key: 'diversity', label: 'Varied', colour: 'var(--chart-2)', shape: 'ring' } as const,
  ]);

  function buildPlotOptions(width: number): PlotOptions {
    const labels = periods.map(({ label }) => label);
    const tickStride = Math.ceil((labels.length * TICK_WIDTH_PX) / width);
    return {
      height: 240,
      x: {
        type: 'point',
        domain: labels,
        ticks: labels.filter((_, index) => index % tickStride === 0),
        label: null,
        tickSize: 0,
        padding: 0.3,
      },
      y: { domain: [0, 1], ticks: 4, tickFormat: formatPercent, label: null, tickSize: 0 },
      marks: [
        gridY({ ticks: 4 }),
        series.map(({ key, colour }) =>
          line(periods, {
            x: 'label',
            y: key,
            stroke: colour,
            strokeWidth: 2,
            marker: key === 'diversity' ? 'circle-stroke' : 'circle',
          }),
        ),
      ],
    };
  }
</script>

<Panel
  title="Over time"
  subtitle="How {hasRatings ? 'mainstream and how ' : ''}varied your {getVocabulary().items} were, {isDated
    ? 'going by your diary and the days you added them'
    : 'in the order that you added them'}."
>
  <Legend entries={series} />
  <Chart label="Your history in {periods.length} periods" getOptions={buildPlotOptions}>
    <table>
      <thead>
        <tr>
          <th>{isDated ? 'When' : 'In order'}</th><th>{capitalizeFirst(getVocabulary().items)}</th>
          {#each series as { label } (label)}<th>{label}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each periods as period (period.label)}
          <tr>
            <td>{period.label}</td><td>{period.count}</td>
            {#each series as { key } (key)}<td>{formatPercent(period[key])}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Chart>
</Panel>
