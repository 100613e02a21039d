<!-- @component Predicted against actual ratings. -->
<script lang="ts">
  import { dot, line, type PlotOptions } from '@observablehq/plot';
  import type { HeldOutPrediction } from '../../../../domain/evaluation.ts';
  import { formatPercent } from '../../../services/format.ts';
  import ChartPanel from '../components/ChartPanel.svelte';

  const RATING_TICKS = [1, 2, 3, 4, 5];

  const { predictions }: { predictions: HeldOutPrediction[] } = $props();
  const roundToHalf = (rating: number): number => Math.round(2 * rating) / 2;
  const coveredCount = $derived(predictions.filter(({ low, high, actual }) => low <= actual && actual <= high).length);

  /**
   * One bin per (actual, predicted) pair rounded to 0.5, so that rendering time does not depend on the rating count.
   */
  const bins = $derived.by(() => {
    const binsByKey: Record<string, { actual: number; predicted: number; count: number }> = {};
    for (const prediction of predictions) {
      const [actual, predicted] = [roundToHalf(prediction.actual), roundToHalf(prediction.rating)];
      (binsByKey[`${actual} ${predicted}`] ??= { actual, predicted, count: 0 }).count++;
    }
    return Object.values(binsByKey).sort((a, b) => b.predicted - a.predicted || b.actual - a.actual);
  });

  function createPlotOptions(): PlotOptions {
    const scale = {
      domain: [0, 5.25],
      ticks: RATING_TICKS,
      tickFormat: String,
      tickSize: 0,
      grid: true,
      labelArrow: 'none',
    } as const;
    return {
      height: 300,
      marginBottom: 36,
      x: { ...scale, label: 'Predicted stars' },
      y: { ...scale, label: 'Your stars' },
      r: { range: [0, 13] },
      marks: [
        line([0, 5.25], { x: Number, y: Number, stroke: 'var(--chart-crowd)', strokeDasharray: '4 4' }),
        dot(bins, { x: 'predicted', y: 'actual', r: 'count', fill: 'var(--chart-1)', fillOpacity: 0.75 }),
      ],
    };
  }
</script>

<ChartPanel
  subtitle="A larger dot is more ratings, and the dashed line is a perfect guess. The predicted range held {formatPercent(
    coveredCount / predictions.length,
  )} of your ratings; it aims at 80%."
  table={{
    title: 'Predicted against actual',
    columns: [{ label: 'Predicted' }, { label: 'You gave', format: String }, { label: 'Ratings', format: String }],
    rows: bins.map(({ predicted, actual, count }) => [predicted, actual, count]),
  }}
  exportTable={{
    title: 'Predicted against actual',
    columns: ['Title', 'You gave', 'Predicted', 'From', 'To'].map((label) => ({ label })),
    rows: predictions.map(({ title, actual, rating, low, high }) => [title, actual, rating, low, high]),
  }}
  getPlotOptions={createPlotOptions}
/>
