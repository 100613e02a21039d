<!-- @component A slider from 0 to 1, labelled with `minLabel` and `maxLabel`. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { formatPercent } from '../services/format.ts';

  const {
    minLabel,
    maxLabel,
    value,
    ...rest
  }: HTMLInputAttributes & { minLabel: string; maxLabel: string; value: number } = $props();
</script>

<div>
  <p aria-hidden="true"><span>{minLabel}</span><span>{maxLabel}</span></p>
  <input
    type="range"
    min="0"
    max="1"
    step="0.05"
    aria-label="{minLabel} to {maxLabel.toLowerCase()}"
    aria-valuetext="{formatPercent(value)} {maxLabel.toLowerCase()}"
    style:--fill-width={formatPercent(value)}
    {value}
    {...rest}
  />
</div>

<style>
  p {
    display: flex;
    justify-content: space-between;
    font: italic 0.9375rem var(--serif);
  }

  @media (width < 30rem) {
    p {
      font-size: 0.8125rem;
    }
  }

  input {
    display: block;
    height: 1.75rem;
    border-radius: 1rem;
    background: linear-gradient(90deg, var(--accent) var(--fill-width), var(--line-strong) 0) center / 100% 2px
      no-repeat;
    appearance: none;
  }

  input:disabled {
    opacity: 0.5;
    cursor: not-allowed;
  }

  input::-webkit-slider-thumb {
    width: 1.125rem;
    height: 1.125rem;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
    appearance: none;
  }

  input::-moz-range-thumb {
    width: 0.875rem;
    height: 0.875rem;
    border: 2px solid var(--accent);
    border-radius: 50%;
    background: var(--surface);
  }
</style>
