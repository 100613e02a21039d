<script lang="ts">
  import type { TasteMap } from '../../../recommender/taste/taste-types.ts';
  import Chart from '../../components/Chart.svelte';
  import Link from '../../components/Link.svelte';
  import Panel from '../../components/Panel.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import { capitalizeFirst, formatRating, formatSeenAlternatives, getVocabulary } from '../../services/format.ts';
  import { buildEmbeddingPlot } from './embedding-plot.ts';
  import Legend from './Legend.svelte';

  const MAX_LISTED_COUNT = 50;

  const { map }: { map: TasteMap } = $props();
  const { item, items, seen } = $derived(getVocabulary());
  const proximityText = $derived(map.basis === 'raters' ? 'are enjoyed by the same people' : 'have much in common');
</script>

<Panel
  title="Where you are on the map"
  subtitle="Each dot is one {item}. Those that lie close together {proximityText}."
>
  <Legend
    entries={[
      { label: formatSeenAlternatives('Liked', engine.kinds), colour: 'var(--chart-1)' },
      { label: 'Under 3 stars', colour: 'var(--chart-4)', shape: 'ring' },
      { label: 'Your picks', colour: 'var(--chart-2)', shape: 'diamond' },
      { label: `Other ${items}`, colour: 'var(--chart-crowd)' },
    ]}
  />
  <Chart
    label="A map of the catalog, with your {items} and your picks on it"
    getOptions={(width) => buildEmbeddingPlot(map, width)}
  >
    <p class="small muted">
      Only nearness counts: left, right, up and down mean nothing. A name stands amid the {items} that it describes.
      {map.userItems.length > MAX_LISTED_COUNT ? `The table has your picks and your latest ${MAX_LISTED_COUNT}.` : ''}
    </p>
    <table>
      <thead><tr><th>{capitalizeFirst(item)}</th><th>Yours</th><th>Close to</th></tr></thead>
      <tbody>
        {#each [...map.recommendedItems, ...map.userItems
            .slice(-MAX_LISTED_COUNT)
            .toReversed()] as { id, title, rating, nearestLabel }, index (index)}
          <tr>
            <td><Link to="item" state={{ id }}>{title}</Link></td>
            <td>
              {index < map.recommendedItems.length
                ? 'A pick'
                : rating === undefined
                  ? capitalizeFirst(seen)
                  : formatRating(rating)}
            </td>
            <td>{nearestLabel}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Chart>
</Panel>
