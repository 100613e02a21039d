<script lang="ts" module>
  import { library } from '../../services/library-instance.ts';
  import { NoteDraft } from './note-draft.svelte.ts';

  /** Drafts with uncommitted text, by profile and title. They outlive their editor, so that a failed write can be retried. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- Read only on mount and on unload.
  const dirtyDrafts = new Map<string, NoteDraft>();

  addEventListener('beforeunload', (event) => {
    if (dirtyDrafts.values().some(({ isDirty }) => isDirty)) event.preventDefault();
  });

  // Locking waits for pending writes and then reloads the page. If the user cancels that reload, unlocking retries again.
  library.database.subscribe((event) => {
    if (event.type !== 'lock' || event.mustReload) return;
    for (const [key, draft] of dirtyDrafts) if (key.startsWith(`${library.profileId}/`)) void draft.retrySave();
  });
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { MAX_NOTE_LENGTH } from '../../../domain/diary.ts';
  import type { ItemMetadata } from '../../../domain/items.ts';
  import type { Entry } from '../../../domain/profile.ts';
  import { computeEntryId } from '../../../profile/identity.ts';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import { formatCount } from '../../services/format.ts';

  const { work, entry }: { work: ItemMetadata; entry?: Entry } = $props();
  const draftKey = untrack(() => `${library.profileId}/${entry?.id ?? computeEntryId(work)}`);
  const draft = dirtyDrafts.get(draftKey) ?? new NoteDraft(library);

  $effect.pre(() => draft.load(entry));

  async function saveNote(text: string): Promise<void> {
    dirtyDrafts.set(draftKey, draft);
    await draft.save(entry ?? work, text);
    if (!draft.isDirty) dirtyDrafts.delete(draftKey);
  }

  const hint = $derived.by(() => {
    if (draft.text.length >= 0.9 * MAX_NOTE_LENGTH)
      return `A note holds ${formatCount(MAX_NOTE_LENGTH, 'character')}. This one has ${draft.text.length.toLocaleString('en')}.`;
    if (!entry) return 'Only you see it. A note also saves this for later.';
    return `Only you see it. ${{ idle: 'It is saved as you type.', saving: 'Saving…', saved: 'Saved.', failed: '' }[draft.status]}`;
  });
</script>

<Field label="Your note" {hint} error={draft.status === 'failed' ? `Not saved yet. ${draft.errorMessage}` : undefined}>
  <!-- A browser's spell checker may send the text to a server. -->
  <textarea
    rows="2"
    maxlength={MAX_NOTE_LENGTH}
    autocomplete="off"
    spellcheck="false"
    bind:value={() => draft.text, saveNote}></textarea>
</Field>
{#if draft.status === 'failed'}<div><Button small onclick={() => saveNote(draft.text)}>Try again</Button></div>{/if}

<style>
  textarea {
    field-sizing: content;
    width: 100%;
    min-height: 4.5rem;
    max-height: 20rem;
  }
</style>
