<!-- @component Names the titles that are shown as one entry, and offers to separate them. -->
<script lang="ts">
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import { useServices } from '../../services/context.ts';
  import { library } from '../../services/library-instance.ts';
  import { formatTitleWithYear } from '../import/format-import.ts';

  const { entry }: { entry: Entry } = $props();
  const { toasts } = useServices();
  const titles = $derived(library.getLinkedWorks(entry).map(formatTitleWithYear));

  function separateTitles(): void {
    void toasts.showOutcome('These are now separate titles in your library', library.separate(entry));
  }
</script>

{#if entry.linkedIds}
  <div class="cluster">
    <p class="small muted">Shown as one title: {new Intl.ListFormat('en-GB').format(titles)}.</p>
    <Button small variant="quiet" onclick={separateTitles}>Separate them</Button>
  </div>
{/if}
