<!-- @component The inferred settings of a custom table, for the user to correct. -->
<script lang="ts">
  import type { TableInspection } from '../../../domain/sources.ts';
  import type { DecimalMark } from '../../../util/quantity.ts';
  import Field from '../../components/Field.svelte';
  import { formatCount } from '../../services/format.ts';
  import BuildNotes from './BuildNotes.svelte';
  import type { CatalogDraft } from './catalog-draft.svelte.ts';
  import ColumnRow from './ColumnRow.svelte';
  import RatingScaleFields from './RatingScaleFields.svelte';

  const { draft, table }: { draft: CatalogDraft; table: TableInspection } = $props();
</script>

{#snippet columnOptions()}
  {#each table.columns as { name }, index (index)}<option value={name}>{name}</option>{/each}
{/snippet}

<div>
  <h3>Check the columns</h3>
  <p class="small muted">
    {formatCount(table.rowCount, 'row')}, {table.hasRatings
      ? 'with ratings'
      : 'with no ratings, so picks will go by what the rows have in common'}.
  </p>
</div>
<div class="choices">
  <Field label="Each row's name">
    <select
      value={table.titleColumn ?? ''}
      onchange={({ currentTarget }) => draft.updateTableSettings({ titleColumn: currentTarget.value })}
    >
      {#if table.titleColumn === null}<option value="">Its id</option>{/if}
      {@render columnOptions()}
    </select>
  </Field>
  <Field label="Each row's id">
    <select
      value={table.idColumn ?? ''}
      onchange={({ currentTarget }) => draft.updateTableSettings({ idColumn: currentTarget.value || null })}
    >
      <option value="">Its row number</option>
      {@render columnOptions()}
    </select>
  </Field>
  <Field label="Numbers are written">
    <select
      value={draft.settings.table?.decimalMark ?? ''}
      onchange={({ currentTarget }) =>
        draft.updateTableSettings({ decimalMark: (currentTarget.value as DecimalMark) || undefined })}
    >
      <option value="">As the table suggests</option>
      <option value=".">1,234.5</option>
      <option value=",">1.234,5</option>
    </select>
  </Field>
  {#if table.hasRatings}<RatingScaleFields {draft} />{/if}
</div>
<ul class="plain-list" aria-label="Columns">
  {#each table.columns as column, index (index)}
    <ColumnRow {column} onchange={(type) => draft.updateTableSettings({ types: { [column.name]: type } })} />
  {/each}
</ul>
{#if table.notes.length > 0}<BuildNotes notes={table.notes} />{/if}

<style>
  .choices {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr));
    gap: var(--space-3);
  }
</style>
