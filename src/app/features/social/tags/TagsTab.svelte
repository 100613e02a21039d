<script lang="ts">
  import TagIcon from '@lucide/svelte/icons/tag';
  import Button from '../../../components/Button.svelte';
  import EmptyState from '../../../components/EmptyState.svelte';
  import Panel from '../../../components/Panel.svelte';
  import { useServices } from '../../../services/context.ts';
  import { getVocabulary } from '../../../services/format.ts';
  import { library } from '../../../services/library-instance.ts';
  import { groupEntriesByTag } from '../tag-actions.ts';
  import TagPanel from './TagPanel.svelte';

  const PAGE_SIZE = 60;

  const { router } = useServices();
  const tagGroups = $derived(groupEntriesByTag(library.entries));
  const selectedGroup = $derived(tagGroups.find(({ tag }) => tag === router.state.tag) ?? tagGroups[0]);
  let visibleCount = $state(PAGE_SIZE);
</script>

{#if tagGroups.length === 0}
  <EmptyState icon={TagIcon} title="No tags yet">
    Open any {getVocabulary().item} and choose “Add tags”. Your own words, such as “cosy” or “for a long flight”, then help
    to shape your picks, and work as filters.
  </EmptyState>
{:else}
  <Panel title="Your tags" subtitle="They feed into your picks, and work as filters in Find and your library.">
    <div class="cluster">
      {#each tagGroups.slice(0, visibleCount) as { tag, entries } (tag)}
        <Button small aria-pressed={tag === selectedGroup.tag} onclick={() => router.updateState({ tag })}>
          {tag} <span class="muted">{entries.length}</span>
        </Button>
      {/each}
      {#if tagGroups.length > visibleCount}<Button small variant="quiet" onclick={() => (visibleCount += PAGE_SIZE)}>
          More tags
        </Button>{/if}
    </div>
  </Panel>
  {#key selectedGroup.tag}<TagPanel group={selectedGroup} />{/key}
{/if}
