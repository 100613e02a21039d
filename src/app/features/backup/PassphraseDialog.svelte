<script lang="ts">
  import { getErrorMessage } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import NewPassphraseFields from '../../components/NewPassphraseFields.svelte';
  import Notice from '../../components/Notice.svelte';
  import { backupManager } from './backup-services.ts';

  const { onclose }: { onclose: () => void } = $props();
  let passphrase = $state('');
  let error = $state<string>();

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    error = undefined;
    backupManager.download(passphrase).then(onclose, (cause) => (error = getErrorMessage(cause)));
  }
</script>

<Dialog title="Back up with a passphrase" {onclose}>
  <form class="stack" onsubmit={handleSubmit}>
    <p>Without the passphrase nobody can open this backup, you included. It cannot be reset, so write it down.</p>
    <NewPassphraseFields bind:passphrase />
    {#if error}<Notice severity="error">{error}</Notice>{/if}
    <div class="cluster">
      <Button type="submit" variant="primary" disabled={backupManager.isBusy}>
        {backupManager.isBusy ? 'Encrypting…' : 'Encrypt and save'}
      </Button>
    </div>
  </form>
</Dialog>
