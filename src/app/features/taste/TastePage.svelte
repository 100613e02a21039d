<script lang="ts">
  import Fingerprint from '@lucide/svelte/icons/fingerprint-pattern';
  import Deferred from '../../components/Deferred.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import {
    formatCount,
    formatList,
    formatSeenAlternatives,
    getVocabulary,
    getVocabularyByKind,
  } from '../../services/format.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { getForYouQuery } from '../for-you/for-you-query.svelte.ts';
  import EmbeddingChart from './EmbeddingChart.svelte';
  import FacetTable from './FacetTable.svelte';
  import HistoryChart from './HistoryChart.svelte';
  import RatingDeviations from './RatingDeviations.svelte';
  import RepeatedItems from './RepeatedItems.svelte';
  import TasteSummary from './TasteSummary.svelte';

  const MIN_ITEM_COUNT = 3;
  const MAX_FACET_COUNT = 8;
  const RECOMMENDATION_COUNT = 12;
  const ROLE_ORDER = ['genre', 'year', 'mood', 'creator', 'cast', 'tag', 'country'];

  const tasteClient = engine.queries.taste;
  const taste = new LiveQuery(() => tasteClient.getSummary());
  const mapQuery = new LiveQuery(() => tasteClient.getMap({ ...getForYouQuery(), topN: RECOMMENDATION_COUNT }));

  const hasRatings = $derived(Boolean(engine.info?.raterCount));
  const itemCount = $derived(taste.value?.overall.count ?? 0);
  const kindCounts = $derived(taste.value?.kindCounts ?? []);
  const countsText = $derived(
    formatList(kindCounts.map(({ kind, count }) => formatCount(count, getVocabularyByKind(kind)))),
  );
  const verbsText = $derived(
    formatSeenAlternatives(
      'rated',
      kindCounts.map(({ kind }) => kind),
    ),
  );
  const getRoleRank = ({ role = '' }): number =>
    ROLE_ORDER.includes(role) ? ROLE_ORDER.indexOf(role) : ROLE_ORDER.length;
</script>

<Page
  title="Your taste"
  subtitle={itemCount >= MIN_ITEM_COUNT
    ? `From the ${countsText} in this catalog that you have ${verbsText}.`
    : undefined}
>
  <QueryResult query={taste} loadingLabel="Looking through your library">
    {#snippet children(taste)}
      {#if itemCount < MIN_ITEM_COUNT}
        <EmptyState icon={Fingerprint} title="Too little to go on yet">
          Rate {formatCount(MIN_ITEM_COUNT, getVocabulary())} or more, and this page draws what you go for and where you part
          ways with other people.
          {#snippet actions()}<Link to="sharpen" variant="primary">Rate some {getVocabulary().items}</Link>{/snippet}
        </EmptyState>
      {:else}
        <TasteSummary {taste} {hasRatings} />
        {#if mapQuery.value}<EmbeddingChart map={mapQuery.value} />{/if}
        <div class="pairs">
          {#each taste.facets
            .toSorted((a, b) => getRoleRank(a) - getRoleRank(b))
            .slice(0, MAX_FACET_COUNT) as facet (facet.label)}
            <Deferred><FacetTable {facet} baselineLabel={hasRatings ? 'Others' : 'Catalog'} /></Deferred>
          {/each}
          <Deferred>
            <RatingDeviations title="You liked these more than others did" items={taste.positiveDeviations} />
            <RatingDeviations title="You liked these less than others did" items={taste.negativeDeviations} />
          </Deferred>
          {#if taste.repeatedItems.length > 0}<Deferred><RepeatedItems items={taste.repeatedItems} /></Deferred>{/if}
        </div>
        {#if taste.history.periods.length > 1}<HistoryChart history={taste.history} {hasRatings} />{/if}
      {/if}
    {/snippet}
  </QueryResult>
</Page>

<style>
  .pairs {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 28rem), 1fr));
    gap: var(--space-5);
  }
</style>
