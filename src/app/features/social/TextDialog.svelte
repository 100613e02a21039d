<!-- @component Prompts for one line of text. If `onsave` rejects, it stays open and shows the error. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import { getErrorMessage } from '../../../util/errors.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';

  interface Props {
    title: string;
    label: string;
    hint?: string;
    initialText?: string;
    submitLabel?: string;
    onsave: (text: string) => Promise<unknown>;
    onclose: () => void;
    /** Rendered under the field, with its text and a setter. */
    footer?: Snippet<[string, (text: string) => void]>;
  }

  const { title, label, hint, initialText = '', submitLabel = 'Save', onsave, onclose, footer }: Props = $props();
  let text = $state(untrack(() => initialText));
  let error = $state<string>();

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    try {
      await onsave(text);
      onclose();
    } catch (cause) {
      error = getErrorMessage(cause);
    }
  }
</script>

<Dialog {title} {onclose}>
  <form class="stack" onsubmit={handleSubmit}>
    <Field {label} {hint} {error}><input bind:value={text} autocomplete="off" /></Field>
    {@render footer?.(text, (newText) => (text = newText))}
    <div class="cluster">
      <Button type="submit" variant="primary">{submitLabel}</Button>
      <Button variant="quiet" onclick={onclose}>Cancel</Button>
    </div>
  </form>
</Dialog>
