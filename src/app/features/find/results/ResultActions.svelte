<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Columns from '@lucide/svelte/icons/columns-3';
  import Shuffle from '@lucide/svelte/icons/shuffle';
  import type { ResultItem } from '../../../../domain/search.ts';
  import Button from '../../../components/Button.svelte';
  import { findEntryByItemId } from '../../../services/recommendations.ts';
  import { MAX_COMPARED_COUNT, type FindState, type ResultWithConstraints } from '../find-state.svelte.ts';

  const {
    findState,
    searchResult,
    item,
  }: { findState: FindState; searchResult: ResultWithConstraints; item: ResultItem } = $props();
  const { title } = $derived(item.work);

  function setAsAnchor(): void {
    findState.setAnchorFromResult(item, searchResult);
    scrollTo({ top: 0 });
  }
</script>

<div class="cluster tile-actions">
  <Button small variant="quiet" icon={Shuffle} aria-label="Like this, but: {title}" onclick={setAsAnchor}>
    Like this, but…
  </Button>
  <Button
    small
    variant="quiet"
    icon={Columns}
    aria-label="Compare: {title}"
    aria-pressed={findState.isCompared(item)}
    disabled={findState.comparedItems.length >= MAX_COMPARED_COUNT && !findState.isCompared(item)}
    onclick={() => findState.toggleCompared(item)}
  >
    Compare
  </Button>
  <Button
    small
    variant="quiet"
    icon={Bookmark}
    aria-label="Save for later: {title}"
    aria-pressed={findEntryByItemId(item.id)?.state === 'saved'}
    onclick={() => findState.toggleSaved(item, searchResult)}
  >
    Save
  </Button>
</div>

<style>
  div {
    --gap: 0;
    margin-top: auto;
  }
</style>
