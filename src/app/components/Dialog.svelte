<!-- @component A modal that is open for as long as it is mounted: put it in an {#if}. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import ToastBar from '../shell/ToastBar.svelte';
  import Button from './Button.svelte';

  interface Props {
    title: string;
    onclose: () => void;
    wide?: boolean;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, onclose, wide = false, actions, children }: Props = $props();

  function openModal(dialog: HTMLDialogElement): () => void {
    const opener = document.activeElement;
    dialog.showModal();
    // The initial focus may have scrolled the title out of view.
    dialog.scrollTop = 0;
    // The browser restores focus only when a dialog is closed, not when it is removed.
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }
</script>

<dialog class={{ wide }} aria-label={title} {onclose} {@attach openModal}>
  <div class="stack">
    <h2>{title}</h2>
    {@render children()}
    {#if actions}<div class="actions cluster">{@render actions()}</div>{/if}
  </div>
  <div class="close"><Button variant="quiet" icon={X} label="Close" onclick={onclose} /></div>
  <ToastBar />
</dialog>

<style>
  dialog {
    width: 34rem;
    max-width: calc(100vw - var(--space-5));
    padding: var(--space-5);
    border: 1px solid var(--line);
    border-radius: var(--radius-lg);
    background: var(--surface);
    color: inherit;
    box-shadow: var(--shadow);
    overscroll-behavior: contain;
  }

  .wide {
    width: 56rem;
  }

  dialog::backdrop {
    background: #0b100eaa;
  }

  h2 {
    padding-right: var(--space-6);
  }

  .actions {
    justify-content: flex-end;
  }

  .close {
    position: absolute;
    top: var(--space-4);
    right: var(--space-3);
  }
</style>
