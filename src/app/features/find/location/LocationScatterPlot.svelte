<!-- @component A scatter plot of the items' coordinates. No map tiles are fetched. -->
<script lang="ts">
  import { formatKm } from '../../../../domain/number-text.ts';
  import type { DistanceConstraint, GeoPoint } from '../../../../domain/constraints.ts';
  import type { LocationPlot } from '../../../../domain/search.ts';
  import { PLOT_SIZE, Projection } from './projection.ts';

  interface Props {
    plot: LocationPlot;
    resultPoints: { title: string; point: GeoPoint }[];
    circle?: DistanceConstraint;
    summary: string;
    onselect: (point: GeoPoint) => void;
  }

  const { plot, resultPoints, circle, summary, onselect }: Props = $props();
  const projection = $derived(new Projection(plot.allItems, circle));
  const scaleBarKm = $derived(Number((PLOT_SIZE / 5 / projection.unitsPerKm).toPrecision(1)));

  function handleClick({ clientX, clientY, currentTarget }: MouseEvent & { currentTarget: Element }): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    onselect(projection.unproject(((clientX - left) * PLOT_SIZE) / width, ((clientY - top) * PLOT_SIZE) / width));
  }
</script>

<!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (The form beside it sets the point by keyboard.) -->
<svg viewBox="0 0 {PLOT_SIZE} {PLOT_SIZE}" role="img" aria-label={summary} onclick={handleClick}>
  <path class="all-items" d={projection.toSvgPath(plot.allItems)} />
  {#if circle}
    {const { x, y } = $derived(projection.project(circle))}
    <circle class="radius" cx={x} cy={y} r={Math.max(circle.km, 0) * projection.unitsPerKm} />
  {/if}
  <path class="matches" d={projection.toSvgPath(plot.matches)} />
  {#each resultPoints as { title, point }, index (index)}
    {const { x, y } = $derived(projection.project(point))}
    <circle class="listed" cx={x} cy={y} r="4"><title>{title}</title></circle>
  {/each}
  {#if circle}
    {const { x, y } = $derived(projection.project(circle))}
    <path class="marker" d="M{x - 6} {y}h12M{x} {y - 6}v12" />
  {/if}
  <path class="marker" d="M10 {PLOT_SIZE - 10}h{scaleBarKm * projection.unitsPerKm}" />
  <text x="10" y={PLOT_SIZE - 16}>{formatKm(scaleBarKm)}</text>
</svg>

<style>
  svg {
    width: 100%;
    max-width: 26rem;
    border-radius: var(--radius);
    background: var(--sunken);
    cursor: crosshair;
    stroke-linecap: round;
  }

  .all-items {
    stroke: var(--chart-crowd);
    stroke-width: 2;
    opacity: 0.6;
  }

  .matches {
    stroke: var(--chart-1);
    stroke-width: 2.4;
  }

  .listed {
    fill: var(--chart-2);
    stroke: var(--surface);
  }

  .radius {
    fill: var(--accent);
    fill-opacity: 0.08;
    stroke: var(--accent);
  }

  .marker {
    stroke: var(--ink);
    stroke-width: 1.5;
  }

  text {
    fill: var(--ink);
    font-size: 11px;
  }
</style>
