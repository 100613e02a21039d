<script lang="ts">
  import type { Entry } from '../../../domain/profile.ts';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import Button from '../Button.svelte';

  const { entry, onchange }: { entry: Entry; onchange?: (entry: Entry) => void } = $props();
  const { toasts } = useServices();
  const label = $derived(
    entry.setAside ? 'Use it again' : entry.state === 'rated' ? "Don't use this rating" : "Don't use this",
  );

  function toggleExcluded(): void {
    const confirmation = entry.setAside
      ? 'counts toward your picks again'
      : 'stays in your library, but no longer shapes your picks';
    void toasts.showOutcome(`${entry.work.title} ${confirmation}`, library.setExcluded(entry, !entry.setAside));
    onchange?.(entry);
  }
</script>

<Button
  small
  variant="quiet"
  aria-label="{label}: {entry.work.title}"
  data-control="set-aside"
  onclick={toggleExcluded}
>
  <u>{label}</u>
</Button>

<style>
  u {
    font-size: 0.8125rem;
    text-decoration-color: var(--line-strong);
    text-underline-offset: 0.2em;
  }
</style>
