<script lang="ts">
  import Heart from '@lucide/svelte/icons/heart';
  import NotebookPen from '@lucide/svelte/icons/notebook-pen';
  import type { Entry } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import FeedbackControls from '../../components/FeedbackControls.svelte';
  import ItemMetadataLine from '../../components/ItemMetadataLine.svelte';
  import ItemRow from '../../components/ItemRow.svelte';
  import ExcludeEntryButton from '../../components/recommendations/ExcludeEntryButton.svelte';
  import { engine } from '../../services/engine.svelte.ts';
  import { LiveQuery } from '../../services/live-query.svelte.ts';
  import { getEntryItemId, recommendationClient } from '../../services/recommendations.ts';
  import { formatEntryDate } from '../diary/format-diary.ts';

  /** More than two lines can show, which bounds the layout cost of a long note. */
  const NOTE_EXCERPT_LENGTH = 300;

  interface Props {
    entry: Entry;
    /** Defaults to the entry's latest date. */
    dateText?: string;
    onopendiary: (entry: Entry) => void;
  }

  const { entry, dateText, onopendiary }: Props = $props();
  const matchStatus = $derived(engine.getMatch(entry.id)?.status ?? 'matched');
  const itemId = $derived(getEntryItemId(entry));
  // Most exports have only titles and years. The catalog's genres give the row the same cover art as elsewhere.
  const cardQuery = new LiveQuery(() => (itemId === undefined ? undefined : recommendationClient.getCard(itemId)));
  const work = $derived({ ...cardQuery.value?.work, ...entry.work });
</script>

<ItemRow {work} entryId={entry.id}>
  {#if cardQuery.value}<ItemMetadataLine card={cardQuery.value} />{/if}
  <p class="date cluster small muted">
    {dateText ?? formatEntryDate(entry)}
    <Button
      small
      variant="quiet"
      icon={NotebookPen}
      aria-label="Date and note: {entry.work.title}"
      data-control="diary"
      onclick={() => onopendiary(entry)}
    >
      Date and note
    </Button>
  </p>
  {#if entry.note}<p class="note small">{entry.note.slice(0, NOTE_EXCERPT_LENGTH)}</p>{/if}
  {#if entry.liked || entry.setAside || entry.tags?.length || matchStatus !== 'matched'}
    <p class="cluster small muted">
      {#if entry.liked}<span class="cluster liked"><Heart size={13} /> Liked</span>{/if}
      {#each entry.tags ?? [] as tag, index (index)}<span class="chip">{tag}</span>{/each}
      {#if matchStatus !== 'matched'}<span class="chip">No match in this catalog</span>{/if}
      {#if entry.setAside}<span class="chip">Not used for picks</span><ExcludeEntryButton {entry} />{/if}
    </p>
  {/if}
  {#snippet actions()}<FeedbackControls work={entry.work} {entry} />{/snippet}
</ItemRow>

<style>
  p {
    margin-top: var(--space-1);
  }

  .date {
    --gap: 0 var(--space-2);
    margin-top: 0;
  }

  .date > :global(.button) {
    padding-inline: var(--space-1);
    font-weight: 400;
  }

  .note {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    margin-top: 0;
    overflow: hidden;
    overflow-wrap: anywhere;
    font-style: italic;
  }

  .liked {
    --gap: var(--space-1);
  }

  .chip {
    font-size: var(--text-xs);
  }
</style>
