<!-- @component Collects the inputs of `change`, and applies it after the last step. -->
<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import NewPassphraseFields from '../../components/NewPassphraseFields.svelte';
  import Notice from '../../components/Notice.svelte';
  import { useServices } from '../../services/context.ts';
  import { Job } from '../../services/job.svelte.ts';
  import { replaceLock } from './lock-actions.ts';
  import type { LockChange, StepResults } from './lock-changes.ts';
  import RecoveryKeyFields from './RecoveryKeyFields.svelte';
  import SecretForm from './SecretForm.svelte';

  const { change, onclose }: { change: LockChange; onclose: () => void } = $props();
  const { toasts } = useServices();
  const job = new Job<void>();
  let stepIndex = $state(0);
  let current: StepResults['current'] | undefined;
  let passphrase = $state('');
  let recovery = $state('');
  const step = $derived(change.steps[stepIndex]);
  const isLastStep = $derived(stepIndex === change.steps.length - 1);
  const action = $derived(isLastStep ? change.action : 'Continue');

  async function completeStep(): Promise<void> {
    if (!isLastStep) stepIndex++;
    else if (!job.isRunning) {
      const { createKeys, successMessage } = change;
      await job.run(
        async ({ signal }) => {
          const nextKeys = await createKeys({ current, passphrase, recovery } as StepResults);
          signal.throwIfAborted();
          await replaceLock(current, nextKeys);
          // The change is reported also if the dialog was closed during its transaction.
          toasts.show(successMessage);
        },
        { onSuccess: onclose },
      );
    }
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    void completeStep();
  }

  $effect(() => () => job.cancel());
</script>

<Dialog title={change.title} {onclose}>
  {#if stepIndex === 0 && change.description}<p>{change.description}</p>{/if}
  {#if step === 'current'}
    <SecretForm {action} onopen={(secrets) => ((current = secrets), completeStep())} />
  {:else}
    <form class="stack" onsubmit={handleSubmit}>
      {#if step === 'passphrase'}
        {#if stepIndex > 0}<p>Now choose the new one.</p>{/if}
        <NewPassphraseFields bind:passphrase />
      {:else}
        <RecoveryKeyFields bind:recipient={recovery} />
      {/if}
      <div class="cluster">
        <Button type="submit" variant="primary" disabled={job.isRunning || (step === 'recovery' && !recovery)}>
          {job.isRunning ? 'Encrypting…' : action}
        </Button>
      </div>
    </form>
  {/if}
  {#if job.errorMessage}<Notice severity="error">{job.errorMessage}</Notice>{/if}
</Dialog>
