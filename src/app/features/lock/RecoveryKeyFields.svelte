<!-- @component Generates a recovery key, and sets `recipient` once the user confirms that the key is saved. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy';
  import Download from '@lucide/svelte/icons/download';
  import { runEncryptionJob } from '../../../rpc/encryption-worker.ts';
  import { getErrorMessage } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import Checkbox from '../../components/Checkbox.svelte';
  import Loading from '../../components/Loading.svelte';
  import Notice from '../../components/Notice.svelte';
  import { useServices } from '../../services/context.ts';
  import { saveFile } from '../backup/save-file.ts';

  let { recipient = $bindable() }: { recipient: string } = $props();
  const { toasts } = useServices();
  const keyPairPromise = runEncryptionJob('generateKeyPair', undefined);

  /** The file is an age identity file. */
  function saveKey(identity: string): void {
    const text = `# Your Hushpick recovery key. It opens your library and its backups, so keep it private.\n${identity}\n`;
    saveFile(new Blob([text], { type: 'text/plain' }), 'hushpick-recovery-key.txt').catch((error) =>
      toasts.showError(error),
    );
  }
</script>

<p>
  This is your recovery key. It opens your library and its backups if you forget the passphrase, and is shown only now.
  Keep it away from this device: on paper, or in a password manager.
</p>
{#await keyPairPromise}
  <Loading />
{:then keyPair}
  <code>{keyPair.identity}</code>
  <div class="cluster">
    <Button
      small
      icon={Copy}
      onclick={() => toasts.showOutcome('Copied', navigator.clipboard.writeText(keyPair.identity))}
    >
      Copy
    </Button>
    <Button small icon={Download} onclick={() => saveKey(keyPair.identity)}>Save as a file</Button>
  </div>
  <Checkbox
    label="I have put it somewhere safe"
    checked={recipient !== ''}
    onchange={(isChecked) => (recipient = isChecked ? keyPair.recipient : '')}
  />
{:catch error}
  <Notice severity="error">{getErrorMessage(error)}</Notice>
{/await}

<style>
  code {
    padding: var(--space-3);
    border: 1px solid var(--line);
    overflow-wrap: anywhere;
    user-select: all;
  }
</style>
