<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import ProgressBar from '../../../components/ProgressBar.svelte';
  import { useFeatureState } from '../../../services/context.ts';
  import { formatFileSize } from '../../catalogs/format-catalog.ts';
  import { SemanticSearchState } from './semantic-search-state.svelte.ts';

  const semanticSearch = useFeatureState(SemanticSearchState);
  const { status } = $derived(semanticSearch);
  let isPaused = $state(false);

  $effect(() => {
    semanticSearch.isEmbeddingAllowed = !isPaused;
    return () => (semanticSearch.isEmbeddingAllowed = false);
  });
</script>

<div class="cluster small" role="group" aria-label="Search by meaning">
  {#if status.name === 'keywords'}
    <span class="muted">Searching by keywords.</span>
    {#if status.errorMessage}<span role="alert">{status.errorMessage}</span>{/if}
    {#if status.downloadBytes}
      <button
        type="button"
        class="action"
        title="Downloads a small language model from this site. It runs on this device, also offline."
        onclick={(event) => event.detail < 2 && semanticSearch.enable()}
      >
        Search by meaning ({formatFileSize(status.downloadBytes)})
      </button>
    {/if}
  {:else if status.name === 'downloading'}
    <div class="progress"><ProgressBar label="Getting the model" fraction={status.fraction} /></div>
    <Button small variant="quiet" onclick={() => semanticSearch.disable()}>Cancel</Button>
  {:else if status.name === 'ready' && status.embeddedCount < status.describedCount}
    <div class="progress">
      <ProgressBar
        label="Reading descriptions, best known first"
        fraction={status.embeddedCount / status.describedCount}
        detail="{status.embeddedCount.toLocaleString('en')} of {status.describedCount.toLocaleString('en')}"
      />
    </div>
    <Button small variant="quiet" onclick={() => (isPaused = !isPaused)}>{isPaused ? 'Continue' : 'Pause'}</Button>
  {:else if status.name === 'ready'}
    <span class="muted">Searching by meaning, on this device.</span>
    <button
      type="button"
      class="action"
      title="Deletes the model from this device"
      onclick={(event) => event.detail < 2 && semanticSearch.disable()}
    >
      Turn off
    </button>
  {/if}
</div>

<style>
  [role='group'] {
    min-height: 1.5rem;
    gap: 0 var(--space-2);
  }

  .progress {
    flex: 1;
  }

  .action {
    min-height: 1.5rem;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    font: inherit;
    text-decoration: underline;
    cursor: pointer;
  }
</style>
