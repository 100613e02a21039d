<!-- @component A new passphrase and its confirmation. Their form is submitted only if they are equal. -->
<script lang="ts">
  import Field from './Field.svelte';

  const MISMATCH_MESSAGE = 'The two passphrases differ.';

  let { passphrase = $bindable() }: { passphrase: string } = $props();
  let confirmation = $state('');
  let wasSubmitted = $state(false);
  const error = $derived(passphrase === confirmation ? '' : MISMATCH_MESSAGE);
</script>

<Field label="Passphrase" hint="At least 8 characters. Several unrelated words make a good one.">
  <input type="password" autocomplete="new-password" required minlength="8" bind:value={passphrase} />
</Field>
<Field label="The same again" error={wasSubmitted ? error : undefined}>
  <input
    type="password"
    autocomplete="new-password"
    required
    bind:value={confirmation}
    oninvalid={(event) => {
      wasSubmitted = true;
      if (error) event.preventDefault();
    }}
    {@attach (input) => input.setCustomValidity(error)}
  />
</Field>
