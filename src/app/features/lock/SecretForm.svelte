<!-- @component Asks for the passphrase, the recovery key or the passkey, and passes on the secrets that it opens. -->
<script lang="ts">
  import KeyRound from '@lucide/svelte/icons/key-round';
  import type { LockSecrets } from '../../../domain/lock.ts';
  import Button from '../../components/Button.svelte';
  import PassphraseField from '../../components/PassphraseField.svelte';
  import { Job } from '../../services/job.svelte.ts';
  import { library } from '../../services/library-instance.ts';
  import { readLockSecrets, type SecretProvider } from './lock-actions.ts';

  const { action, onopen }: { action: string; onopen: (secrets: LockSecrets) => unknown } = $props();
  const job = new Job<unknown>();
  let secret = $state('');

  function openLock(getSecret: SecretProvider): void {
    if (job.isRunning) return;
    void job.run(async ({ signal }) => {
      const secrets = await readLockSecrets(getSecret);
      signal.throwIfAborted();
      return onopen(secrets);
    });
  }

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    openLock(() => secret);
  }

  $effect(() => () => job.cancel());
</script>

<form class="stack" onsubmit={handleSubmit}>
  <PassphraseField label="Passphrase or recovery key" error={job.errorMessage} bind:passphrase={secret} />
  <div class="cluster">
    <Button type="submit" variant="primary" disabled={job.isRunning}>{job.isRunning ? 'One moment…' : action}</Button>
    {#await library.database.readLockHeader().catch(() => undefined) then header}
      {const passkey = $derived(header?.passkey)}
      {#if passkey}
        <Button
          icon={KeyRound}
          disabled={job.isRunning}
          onclick={() => openLock(async () => (await import('./passkey.ts')).decryptPasskeyIdentity(passkey))}
        >
          Use your passkey
        </Button>
      {/if}
    {/await}
  </div>
</form>
