<script lang="ts">
  import Link from '../../components/Link.svelte';
  import Notice from '../../components/Notice.svelte';
  import { formatCount } from '../../services/format.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { matchingClient } from '../../services/matching.ts';

  const ambiguousMatchesQuery = new LiveQuery(() => matchingClient.getAmbiguousEntries(0));
</script>

{#if ambiguousMatchesQuery.value?.count}
  <Notice>
    Hushpick is not sure about {formatCount(ambiguousMatchesQuery.value.count, 'title')} in your library, and will not guess.
    {#snippet actions()}<Link to="review" variant="secondary">Check matches</Link>{/snippet}
  </Notice>
{/if}
