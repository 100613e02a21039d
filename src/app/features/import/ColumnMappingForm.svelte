<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { ColumnMapping, ImportOptions } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Field from '../../components/Field.svelte';
  import ScrollableTable from './ScrollableTable.svelte';

  interface Props {
    /** The file's first rows. */
    rows: string[][];
    inferredMapping: Partial<ColumnMapping>;
    onsubmit: (options: ImportOptions) => void;
    cancelButton: Snippet;
  }

  const FIELDS = [
    ['title', 'Title'],
    ['year', 'Year'],
    ['rating', 'Rating'],
    ['creator', 'Director or author'],
    ['date', 'Date'],
    ['status', 'Status'],
    ['type', 'Film, series or book'],
    ['imdb', 'IMDb id'],
  ] as const;

  const { rows, inferredMapping, onsubmit, cancelButton }: Props = $props();
  const emptyMapping = { title: '', year: '', rating: '', creator: '', date: '', status: '', type: '', imdb: '' };
  const mapping = $state({ ...emptyMapping, ratingMax: 5, noHeader: false, ...untrack(() => inferredMapping) });
  let unrated = $state<ImportOptions['unrated']>('seen');
  const asksForUnrated = $derived(mapping.rating !== '' && mapping.status === '');
  const columnNames = $derived(
    rows[0].map((name, index) => (mapping.noHeader || !name ? `Column ${index + 1}` : name)),
  );

  function handleSubmit(event: SubmitEvent): void {
    event.preventDefault();
    onsubmit({ columns: mapping, unrated: asksForUnrated ? unrated : undefined });
  }
</script>

<form class="stack" onsubmit={handleSubmit}>
  <ScrollableTable label="The first rows" header={columnNames} rows={rows.slice(mapping.noHeader ? 0 : 1)} />
  <Field label="The first row is data, not column names" inline>
    <input type="checkbox" bind:checked={mapping.noHeader} />
  </Field>
  <div class="fields">
    {#each FIELDS as [field, label] (field)}
      <Field {label}>
        <select bind:value={mapping[field]} required={field === 'title'}>
          <option value="">None</option>
          {#each columnNames as name, index (index)}<option value={String(index + 1)}>{name}</option>{/each}
        </select>
      </Field>
    {/each}
    {#if mapping.rating}
      <Field label="Best possible rating">
        <input type="number" min="1" step="any" required bind:value={mapping.ratingMax} />
      </Field>
    {/if}
    {#if asksForUnrated}<Field label="Unrated rows are">
        <select bind:value={unrated}>
          <option value="seen">Seen or read</option><option value="saved">Saved for later</option>
        </select>
      </Field>{/if}
  </div>
  <div class="cluster">
    <Button variant="primary" type="submit">Show the preview</Button>
    {@render cancelButton()}
  </div>
</form>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(9rem, 1fr));
    gap: var(--space-4);
  }
</style>
