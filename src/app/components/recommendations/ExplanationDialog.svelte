<script lang="ts">
  import type { RecommendationQuery, RecommendedItem } from '../../../domain/recommendation.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { createItemDetailsQuery, recommendationClient } from '../../services/recommendations.ts';
  import Dialog from '../Dialog.svelte';
  import PredictedRating from './PredictedRating.svelte';
  import ReasonList from './ReasonList.svelte';

  interface Props {
    item: RecommendedItem;
    /** `item` in the current list. Undefined if excluding a rating removed the item from that list. */
    latestItem?: RecommendedItem;
    /** The query of a list whose items have only their first reasons. */
    briefQuery?: RecommendationQuery;
    onclose: () => void;
  }

  const { item, latestItem, briefQuery, onclose }: Props = $props();
  const explanationQuery = new LiveQuery(() => briefQuery && recommendationClient.explainItem(briefQuery, item.id));
  const detailsQuery = createItemDetailsQuery(() => (latestItem || briefQuery ? undefined : item.id));
  const explainedItem = $derived(briefQuery ? explanationQuery.value : (latestItem ?? detailsQuery.value ?? item));
  const { prediction } = $derived(explainedItem ?? item);
</script>

<Dialog title="Why {item.work.title}?" {onclose}>
  {#if prediction}<PredictedRating {prediction} showScale />{/if}
  {#if explainedItem}<ReasonList reasons={explainedItem.reasons} />{/if}
</Dialog>
