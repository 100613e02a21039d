<script lang="ts">
  import type { ItemCard } from '../../../domain/items.ts';
  import { isBuiltInKind } from '../../../domain/kinds.ts';
  import { VISIBLE_SIMPLE_CRITIQUE_COUNT, type Critique } from '../../../domain/search.ts';
  import Button from '../../components/Button.svelte';
  import { formatRuntime } from '../../services/format-attributes.ts';
  import { formatCritique, type FindState, type ResultWithConstraints } from './find-state.svelte.ts';
  import PromptSection from './PromptSection.svelte';
  import RefinementButton from './RefinementButton.svelte';
  import KeyAttributes from './results/KeyAttributes.svelte';

  const {
    findState,
    searchResult,
    anchor,
  }: { findState: FindState; searchResult: ResultWithConstraints; anchor: ItemCard } = $props();
  let isExpanded = $state(false);
</script>

{#snippet critiqueButtons(critiques: Critique[])}
  {#each critiques as critique, index (index)}
    <RefinementButton
      text={formatCritique(critique)}
      count={critique.count}
      onclick={() => findState.applyCritique(critique)}
    />
  {/each}
{/snippet}

<PromptSection label="Like this, but" title="Like {anchor.work.title}, but…">
  {#if isBuiltInKind(anchor.work.kind)}
    <p class="small muted">
      {[anchor.work.year, anchor.work.genres?.join(', '), formatRuntime(anchor)].filter(Boolean).join(' · ')}
    </p>
  {:else}
    <KeyAttributes card={anchor} {searchResult} includeHeadingAttributes />
  {/if}
  <div class="cluster scroll-row" role="group" aria-label="One change">
    {@render critiqueButtons(
      isExpanded ? searchResult.simpleCritiques : searchResult.simpleCritiques.slice(0, VISIBLE_SIMPLE_CRITIQUE_COUNT),
    )}
    {#if searchResult.simpleCritiques.length > VISIBLE_SIMPLE_CRITIQUE_COUNT}
      <Button small variant="quiet" onclick={() => (isExpanded = !isExpanded)}>
        {isExpanded ? 'Fewer' : 'More'} changes
      </Button>
    {/if}
  </div>
  {#if searchResult.dynamicCritiques.length > 0}
    <p class="small muted">Or several at once</p>
    <div class="cluster scroll-row" role="group" aria-label="Several changes">
      {@render critiqueButtons(searchResult.dynamicCritiques)}
    </div>
  {/if}
</PromptSection>
