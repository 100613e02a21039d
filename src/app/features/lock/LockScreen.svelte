<script lang="ts">
  import Button from '../../components/Button.svelte';
  import Disclosure from '../../components/Disclosure.svelte';
  import Page from '../../components/Page.svelte';
  import { useServices } from '../../services/context.ts';
  import EraseDialog from '../privacy/EraseDialog.svelte';
  import { unlockLibrary } from './lock-actions.ts';
  import SecretForm from './SecretForm.svelte';

  const { toasts } = useServices();
  let isEraseDialogOpen = $state(false);

  function openEraseDialog(): void {
    // A dialog shows the current toast, which can name a title.
    toasts.dismiss();
    isEraseDialogOpen = true;
  }
</script>

<main>
  <Page title="Hushpick is locked" narrow>
    <SecretForm action="Unlock" onopen={unlockLibrary} />
    <Disclosure summary="Forgot your passphrase?">
      <p>Enter your recovery key in its place, then choose a new passphrase under More, Lock.</p>
      <p>
        If both are lost, nobody can open this library or its encrypted backups. You can erase it and start again, then
        restore a backup that you can still open, or import your history again.
      </p>
      <div class="cluster"><Button variant="danger" onclick={openEraseDialog}>Erase and start again…</Button></div>
    </Disclosure>
  </Page>
</main>

{#if isEraseDialogOpen}<EraseDialog onclose={() => (isEraseDialogOpen = false)} />{/if}

<style>
  main {
    max-width: 32rem;
    margin-inline: auto;
    padding: 14vh var(--space-4) var(--space-7);
  }
</style>
