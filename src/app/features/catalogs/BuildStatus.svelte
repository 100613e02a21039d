<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Link from '../../components/Link.svelte';
  import Notice from '../../components/Notice.svelte';
  import ProgressBar from '../../components/ProgressBar.svelte';
  import { useServices } from '../../services/context.ts';
  import BuildNotes from './BuildNotes.svelte';
  import { catalogBuild } from './catalog-build.svelte.ts';
  import { formatCatalogContents, formatRemainingTime } from './format-catalog.ts';

  const { router } = useServices();
  const { progress, outcome } = $derived(catalogBuild);
  const ondismiss = (): void => (catalogBuild.outcome = undefined);

  // A success notice is dismissed on navigation; an error notice remains until the user dismisses it.
  $effect(() => {
    if (!outcome || 'errorMessage' in outcome) return;
    catalogBuild.shownAtNavigationId ??= router.navigationId;
    if (catalogBuild.shownAtNavigationId !== router.navigationId) ondismiss();
  });
</script>

{#if progress}
  <section class="running" aria-label="Making a catalog">
    <ProgressBar
      label={progress.stage}
      fraction={progress.fraction}
      detail={progress.secondsLeft === undefined ? undefined : formatRemainingTime(progress.secondsLeft)}
    />
    <Button small onclick={() => catalogBuild.cancel()}>Cancel</Button>
  </section>
{:else if outcome && 'errorMessage' in outcome}
  <Notice severity="error" title="No catalog was added, and nothing has changed" {ondismiss}>
    {outcome.errorMessage}
  </Notice>
{:else if outcome}
  <Notice severity="success" title="Now using “{outcome.info.name}”" {ondismiss}>
    <p>{formatCatalogContents(outcome.info)}</p>
    {#if outcome.info.notes?.length}<Disclosure summary="What was set aside or assumed">
        <BuildNotes notes={outcome.info.notes} />
      </Disclosure>{/if}
    {#snippet actions()}
      {#if router.path === 'catalogs'}<Link to="" variant="secondary">See my picks</Link>{/if}
    {/snippet}
  </Notice>
{/if}

<style>
  .running {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: center;
    gap: var(--space-4);
    padding: var(--space-3) var(--space-4);
    border-radius: var(--radius);
    background: var(--accent-wash);
  }
</style>
