<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { onMount, untrack } from 'svelte';
  import Button from '../components/Button.svelte';
  import { useServices } from '../services/context.ts';
  import { isTextInputEvent } from './keyboard.ts';

  const TOAST_DURATION_MS = 8000;

  const { toasts } = useServices();
  const barId = Symbol();
  const toast = $derived(toasts.barIds.at(-1) === barId ? toasts.current : undefined);
  let isPaused = $state(false);

  onMount(() => {
    toasts.barIds = [...toasts.barIds, barId];
    return () => (toasts.barIds = untrack(() => toasts.barIds).filter((other) => other !== barId));
  });

  $effect(() => {
    if (!toast) isPaused = false;
    else if (!toast.isError && !isPaused) {
      const timer = setTimeout(() => toasts.dismiss(), TOAST_DURATION_MS);
      return () => clearTimeout(timer);
    }
  });

  function onkeydown(event: KeyboardEvent): void {
    if (toast && event.key === 'z' && (event.ctrlKey || event.metaKey) && !isTextInputEvent(event)) void toasts.undo();
  }
</script>

<svelte:window {onkeydown} />

<div
  class="bar"
  role="status"
  aria-label="Latest change"
  onpointerenter={() => (isPaused = true)}
  onpointerleave={() => (isPaused = false)}
  onfocusin={() => (isPaused = true)}
  onfocusout={() => (isPaused = false)}
>
  {#if toast}
    <div class={['toast', { failed: toast.isError }]}>
      <p>{toast.text}</p>
      {#if toast.undo}
        <Button small aria-keyshortcuts="Control+Z Meta+Z" onclick={() => toasts.undo()}>Undo</Button>
      {/if}
      <Button small variant="quiet" icon={X} label="Dismiss" onclick={() => toasts.dismiss()} />
    </div>
  {/if}
</div>

<style>
  .bar {
    position: fixed;
    inset: auto var(--space-3) calc(var(--tab-bar) + var(--space-4));
    z-index: 20;
    width: fit-content;
    margin-inline: auto;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    max-width: 38rem;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    border: 1px solid #46514a;
    border-radius: 1.5rem;
    --ink: #ece8dc;
    --muted: #b4bbb2;
    --sunken: #39433d;
    --accent: #94d1b6;
    background: #242b27;
    color: var(--ink);
    box-shadow: var(--shadow);
    font-size: var(--text-sm);
  }

  /* Aligned with the right column of For you, which contains no feedback controls. */
  @media (width >= 60rem) {
    .bar {
      right: calc(max(0px, (100% - 84rem) / 2) + min(4vw, var(--space-7)));
      left: auto;
    }

    .toast {
      max-width: 19.5rem;
      border-radius: var(--radius-lg);
    }
  }

  .failed {
    border-color: #f3a296;
    background: #4a211b;
  }

  .toast > :global(.button) {
    flex: none;
  }

  p {
    min-width: 0;
    overflow-wrap: anywhere;
    margin-right: var(--space-1);
  }
</style>
