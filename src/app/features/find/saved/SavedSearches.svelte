<script lang="ts">
  import BookMarked from '@lucide/svelte/icons/book-marked';
  import Button from '../../../components/Button.svelte';
  import Dialog from '../../../components/Dialog.svelte';
  import { useServices } from '../../../services/context.ts';
  import { engine } from '../../../services/engine.svelte.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import type { FindState } from '../find-state.svelte.ts';
  import { savedSearches, type NamedSearch } from '../search-records.ts';
  import NamedSearchList from './NamedSearchList.svelte';

  const { findState }: { findState: FindState } = $props();
  const { toasts } = useServices();
  const { constraints, like: anchor } = $derived(findState.criteria);
  const anchorQuery = new LiveQuery(() => anchor && engine.queries.recommendations.getCard(anchor.id));
  const like = $derived(anchor && { ...anchor, work: anchorQuery.pending ? undefined : anchorQuery.value?.work });
  const draft = $derived(like || constraints.length > 0 ? { requirements: constraints, like } : undefined);
  let isOpen = $state(false);

  async function loadSavedSearch(saved: NamedSearch): Promise<void> {
    const item = saved.like && (await engine.queries.matching.findSavedItem($state.snapshot(saved.like)));
    if (saved.like && !item) {
      const isEmpty = saved.requirements.length === 0;
      toasts.show(`${saved.like.title} is not in this catalog${isEmpty ? '' : ', so the search runs without it'}`);
      if (isEmpty) return;
    }
    findState.loadSearch({ ...saved, like: item && { id: item.id, title: item.work.title } });
    isOpen = false;
  }
</script>

<Button small variant="quiet" icon={BookMarked} onclick={() => (isOpen = true)}>Saved searches</Button>

{#if isOpen}
  <Dialog title="Saved searches" onclose={() => (isOpen = false)}>
    {#if !draft}<p class="muted">Once you have asked for something, you can save it here.</p>{/if}
    <NamedSearchList
      store={savedSearches}
      {draft}
      nameLabel="Save this search as"
      namePlaceholder="Sunday afternoon"
      onsaved={() => (isOpen = false)}
      itemAction={{ text: 'Open', run: (saved) => loadSavedSearch(saved).catch((error) => toasts.showError(error)) }}
    />
  </Dialog>
{/if}
