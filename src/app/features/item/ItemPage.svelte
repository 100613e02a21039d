<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import type { ItemMetadata } from '../../../domain/items.ts';
  import Button from '../../components/Button.svelte';
  import Link from '../../components/Link.svelte';
  import Page from '../../components/Page.svelte';
  import QueryResult from '../../components/QueryResult.svelte';
  import RecommendationGrid from '../../components/recommendations/RecommendationGrid.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { preferences } from '../../services/preferences.ts';
  import { findEntryByItemId, getEntryItemId, recommendationClient } from '../../services/recommendations.ts';
  import { getEligibilityRules } from '../find/eligibility-rules.svelte.ts';
  import LinkedTitles from '../library/LinkedTitles.svelte';
  import ItemView from './ItemView.svelte';

  const SIMILAR_ITEM_COUNT = 12;

  const requested: { id?: string; entryId?: string; work?: ItemMetadata } = useServices().router.state;
  const requestedEntry = $derived(requested.entryId === undefined ? undefined : library.getEntry(requested.entryId));

  const detailsQuery = new LiveQuery(async () => ({
    details: await recommendationClient.getDetails(
      requestedEntry ? { id: getEntryItemId(requestedEntry) } : requested,
      preferences.model.value,
    ),
  }));
  const id = $derived(detailsQuery.value?.details?.id);
  const entry = $derived(
    requestedEntry ?? (id === undefined ? requested.work && library.findEntry(requested.work) : findEntryByItemId(id)),
  );
  const similarQuery = new LiveQuery(() =>
    id === undefined ? undefined : recommendationClient.findSimilar(id, SIMILAR_ITEM_COUNT, getEligibilityRules()),
  );
</script>

<QueryResult query={detailsQuery} loadingLabel="Opening">
  {#snippet children({ details })}
    {const work = $derived(details?.work ?? entry?.work ?? requested.work)}
    {#if work}
      <div class="stack">
        <div class="back">
          <Button variant="quiet" small icon={ArrowLeft} onclick={() => history.back()}>Back</Button>
        </div>
        <ItemView {work} {details} {entry} />
        {#if entry}<LinkedTitles {entry} />{/if}
        {#if similarQuery.value?.length}
          <section class="stack">
            <h2>More like this</h2>
            <RecommendationGrid label="More like this" items={similarQuery.value} hideReasons />
          </section>
        {/if}
      </div>
    {:else}
      <Page
        title="Nothing to show here"
        subtitle="Links here carry no titles, which keeps them out of your browser's history."
        narrow
      >
        <p><Link to="search">Search for one</Link></p>
      </Page>
    {/if}
  {/snippet}
</QueryResult>

<style>
  .back {
    margin: calc(-1 * var(--space-4)) 0 0 calc(-1 * var(--space-3));
  }

  section {
    margin-top: var(--space-4);
    padding-top: var(--space-6);
    border-top: 1px solid var(--line);
  }
</style>
