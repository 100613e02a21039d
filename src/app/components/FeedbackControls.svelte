<!-- @component Rating, seen, save and dismiss controls for one item. Each edit is confirmed after its commit, with
     an undo. -->
<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Bookmark from '@lucide/svelte/icons/bookmark';
  import Check from '@lucide/svelte/icons/check';
  import Eraser from '@lucide/svelte/icons/eraser';
  import type { Snippet } from 'svelte';
  import type { ItemMetadata } from '../../domain/items.ts';
  import type { Entry, EntryState, Feedback } from '../../domain/profile.ts';
  import { useServices } from '../services/context.ts';
  import { capitalizeFirst, formatRating, getVocabularyByKind } from '../services/format.ts';
  import { library } from '../services/library-instance.ts';
  import { findEntryByItemId } from '../services/recommendations.ts';
  import { prependIcon, type Icon } from './icon.ts';
  import RatingInput from './RatingInput.svelte';

  interface Props {
    work: ItemMetadata;
    /** The catalog item id. */
    id?: string;
    /** The entry to edit, if the caller has it. */
    entry?: Entry;
    /** Large buttons with their full labels. */
    large?: boolean;
    /** Called when the pointer or the keyboard selects `feedback`, before the user confirms it. */
    onpreview?: (target: ItemMetadata | Entry, feedback: Feedback) => void;
    /** A button that takes the place of the seen and dismiss buttons. */
    skipButton?: Snippet;
    /** More controls, beside the rating input. */
    children?: Snippet;
  }

  interface StateButton {
    state: EntryState;
    icon: Icon;
    label: string;
    shortLabel?: string;
    confirmation: string;
  }

  const { work, id, entry: entryProp, large = false, onpreview, skipButton, children }: Props = $props();
  const { toasts } = useServices();
  const entry = $derived(entryProp ?? (id === undefined ? library.findEntry(work) : findEntryByItemId(id)));

  const { seen } = $derived(getVocabularyByKind(work.kind));
  const stateButtons: readonly StateButton[] = $derived(
    entry?.state === 'rated'
      ? [{ state: 'rated', icon: Eraser, label: 'Remove rating', confirmation: '' }]
      : [
          {
            state: 'seen',
            icon: Check,
            label: `${capitalizeFirst(seen)} it`,
            confirmation: `marked as ${seen}`,
          },
          {
            state: 'saved',
            icon: Bookmark,
            label: 'Save for later',
            shortLabel: 'Save',
            confirmation: 'saved for later',
          },
          { state: 'dismissed', icon: Ban, label: 'Not interested', confirmation: 'will not be offered again' },
        ],
  );

  function previewFeedback(feedback: Feedback): void {
    onpreview?.(entry ?? work, feedback);
  }

  function previewState(state: EntryState): void {
    if (entry?.state !== state) previewFeedback({ state });
  }

  function saveRating(rating: number): void {
    void toasts.showOutcome(
      `Saved: ${formatRating(rating)} for ${work.title}`,
      library.setFeedback(entry ?? work, { state: 'rated', rating }),
    );
  }

  function toggleState(state: EntryState, confirmation: string): void {
    if (entry && state === 'rated')
      void toasts.showOutcome(`Rating removed for ${work.title}`, library.removeRating(entry));
    else if (entry?.state === state)
      void toasts.showOutcome(
        `${work.title} removed from your library${entry.note || entry.viewings ? ', with its dates and note' : ''}`,
        library.remove(entry),
      );
    else void toasts.showOutcome(`${work.title} ${confirmation}`, library.setFeedback(entry ?? work, { state }));
  }
</script>

<div class={['controls cluster', { large }]}>
  <RatingInput
    label="Rate {work.title}"
    value={entry?.rating}
    {large}
    onrate={saveRating}
    onpreview={(rating) => previewFeedback({ state: 'rated', rating })}
  />
  {@render children?.()}
  <div class={['feedback-buttons cluster', { 'tile-actions': !large }]}>
    {@render skipButton?.()}
    {#each stateButtons.filter(({ state }) => !skipButton || state === 'saved') as { state, icon, label, shortLabel = label, confirmation }, index (index)}
      <!-- As `Button` components, these took a quarter of the time to create a tile. -->
      <button
        type="button"
        class={large ? 'button secondary' : 'button quiet compact'}
        aria-label={large ? undefined : `${label}: ${work.title}`}
        aria-pressed={state === 'rated' ? undefined : entry?.state === state}
        data-control={state}
        onpointerenter={() => previewState(state)}
        onclick={({ detail: clickCount }) => clickCount <= 1 && toggleState(state, confirmation)}
        {@attach prependIcon(icon, large ? 18 : 16)}
      >
        {large ? label : shortLabel}
      </button>
    {/each}
  </div>
</div>

<style>
  .controls {
    --gap: 0 var(--space-2);
  }

  .feedback-buttons {
    --gap: 0;
    flex: 1 1 10rem;
  }

  .large {
    --gap: var(--space-3);
    flex-direction: column;
    align-items: flex-start;
  }

  .large .feedback-buttons {
    flex: initial;
    --gap: var(--space-2);
  }
</style>
