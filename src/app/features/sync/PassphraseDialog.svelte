<script lang="ts">
  import { getErrorMessage } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import NewPassphraseFields from '../../components/NewPassphraseFields.svelte';
  import Notice from '../../components/Notice.svelte';
  import PassphraseField from '../../components/PassphraseField.svelte';
  import { validateName } from '../social/form-values.ts';
  import { getDefaultDeviceName } from './device-name.ts';

  interface Props {
    isNew?: boolean;
    hasDeviceName?: boolean;
    /** If it rejects, the dialog stays open and shows the error. */
    onsave: (passphrase: string, deviceName: string) => Promise<void>;
    onclose: () => void;
  }

  const { isNew = false, hasDeviceName = false, onsave, onclose }: Props = $props();
  let passphrase = $state('');
  let deviceName = $state(getDefaultDeviceName());
  let isBusy = $state(false);
  let errorMessage = $state<string>();

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    errorMessage = undefined;
    try {
      await onsave(passphrase, validateName(deviceName));
      onclose();
    } catch (error) {
      errorMessage = getErrorMessage(error);
    } finally {
      isBusy = false;
    }
  }
</script>

<Dialog title={isNew ? 'Start syncing' : 'Join your other device'} {onclose}>
  <form class="stack" onsubmit={handleSubmit}>
    {#if isNew}
      <p>Choose a passphrase for the files. You type it once on each device. It cannot be reset, so write it down.</p>
      <NewPassphraseFields bind:passphrase />
    {:else}
      <p>Type the sync passphrase that you chose there. The two devices will then share every profile.</p>
      <PassphraseField bind:passphrase />
    {/if}
    {#if hasDeviceName}
      <Field label="Name of this device"><input autocomplete="off" required bind:value={deviceName} /></Field>
    {/if}
    {#if errorMessage}<Notice severity="error">{errorMessage}</Notice>{/if}
    <div class="cluster">
      <Button type="submit" variant="primary" disabled={isBusy}>
        {isBusy ? 'One moment…' : isNew ? 'Start' : 'Join'}
      </Button>
    </div>
  </form>
</Dialog>
