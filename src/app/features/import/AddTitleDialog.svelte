<script lang="ts">
  import type { ItemMetadata } from '../../../domain/items.ts';
  import { BUILT_IN_KINDS } from '../../../domain/kinds.ts';
  import type { EntryState } from '../../../domain/profile.ts';
  import Button from '../../components/Button.svelte';
  import Dialog from '../../components/Dialog.svelte';
  import Field from '../../components/Field.svelte';
  import { useServices } from '../../services/context.ts';
  import { engine } from '../../services/engine.svelte.ts';
  import { capitalizeFirst, formatRating, getVocabularyByKind } from '../../services/format.ts';
  import { addManualEntry } from '../../services/matching.ts';

  const RATING_OPTIONS = Array.from({ length: 10 }, (_, step) => 5 - step / 2);

  const { onclose }: { onclose: () => void } = $props();
  const { toasts } = useServices();
  const kinds = [...new Set([engine.info?.kind ?? 'film', ...BUILT_IN_KINDS])];
  const formValues = $state({ title: '', year: null as number | null, kind: kinds[0], creators: '', genres: '' });
  let feedback = $state<EntryState | number>('saved');
  let isBusy = $state(false);

  const parseNames = (text: string): string[] => text.split(',').flatMap((name) => name.trim() || []);

  async function handleSubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    const { kind, title, year, creators, genres } = formValues;
    const metadata: ItemMetadata = {
      kind,
      title: title.trim(),
      year: year ?? undefined,
      ids: {},
      creators: parseNames(creators),
      genres: parseNames(genres),
    };
    try {
      const undo = await addManualEntry(
        metadata,
        typeof feedback === 'number' ? { state: 'rated', rating: feedback } : { state: feedback },
      );
      toasts.show(`Added ${metadata.title}`, undo);
      onclose();
    } catch (error) {
      toasts.showError(error);
    } finally {
      isBusy = false;
    }
  }
</script>

<Dialog title="Add a title by hand" {onclose}>
  <form class="stack" onsubmit={handleSubmit}>
    <Field label="Title">
      <input type="text" required pattern=".*\S.*" maxlength="300" autocomplete="off" bind:value={formValues.title} />
    </Field>
    <div class="pair">
      <Field label="Year"><input type="number" min="-3000" max="2200" bind:value={formValues.year} /></Field>
      <Field label="Kind">
        <select bind:value={formValues.kind}>
          {#each kinds as kind (kind)}<option value={kind}>
              {capitalizeFirst(getVocabularyByKind(kind).item)}
            </option>{/each}
        </select>
      </Field>
    </div>
    <Field label="Director or author">
      <input type="text" maxlength="300" autocomplete="off" bind:value={formValues.creators} />
    </Field>
    <Field label="Genres" hint="With commas between. They let it shape your picks even if no catalog has it.">
      <input type="text" maxlength="300" autocomplete="off" bind:value={formValues.genres} />
    </Field>
    <Field label="Your opinion">
      <select bind:value={feedback}>
        <option value="saved">Save for later</option>
        <option value="seen">{formValues.kind === 'book' ? 'Read' : 'Seen'}, no rating</option>
        {#each RATING_OPTIONS as rating (rating)}<option value={rating}>{formatRating(rating)}</option>{/each}
      </select>
    </Field>
    <div class="cluster">
      <Button variant="primary" type="submit">{isBusy ? 'One moment…' : 'Add to library'}</Button>
      <Button variant="quiet" onclick={onclose}>Cancel</Button>
    </div>
  </form>
</Dialog>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-4);
  }
</style>
