<!-- @component Renders a live query's result, loading state or error. -->
<script lang="ts" generics="Value">
  import type { Snippet } from 'svelte';
  import { engine } from '../services/engine.svelte.ts';
  import type { LiveQuery } from '../services/live-query.svelte.ts';
  import Loading from './Loading.svelte';
  import Notice from './Notice.svelte';

  const {
    query,
    loadingLabel,
    children,
  }: { query: LiveQuery<Value>; loadingLabel: string; children: Snippet<[Value]> } = $props();
</script>

{#if engine.status === 'failed'}
  <p class="muted">This needs the catalog, which is not open. Your library is not affected.</p>
{:else if query.error}
  <Notice severity="error">{query.error}</Notice>
{:else if query.value === undefined}
  <Loading label={loadingLabel} />
{:else}
  {@render children(query.value)}
{/if}
