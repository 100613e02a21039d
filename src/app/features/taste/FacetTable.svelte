<!-- @component Compares one attribute of the user's history with the population, as a table with inline bars. -->
<script lang="ts">
  import type { TasteFacet } from '../../../recommender/taste/taste-types.ts';
  import Panel from '../../components/Panel.svelte';
  import { formatPercent } from '../../services/format.ts';
  import Legend from './Legend.svelte';

  /** `baselineLabel` names the population that the user is compared with. */
  const { facet, baselineLabel }: { facet: TasteFacet; baselineLabel: string } = $props();
  const maxShare = $derived(
    Math.max(
      ...facet.affinities.flatMap(({ proportion, globalProportion: populationShare }) => [proportion, populationShare]),
    ),
  );
  const formatShare = (share: number): string => (share > 0 && share < 0.005 ? '<1%' : formatPercent(share));
</script>

<Panel title={facet.role === 'year' ? 'Eras' : facet.label}>
  {#snippet actions()}
    <Legend
      entries={[
        { label: 'You', colour: 'var(--chart-1)' },
        { label: baselineLabel, colour: 'var(--chart-crowd)' },
      ]}
    />
  {/snippet}
  <table>
    <thead class="muted">
      <tr><td></td><th scope="col">How often</th><th scope="col" class="stars">Stars</th></tr>
    </thead>
    <tbody>
      {#each facet.affinities as { label, proportion, globalProportion: populationShare, rating, globalRating: populationRating } (label)}
        <tr>
          <th scope="row">{label}</th>
          <td>
            {#each [proportion, populationShare] as value, index (index)}
              <div class={['bar', { 'user-value': index === 0 }]}>
                <i style:width={formatPercent((0.8 * value) / maxShare)}></i>
                <span class="visually-hidden">{index === 0 ? 'You' : baselineLabel}</span>{formatShare(value)}
              </div>
            {/each}
          </td>
          <td class="stars">
            {#if rating !== undefined}<div class="user-value">
                <span class="visually-hidden">You</span>{rating.toFixed(1)}
              </div>{/if}
            {#if populationRating !== undefined}<div>
                <span class="visually-hidden">{baselineLabel}</span>{populationRating.toFixed(1)}
              </div>{/if}
          </td>
        </tr>
      {/each}
    </tbody>
  </table>
</Panel>

<style>
  table {
    position: relative;
  }

  thead tr > * {
    padding-top: 0;
    font-size: var(--text-xs);
    font-weight: 400;
  }

  tbody th {
    width: 30%;
    font-weight: 400;
  }

  tbody td {
    padding-block: 0.35rem;
    color: var(--muted);
    font-size: var(--text-xs);
    line-height: 1.2;
  }

  tbody tr:last-child > * {
    border: 0;
  }

  .stars {
    width: 2.5rem;
    padding-right: 0;
    text-align: end;
  }

  .bar {
    display: flex;
    align-items: center;
    gap: 0.375rem;
  }

  i {
    min-width: 2px;
    height: 0.4rem;
    border-radius: 0 1rem 1rem 0;
    background: var(--chart-crowd);
  }

  .user-value {
    color: var(--ink);
    font-weight: 600;
  }

  .user-value i {
    background: var(--chart-1);
  }
</style>
