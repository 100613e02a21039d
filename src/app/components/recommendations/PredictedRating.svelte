<script lang="ts">
  import type { Prediction } from '../../../domain/recommendation.ts';
  import { formatConfidence } from './confidence.ts';

  const { prediction, showScale = false }: { prediction: Prediction; showScale?: boolean } = $props();
  const [rating, low, high] = $derived(
    [prediction.rating, prediction.low, prediction.high].map((value) => value.toFixed(1)),
  );
  const toScalePercent = (value: number): string => `${value * 20}%`;
</script>

{#if showScale}
  <div class="interval-chart">
    <p><span class="overline">Predicted for you</span> <strong>{rating}</strong> stars</p>
    <div class="scale" aria-hidden="true">
      <span
        class="range"
        style:left={toScalePercent(prediction.low)}
        style:width={toScalePercent(prediction.high - prediction.low)}
      ></span>
      <span class="marker" style:left={toScalePercent(prediction.rating)}></span>
    </div>
    <p class="small muted">Likely {low} to {high}. Four ratings in five fall inside such a range.</p>
  </div>
{:else}
  <p class="line muted">
    Predicted <strong>{rating}</strong><span class="visually-hidden"> stars,</span>
    ({formatConfidence(prediction)})
  </p>
{/if}

<style>
  .line {
    font-size: 0.8125rem;
  }

  strong {
    color: var(--ink);
    font: 600 1rem var(--serif);
  }

  .overline {
    display: block;
  }

  .interval-chart strong {
    font-size: 2rem;
    font-weight: 450;
  }

  .scale {
    position: relative;
    max-width: 22rem;
    height: 0.5rem;
    margin-block: var(--space-1) var(--space-2);
    background: repeating-linear-gradient(90deg, var(--line) 0 calc(20% - 2px), transparent 0 20%);
  }

  .range,
  .marker {
    position: absolute;
    height: 100%;
    border-radius: 1rem;
    background: color-mix(in oklab, var(--star) 50%, transparent);
  }

  .marker {
    width: 0.5rem;
    translate: -50%;
    scale: 1.9;
    background: var(--star);
  }
</style>
