<!-- @component Names each file of `outcomes` that was not merged, with the cause. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Notice from '../../components/Notice.svelte';
  import { formatOutcome, isProblem } from './format-outcome.ts';
  import PassphraseDialog from './PassphraseDialog.svelte';
  import { syncService } from './sync-service.svelte.ts';
  import type { FileOutcome } from './synchronizer.ts';

  const { outcomes }: { outcomes: FileOutcome[] } = $props();
  const problems = $derived(outcomes.filter(({ status }) => isProblem(status)));
  let fileToUnlock = $state.raw<File>();
</script>

{#if problems.length > 0}
  <Notice severity="warning" title="Not merged, so nothing changed">
    <ul class="stack plain-list" aria-label="Files not merged">
      {#each problems as outcome, index (index)}
        <li>
          <p class="small muted">{outcome.name}</p>
          <p>{formatOutcome(outcome)}</p>
          {#if outcome.status === 'foreign'}
            <Button small onclick={() => (fileToUnlock = outcome.file)}>It is mine: type its passphrase</Button>
          {/if}
        </li>
      {/each}
    </ul>
  </Notice>
{/if}
{#if fileToUnlock}
  {const file = $derived(fileToUnlock)}
  <PassphraseDialog
    onsave={(passphrase) => syncService.unlockFile(file, passphrase)}
    onclose={() => (fileToUnlock = undefined)}
  />
{/if}

<style>
  ul {
    --gap: var(--space-2);

    margin-top: var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
