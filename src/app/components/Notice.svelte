<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';

  const ICONS = { info: Info, success: CircleCheck, warning: CircleAlert, error: CircleAlert };

  interface Props {
    severity?: keyof typeof ICONS;
    title?: string;
    actions?: Snippet;
    ondismiss?: () => void;
    children: Snippet;
  }

  const { severity = 'info', title, actions, ondismiss, children }: Props = $props();
  const IconComponent = $derived(ICONS[severity]);
</script>

<div class="notice {severity}" role={severity === 'error' ? 'alert' : 'status'}>
  <span class="glyph"><IconComponent size={18} /></span>
  <div class="body cluster spread">
    <div class="content">
      {#if title}<p><strong>{title}</strong></p>{/if}
      {@render children()}
    </div>
    {#if actions}<div class="cluster">{@render actions()}</div>{/if}
  </div>
  {#if ondismiss}<Button variant="quiet" small icon={X} label="Dismiss" onclick={ondismiss} />{/if}
</div>

<style>
  .notice {
    display: flex;
    align-items: flex-start;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
    border-radius: var(--radius);
    background: var(--wash, var(--sunken));
    font-size: 0.9375rem;
  }

  .success {
    --wash: var(--accent-wash);
    --tone: var(--accent);
  }

  .warning {
    --wash: var(--warning-wash);
    --tone: var(--warning);
  }

  .error {
    --wash: var(--danger-wash);
    --tone: var(--danger);
  }

  .glyph {
    display: flex;
    padding-top: 0.44rem;
    color: var(--tone, var(--muted));
  }

  .body {
    flex: 1;
    min-width: 0;
  }

  .content {
    flex: 1 1 16rem;
    min-width: 0;
    padding-block: 0.3rem;
  }
</style>
