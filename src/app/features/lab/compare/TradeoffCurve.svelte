<!-- @component nDCG over the full range of the rerank weight `weightName`, with the user's current setting marked. -->
<script lang="ts">
  import { dot, line, text, type PlotOptions } from '@observablehq/plot';
  import type { SweepPoint } from '../../../../domain/evaluation.ts';
  import type { ModelName, RerankWeights } from '../../../../domain/recommendation.ts';
  import { capitalizeFirst, formatPercent } from '../../../services/format.ts';
  import ChartPanel from '../components/ChartPanel.svelte';
  import { formatThreeDecimals } from '../components/table.ts';

  const ENDPOINT_LABELS = { novelty: ['Familiar', 'Adventurous'], diversity: ['Focused', 'Varied'] };

  const { model, points, weightName }: { model: ModelName; points: SweepPoint[]; weightName: keyof RerankWeights } =
    $props();
  const curvePoints = $derived(
    points
      .filter(({ moved: variedWeight = weightName }) => variedWeight === weightName)
      .sort((a, b) => a.dials[weightName] - b.dials[weightName]),
  );
  const currentPoints = $derived(curvePoints.filter(({ moved: variedWeight }) => !variedWeight));

  function createPlotOptions(): PlotOptions {
    const channels = { x: weightName, y: 'ndcg' };
    return {
      height: 260,
      marginBottom: 36,
      insetLeft: 32,
      insetRight: 40,
      insetTop: 24,
      x: { label: capitalizeFirst(weightName), ticks: 5, tickSize: 0 },
      y: { label: 'nDCG', zero: true, ticks: 5, tickSize: 0, grid: true },
      marks: [
        line(curvePoints, { ...channels, stroke: 'var(--chart-3)', strokeWidth: 2, marker: 'circle' }),
        text([curvePoints[0], curvePoints.at(-1)], {
          ...channels,
          text: ENDPOINT_LABELS[weightName],
          dy: 16,
          fill: 'var(--muted)',
        }),
        dot(currentPoints, { ...channels, r: 7, fill: 'var(--chart-2)', stroke: 'var(--surface)' }),
        text(currentPoints, { ...channels, text: () => 'Your setting', dy: -16, fontWeight: 600 }),
      ],
    };
  }
</script>

<ChartPanel
  subtitle="The lists of {model} as this dial moves and the other stays where you have it, for a smaller sample of raters."
  table={{
    title: `Accuracy against ${weightName}`,
    columns: [
      { label: 'Dial', format: formatPercent },
      { label: capitalizeFirst(weightName), format: formatThreeDecimals },
      { label: 'nDCG', format: formatThreeDecimals },
      { label: 'Yours' },
    ],
    rows: curvePoints.map((point) => [
      point.dials[weightName],
      point[weightName],
      point.ndcg,
      point.moved ? '' : 'Your setting',
    ]),
  }}
  getPlotOptions={createPlotOptions}
/>
