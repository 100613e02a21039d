<!-- @component The import outcome of every row. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download';
  import type { MatchedExport } from '../../../domain/import.ts';
  import Button from '../../components/Button.svelte';
  import Panel from '../../components/Panel.svelte';
  import SegmentedControl from '../../components/SegmentedControl.svelte';
  import { useServices } from '../../services/context.ts';
  import type { ImportFlow } from './import-flow.ts';
  import { buildOutcomeTables, formatRowSummary } from './outcome-tables.ts';
  import ScrollableTable from './ScrollableTable.svelte';

  const PAGE_SIZE = 50;

  const { flow, readResult }: { flow: ImportFlow; readResult: MatchedExport } = $props();
  const { toasts } = useServices();
  const tables = $derived(buildOutcomeTables(readResult));
  let selectedIndex = $state(0);
  let startIndex = $state(0);
  const table = $derived(tables[selectedIndex]);
  const endIndex = $derived(Math.min(startIndex + PAGE_SIZE, table.count));

  function downloadUnmatchedReport(): void {
    flow.downloadUnmatchedReport(readResult).catch((error) => toasts.showError(error));
  }
</script>

<Panel title="Every row" subtitle={formatRowSummary(readResult)}>
  {#snippet actions()}
    {#if tables.some(({ name }) => name !== 'Matched')}
      <Button small icon={Download} onclick={downloadUnmatchedReport}>Download what did not match</Button>
    {/if}
  {/snippet}
  <SegmentedControl
    label="Outcome"
    options={tables.map(({ name, count }, value) => ({ value, label: name, count }))}
    bind:value={selectedIndex}
    onchange={() => (startIndex = 0)}
  />
  <p class="small muted">{table.explanation}</p>
  {#key `${selectedIndex} ${startIndex}`}<ScrollableTable
      label={table.name}
      header={table.header}
      rows={table.getRows(startIndex, endIndex)}
    />{/key}
  {#if table.count > PAGE_SIZE}
    <div class="cluster">
      <Button small repeatable variant="quiet" disabled={startIndex === 0} onclick={() => (startIndex -= PAGE_SIZE)}>
        Previous
      </Button>
      <span class="small muted" role="status">
        {(startIndex + 1).toLocaleString('en')} to {endIndex.toLocaleString('en')} of {table.count.toLocaleString('en')}
      </span>
      <Button
        small
        repeatable
        variant="quiet"
        disabled={endIndex === table.count}
        onclick={() => (startIndex += PAGE_SIZE)}
      >
        Next
      </Button>
    </div>
  {/if}
</Panel>
