<!-- @component Starts or cancels `job`, and shows its progress and error. One button does both actions, so that it
     keeps the focus. -->
<script lang="ts">
  import Button from '../../../components/Button.svelte';
  import Notice from '../../../components/Notice.svelte';
  import ProgressBar from '../../../components/ProgressBar.svelte';
  import type { Job } from '../../../services/job.svelte.ts';

  const { job, label, onstart }: { job: Job<unknown>; label: string; onstart: () => void } = $props();
</script>

<div class="row cluster">
  <Button variant={job.progress ? 'secondary' : 'primary'} onclick={() => (job.progress ? job.cancel() : onstart())}>
    {job.progress ? 'Cancel' : label}
  </Button>
  {#if job.progress}
    <div class="bar"><ProgressBar label={job.progress.stage} fraction={job.progress.fraction} /></div>
  {/if}
</div>
{#if job.errorMessage}<Notice severity="error">{job.errorMessage}</Notice>{/if}

<style>
  .row {
    --gap: var(--space-4);
  }

  .bar {
    flex: 1 1 14rem;
  }
</style>
