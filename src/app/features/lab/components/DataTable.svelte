<script lang="ts">
  import type { Cell } from '../../../../domain/import.ts';
  import type { Table } from './table.ts';

  const { table, isBest }: { table: Table; isBest?: (rowIndex: number, columnIndex: number) => boolean } = $props();

  function formatCell(cell: Cell, rowIndex: number, columnIndex: number): string {
    if (typeof cell !== 'number') return cell ?? '–';
    return table.columns[columnIndex].format?.(cell, rowIndex) ?? cell.toLocaleString('en');
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
<div role="region" aria-label="Table: {table.title}" tabindex="0">
  <table>
    <thead>
      <tr>
        {#each table.columns as { label }, columnIndex (columnIndex)}
          <th scope="col" class={{ number: table.columns[columnIndex].format }}>{label}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each table.rows as cells, rowIndex (rowIndex)}
        <tr>
          {#each cells as cell, columnIndex (columnIndex)}
            {const text = $derived(formatCell(cell, rowIndex, columnIndex))}
            {#if columnIndex === 0}
              <th scope="row">{text}</th>
            {:else}
              <td class={{ number: table.columns[columnIndex].format }}>
                {#if isBest?.(rowIndex, columnIndex)}<strong>{text}</strong>{:else}{text}{/if}
              </td>
            {/if}
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }

  tbody th {
    position: sticky;
    left: 0;
    background: var(--surface);
    color: inherit;
    font: inherit;
    letter-spacing: inherit;
    text-transform: none;
  }

  .number {
    text-align: end;
  }

  td.number {
    white-space: nowrap;
  }

  strong {
    color: var(--accent);
  }
</style>
