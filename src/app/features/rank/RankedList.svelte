<script lang="ts">
  import { WindowVirtualizer } from 'virtua/svelte';
  import { MAX_LIST_LINES } from '../../../domain/recommendation.ts';
  import CsvExportButton from '../../components/CsvExportButton.svelte';
  import { manageListFocus } from '../../components/focus.ts';
  import QueryResult from '../../components/QueryResult.svelte';
  import RandomItemButton from '../../components/recommendations/RandomItemButton.svelte';
  import { formatCount, getVocabulary } from '../../services/format.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { preferences } from '../../services/preferences.ts';
  import { recommendationClient } from '../../services/recommendations.ts';
  import { getEligibilityRules } from '../find/eligibility-rules.svelte.ts';
  import RankedRow from './RankedRow.svelte';

  /** "Pick one for me" samples from this many top items. */
  const SAMPLE_POOL_SIZE = 50;

  const { ids }: { ids: string[] } = $props();
  const itemCount = $derived(new Set(ids).size);
  const rankingQuery = new LiveQuery(() =>
    recommendationClient.rankList(ids, preferences.model.value, getEligibilityRules()),
  );
  const rows = $derived(
    (rankingQuery.value ?? []).map(({ work, prediction }) => ({
      work,
      extraColumns: { 'Predicted stars': prediction && Number(prediction.rating.toFixed(1)) },
    })),
  );
</script>

<QueryResult query={rankingQuery} loadingLabel="Ranking">
  {#snippet children(list)}
    <div class="cluster spread">
      <h2>
        {itemCount > MAX_LIST_LINES
          ? `The best ${list.length.toLocaleString('en')} of ${formatCount(itemCount, getVocabulary())}`
          : `${formatCount(list.length, getVocabulary())}, best first`}
      </h2>
      <div class="cluster">
        <CsvExportButton name="ranked" {rows} />
        <RandomItemButton
          items={list
            .filter(({ satisfiesRules, isDismissed }) => satisfiesRules && !isDismissed)
            .slice(0, SAMPLE_POOL_SIZE)}
        />
      </div>
    </div>
    <div role="list" aria-label="Ranked list" {@attach manageListFocus}>
      <WindowVirtualizer data={list} getKey={({ id }) => id} itemSize={112} bufferSize={400}>
        {#snippet children(item, index)}<RankedRow {item} rank={index + 1} />{/snippet}
      </WindowVirtualizer>
    </div>
  {/snippet}
</QueryResult>
