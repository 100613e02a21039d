<!-- @component An Observable Plot sized to its container. A screen reader treats it as one image, so also pass its
     data as `children`. -->
<script lang="ts">
  import { plot, type PlotOptions } from '@observablehq/plot';
  import type { Snippet } from 'svelte';
  import Disclosure from './Disclosure.svelte';

  interface Props {
    /** What the chart shows, in a sentence. */
    label: string;
    getOptions: (width: number) => PlotOptions;
    /** The same data as a table. */
    children: Snippet;
  }

  const { label, getOptions, children }: Props = $props();
  let width = $state(0);

  /** Renders in a separate task, so that it does not lengthen the task that renders the screen. */
  function renderPlot(container: HTMLElement): (() => void) | undefined {
    if (width === 0) return undefined;
    const plotOptions = { width, ...getOptions(width) };
    const timer = setTimeout(() => container.replaceChildren(plot(plotOptions)));
    return () => clearTimeout(timer);
  }
</script>

<div class="chart" role="img" aria-label={label} bind:clientWidth={width}>
  <div aria-hidden="true" {@attach renderPlot}></div>
</div>
<Disclosure summary="Show as a table">{@render children()}</Disclosure>

<style>
  .chart :global(svg) {
    --plot-background: var(--surface);
    overflow: visible;
    font: var(--text-xs) var(--sans);
  }
</style>
