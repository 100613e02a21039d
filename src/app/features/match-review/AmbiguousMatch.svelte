<script lang="ts">
  import type { ItemMetadata } from '../../../domain/items.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import type { MatchCandidate } from '../../../engine/queries/matching.ts';
  import Button from '../../components/Button.svelte';
  import ExternalLink from '../../components/ExternalLink.svelte';
  import Panel from '../../components/Panel.svelte';
  import { useFeatureState } from '../../services/context.ts';
  import { formatFeedback, formatTitleWithYear } from '../import/format-import.ts';
  import CandidateList from './CandidateList.svelte';
  import CorrectMatchDialog from './CorrectMatchDialog.svelte';
  import { MatchCorrections } from './match-corrections.ts';

  const { entry, candidates }: { entry: Entry; candidates: MatchCandidate[] } = $props();
  const corrections = useFeatureState(MatchCorrections);
  const { work: metadata } = $derived(entry);
  let isSearchOpen = $state(false);
  let rowElement: HTMLElement;

  /** A resolved entry is removed from the list, so focus moves to the adjacent entry. */
  function resolveMatch(selected?: ItemMetadata): void {
    (rowElement.nextElementSibling ?? rowElement.previousElementSibling)
      ?.querySelector('button')
      ?.focus({ preventScroll: true });
    if (selected) corrections.selectMatch(entry, selected);
    else corrections.rejectCandidates(entry, candidates);
  }
</script>

<li bind:this={rowElement}>
  <Panel
    title={formatTitleWithYear(metadata)}
    subtitle="In your library: {[metadata.creators?.[0], formatFeedback(entry)].filter(Boolean).join(', ')}"
  >
    {#snippet actions()}
      {#if /^\w{1,8}$/.test(metadata.ids.letterboxd ?? '')}
        <span class="small">
          <ExternalLink href="https://boxd.it/{metadata.ids.letterboxd}">Yours on Letterboxd</ExternalLink>
        </span>
      {/if}
    {/snippet}
    <CandidateList {candidates} onchoose={resolveMatch} />
    <div class="cluster">
      <Button small onclick={() => resolveMatch()}>{candidates.length > 1 ? 'None of these' : 'Not this one'}</Button>
      <Button small variant="quiet" onclick={() => (isSearchOpen = true)}>Search for it</Button>
    </div>
  </Panel>
  {#if isSearchOpen}<CorrectMatchDialog {entry} onclose={() => (isSearchOpen = false)} />{/if}
</li>
