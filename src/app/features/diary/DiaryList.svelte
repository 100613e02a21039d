<!-- @component The viewings of `entries` by month, latest first. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { Snippet } from 'svelte';
  import { WindowVirtualizer } from 'virtua/svelte';
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import { useServices } from '../../services/context.ts';
  import { formatCount } from '../../services/format.ts';
  import { buildDiaryRows } from './diary-rows.ts';
  import { formatDay, formatMonth, formatViewingVerb } from './format-diary.ts';

  interface Props {
    entries: readonly Entry[];
    row: Snippet<[entry: Entry, dateText: string]>;
  }

  const { entries, row }: Props = $props();
  const { toasts } = useServices();
  const rows = $derived(buildDiaryRows(entries));
  const isDatedFilm = ({ work, correction, viewings }: Entry): boolean =>
    viewings !== undefined && (typeof correction === 'object' ? correction : work).kind === 'film';

  async function exportDiary(): Promise<void> {
    try {
      const { downloadCsv } = await import('../../services/downloads.ts');
      const fileCount = await downloadCsv('diary', { format: 'letterboxd-diary', rows: entries.filter(isDatedFilm) });
      toasts.show(`Saved the films of this diary as ${formatCount(fileCount, 'file')}, without your notes`);
    } catch (error) {
      toasts.showError(error);
    }
  }
</script>

{#if rows.length === 0}
  <EmptyState title="No dates here yet">
    Choose “Date and note” on any title, or import your history from Letterboxd, Trakt or Goodreads.
  </EmptyState>
{:else}
  <div class="cluster spread">
    <p class="small muted">{formatCount(rows.length, 'date')}</p>
    {#if entries.some(isDatedFilm)}
      <Button small variant="quiet" icon={Download} onclick={exportDiary}>Diary for Letterboxd</Button>
    {/if}
  </div>
  <section aria-label="Your diary by date">
    <WindowVirtualizer data={rows} getKey={({ entry, date }) => entry.id + date} itemSize={100} bufferSize={400}>
      {#snippet children({ entry, date, isRepeat, monthViewingCount })}
        {#if monthViewingCount}
          <h2>{formatMonth(date.slice(0, 7))} <span class="small muted">· {monthViewingCount}</span></h2>
        {/if}
        {@render row(entry, `${formatViewingVerb(entry.work.kind)}${isRepeat ? ' again' : ''} ${formatDay(date)}`)}
      {/snippet}
    </WindowVirtualizer>
  </section>
{/if}

<style>
  h2 {
    padding-block: var(--space-5) var(--space-1);
  }

  section {
    margin-top: calc(-1 * var(--space-5));
  }
</style>
