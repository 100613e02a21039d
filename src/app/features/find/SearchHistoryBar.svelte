<script lang="ts">
  import Undo from '@lucide/svelte/icons/undo-2';
  import Button from '../../components/Button.svelte';
  import type { FindState } from './find-state.svelte.ts';

  const { findState }: { findState: FindState } = $props();
  const { searchHistory } = $derived(findState);

  function scrollStepIntoView(step: HTMLElement): void {
    const list = step.closest('ol');
    if (list) list.scrollLeft = Math.min(step.offsetLeft, step.offsetLeft + step.offsetWidth - list.clientWidth + 40);
  }
</script>

{#if searchHistory.steps.length > 1}
  <nav aria-label="Your steps">
    <Button
      small
      variant="quiet"
      icon={Undo}
      disabled={searchHistory.currentIndex === 0}
      repeatable
      onclick={() => searchHistory.currentIndex--}
    >
      Step back
    </Button>
    <ol class="plain-list small">
      {#each searchHistory.steps as { text }, index (index)}
        <li {@attach index === searchHistory.currentIndex && scrollStepIntoView}>
          <button
            type="button"
            title={text}
            aria-current={index === searchHistory.currentIndex && 'step'}
            onclick={() => (searchHistory.currentIndex = index)}
          >
            {text}
          </button>
        </li>
      {/each}
    </ol>
  </nav>
{/if}

<style>
  nav,
  ol,
  li {
    display: flex;
    align-items: center;
    white-space: nowrap;
  }

  ol {
    position: relative;
    flex: 1;
    overflow-x: auto;
    scrollbar-width: thin;
  }

  li + li::before {
    content: '›' / '';
    color: var(--muted);
  }

  button {
    max-width: 14rem;
    padding: var(--space-1) var(--space-2);
    overflow: hidden;
    border: 0;
    outline-offset: -2px;
    background: none;
    color: var(--muted);
    text-overflow: ellipsis;

    &:hover {
      text-decoration: underline;
    }

    &[aria-current='step'] {
      color: var(--ink);
      font-weight: 600;
    }
  }
</style>
