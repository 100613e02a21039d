<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    error?: string;
    /** Puts the control before the label, as for a checkbox. */
    inline?: boolean;
    /** One native input, select or textarea. */
    children: Snippet;
  }

  const { label, hint, error, inline = false, children }: Props = $props();
</script>

<div class="field">
  <label class={{ inline }}><span>{label}</span>{@render children()}</label>
  {#if hint}<p class="small muted">{hint}</p>{/if}
  {#if error}<p class="small error" role="alert">{error}</p>{/if}
</div>

<style>
  .field,
  label {
    display: flex;
    flex-direction: column;
    gap: var(--space-1);
    min-width: 0;
  }

  label:not(.inline) > span {
    font-size: var(--text-sm);
    font-weight: 600;
  }

  .inline {
    flex-direction: row-reverse;
    align-items: center;
    justify-content: flex-end;
    gap: var(--space-2);
    min-height: 1.75rem;
  }

  .error {
    color: var(--danger);
  }
</style>
