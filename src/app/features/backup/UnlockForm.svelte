<script lang="ts">
  import Button from '../../components/Button.svelte';
  import PassphraseField from '../../components/PassphraseField.svelte';
  import type { RestoreFlow } from './restore-flow.svelte.ts';

  const { flow }: { flow: RestoreFlow } = $props();
  let passphrase = $state('');

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    void flow.unlock(passphrase);
  }
</script>

<form class="stack" onsubmit={handleSubmit}>
  <PassphraseField
    hint="This backup is encrypted. If it comes from a locked library, the recovery key opens it too."
    bind:passphrase
  />
  <div class="cluster">
    <Button type="submit" variant="primary" disabled={flow.activity !== undefined}>Unlock</Button>
    <Button variant="quiet" onclick={() => flow.reset()}>Cancel</Button>
  </div>
</form>
