<!-- @component A file picker. While mounted, it also receives the dropped files that the shell routes to its screen. -->
<script lang="ts">
  import FileUp from '@lucide/svelte/icons/file-up';
  import { onMount } from 'svelte';
  import { useServices } from '../services/context.ts';

  interface Props {
    label: string;
    hint?: string;
    accept?: string;
    multiple?: boolean;
    onfiles: (files: File[]) => void;
    /** Receives the files chosen in the picker. Defaults to `onfiles`. */
    onpick?: (files: File[]) => void;
  }

  const { label, hint, accept, multiple = false, onfiles, onpick }: Props = $props();
  const { fileDrops } = useServices();

  onMount(() => fileDrops.subscribe((files) => onfiles(files)));

  function handleChange({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Otherwise selecting the same file again would fire no change event.
    input.value = '';
    if (files.length > 0) (onpick ?? onfiles)(files);
  }
</script>

<label class="stack">
  <FileUp size={28} strokeWidth={1.5} />
  <span class="title">{label}</span>
  {#if hint}<span class="small muted">{hint}</span>{/if}
  <span class="button secondary compact">{multiple ? 'Choose files' : 'Choose a file'}</span>
  <input class="visually-hidden" type="file" {accept} {multiple} onchange={handleChange} />
</label>

<style>
  label {
    --gap: var(--space-2);
    position: relative;
    align-items: center;
    padding: var(--space-6) var(--space-4);
    border: 1.5px dashed var(--line-strong);
    border-radius: var(--radius-lg);
    background: var(--surface);
    text-align: center;
    cursor: pointer;
  }

  label:hover {
    border-color: var(--accent);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }

  .title {
    font: 500 1.25rem/1.2 var(--serif);
  }

  .button {
    margin-top: var(--space-2);
  }
</style>
