<!-- @component The box for a request in words. It shows `message`, or the error of a failed `onsubmit`. -->
<script lang="ts">
  import { getErrorMessage } from '../../../../util/errors.ts';
  import Button from '../../../components/Button.svelte';
  import SearchBox from '../../../components/SearchBox.svelte';

  interface Props {
    text: string;
    placeholder: string;
    submitLabel: string;
    message: string;
    onsubmit: (text: string) => Promise<void>;
  }

  let { text = $bindable(), placeholder, submitLabel, message, onsubmit }: Props = $props();
  let errorMessage = $state('');
  let pendingCount = $state(0);

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    errorMessage = '';
    pendingCount++;
    await onsubmit(text).catch((error: unknown) => (errorMessage = getErrorMessage(error)));
    pendingCount--;
  }
</script>

<form aria-busy={pendingCount > 0} onsubmit={handleSubmit}>
  <SearchBox
    label="Say what you want"
    {placeholder}
    enterkeyhint="search"
    bind:value={text}
    oninput={() => (errorMessage = '')}
  />
  <Button type="submit" variant="primary">{submitLabel}</Button>
  <p class="small" role="status">{errorMessage || message}</p>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    column-gap: var(--space-2);
  }

  p {
    grid-column: 1 / -1;
    color: var(--warning);

    &:not(:empty) {
      margin-top: var(--space-2);
    }
  }
</style>
