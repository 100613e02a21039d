<!-- @component The input for an existing passphrase. It takes the focus when mounted. -->
<script lang="ts">
  import Field from './Field.svelte';

  interface Props {
    passphrase: string;
    label?: string;
    hint?: string;
    error?: string;
  }

  let { passphrase = $bindable(), label = 'Passphrase', hint, error }: Props = $props();
</script>

<Field {label} {hint} {error}>
  <input
    type="password"
    autocomplete="current-password"
    required
    bind:value={passphrase}
    {@attach (input) => input.focus()}
  />
</Field>
