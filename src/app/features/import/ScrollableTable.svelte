<script lang="ts">
  const { label, header, rows }: { label: string; header: string[]; rows: string[][] } = $props();
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a region that scrolls must be reachable by keyboard) -->
<div role="region" aria-label={label} tabindex="0">
  <table class="small">
    <thead>
      <tr>
        {#each header as name, columnIndex (columnIndex)}<th scope="col">{name}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as cells, rowIndex (rowIndex)}
        <tr>
          {#each cells as cell, columnIndex (columnIndex)}<td>{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    max-height: 24rem;
    overflow: auto;
  }

  table {
    width: 100%;
  }

  th,
  td {
    text-align: start;
  }

  th {
    white-space: nowrap;
    position: sticky;
    top: 0;
    background: var(--surface);
  }
</style>
