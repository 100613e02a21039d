<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Link from '../../../components/Link.svelte';
  import Panel from '../../../components/Panel.svelte';
  import QueryResult from '../../../components/QueryResult.svelte';
  import RecommendationGrid from '../../../components/recommendations/RecommendationGrid.svelte';
  import { useServices } from '../../../services/context.ts';
  import { formatCount } from '../../../services/format.ts';
  import { library } from '../../../services/library-instance.ts';
  import { LiveQuery } from '../../../services/live-query.svelte.ts';
  import { getEligibilityRules } from '../../find/eligibility-rules.svelte.ts';
  import { socialClient } from '../social-state.ts';
  import { renameTag, type TagGroup } from '../tag-actions.ts';
  import TextDialog from '../TextDialog.svelte';

  const MAX_LISTED_COUNT = 30;
  const RECOMMENDATION_COUNT = 6;

  const { group }: { group: TagGroup } = $props();
  const { tag, entries } = $derived(group);
  const { router, toasts } = useServices();
  const similarQuery = new LiveQuery(() =>
    socialClient.recommendByTag(tag, RECOMMENDATION_COUNT, getEligibilityRules()),
  );
  let isRenaming = $state(false);

  async function handleRename(newName: string): Promise<void> {
    toasts.show('The tag is renamed', await renameTag(library, tag, newName));
    router.updateState({ tag: newName.trim() });
  }

  function removeTag(): void {
    void toasts.showOutcome(
      `“${tag}” is taken off ${formatCount(entries.length, 'title')}`,
      renameTag(library, tag, ''),
    );
  }
</script>

<Panel title="Tagged “{tag}”">
  {#snippet actions()}
    <Button small variant="quiet" onclick={() => (isRenaming = true)}>Rename</Button>
    <Button small variant="quiet" onclick={removeTag}>Remove the tag</Button>
  {/snippet}
  <ul class="plain-list cluster" style:--gap="var(--space-2) var(--space-4)">
    {#each entries.slice(0, MAX_LISTED_COUNT) as { id, work } (id)}
      <li><Link to="item" state={{ entryId: id, work }}>{work.title}</Link></li>
    {/each}
    {#if entries.length > MAX_LISTED_COUNT}<li class="muted">
        and {entries.length - MAX_LISTED_COUNT} more in your library
      </li>{/if}
  </ul>
</Panel>

<QueryResult query={similarQuery} loadingLabel="Finding more like these">
  {#snippet children(items)}
    {#if items.length > 0}
      <h2>More like these</h2>
      <RecommendationGrid label="More like these" {items} hideReasons />
    {/if}
  {/snippet}
</QueryResult>

{#if isRenaming}
  <TextDialog
    title="Rename “{tag}”"
    label="Tag"
    hint="The name of another tag merges the two."
    initialText={tag}
    onsave={handleRename}
    onclose={() => (isRenaming = false)}
  />
{/if}
