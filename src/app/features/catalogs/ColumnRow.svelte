<script lang="ts">
  import { COLUMN_TYPES, type ColumnInspection, type ColumnType } from '../../../domain/sources.ts';
  import { formatCount } from '../../services/format.ts';

  const TYPE_LABELS: Record<ColumnType, string> = {
    number: 'A number',
    category: 'One of a few kinds',
    set: 'A list of labels',
    text: 'Free text',
    latitude: 'Latitude',
    longitude: 'Longitude',
    place: 'Map coordinates',
    ignore: 'Leave out',
  };

  const { column, onchange }: { column: ColumnInspection; onchange: (type: ColumnType) => void } = $props();
</script>

<li>
  <div class="column-summary">
    <p>
      <strong>{column.name}</strong>
      {#if column.unit}<span class="chip">{column.unit}</span>{/if}
      {#if column.missingCount > 0}<span class="small muted">{formatCount(column.missingCount, 'blank')}</span>{/if}
    </p>
    <p class="examples small muted">{column.examples.join(' · ')}</p>
    {#if column.invalidCount > 0}
      <p class="unreadable small">
        {formatCount(column.invalidCount, 'cell')} cannot be read this way, and will be blank.
      </p>
    {/if}
  </div>
  <select
    aria-label="Type of {column.name}"
    value={column.type}
    onchange={({ currentTarget }) => onchange(currentTarget.value as ColumnType)}
  >
    {#each COLUMN_TYPES as type (type)}<option value={type}>{TYPE_LABELS[type]}</option>{/each}
  </select>
</li>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    padding-block: var(--space-2);
    border-top: 1px solid var(--line);
  }

  .column-summary {
    flex: 1;
    min-width: 0;
    overflow-wrap: anywhere;
  }

  .examples {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .unreadable {
    color: var(--warning);
  }

  select {
    max-width: 50%;
  }
</style>
