<script lang="ts">
  import Link from '../../../components/Link.svelte';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { matchingClient } from '../../../services/matching.ts';

  const ambiguousMatchesQuery = new LiveQuery(() => matchingClient.getAmbiguousEntries(0));
</script>

{#if ambiguousMatchesQuery.value?.count}<Link to="review" variant="quiet">
    Check matches ({ambiguousMatchesQuery.value.count.toLocaleString('en')})
  </Link>{/if}
